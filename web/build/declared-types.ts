// TypeScript types for what the engine and the presentation declare.
import type { Declarations, SceneSchema, Schema } from './schema';

const typeName = (name: string): string => name[0].toUpperCase() + name.slice(1);
const comment = ({ description }: Schema): string => (description ? `/** ${description} */\n` : '');
const block = (lines: string[]): string => `{\n${lines.join('\n').replace(/^/gm, '  ')}\n}`;
const keyText = (key: string): string => (/^[\w$]+$/.test(key) ? key : `'${key}'`);

function membersOf({ properties = {}, required = [], additionalProperties }: Schema): string {
  const lines = Object.entries(properties).map(
    ([key, member]) =>
      `${comment(member)}${keyText(key)}${required.includes(key) ? '' : '?'}: ${typeOf(member)};`,
  );
  if (additionalProperties) lines.push(`[key: string]: ${typeOf(additionalProperties)};`);
  return block(lines);
}

function typeOf(schema: Schema): string {
  const { type, items } = schema;
  if (schema.tsType) return schema.tsType;
  if (schema.$ref) return typeName(schema.$ref);
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((choice) => `'${choice}'`).join(' | ');
  if (schema.properties) return membersOf(schema);
  if (schema.additionalProperties) {
    return `Readonly<Record<string, ${typeOf(schema.additionalProperties)}>>`;
  }
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(' | ');
  if (schema.allOf) return typeOf(schema.allOf[0]);
  if (items && schema.minItems && schema.minItems === schema.maxItems) {
    return `readonly [${Array(schema.minItems).fill(typeOf(items)).join(', ')}]`;
  }
  if (items) return `readonly ${typeOf(items)}[]`;
  const types = [type ?? 'unknown'].flat();
  return types.map((each) => (each === 'integer' ? 'number' : each)).join(' | ');
}

function declaration(name: string, schema: Schema): string {
  const start = `${comment(schema)}export`;
  return schema.properties
    ? `${start} interface ${typeName(name)} ${membersOf(schema)}`
    : `${start} type ${typeName(name)} = ${typeOf(schema)};`;
}

export function sceneTypes(schema: SceneSchema, { stepping, settings }: Declarations): string {
  const keys = Object.keys({ ...stepping.properties, ...settings });
  return [
    ...Object.entries({ ...schema.definitions, scene: schema }).map(([name, each]) =>
      declaration(name, each),
    ),
    `/** The keys that can change in mid-run. */\nexport type Settings = Partial<Pick<Scene, '${keys.join("' | '")}'>>;\n`,
  ].join('\n\n');
}

export function recordTypes({ records, studies, failureKinds }: Declarations): string {
  const interfaces = Object.entries(records).map(
    ([name, members]) =>
      `export interface ${name} ${block(Object.entries(members).map(([key, type]) => `${key}: ${type};`))}`,
  );
  const entries = Object.entries(studies).map(
    ([name, { options, result }]) =>
      `${keyText(name)}: ${block([`options: ${typeOf(options)};`, `result: ${result};`])};`,
  );
  return [
    "import type { Body, Recipe, Vector } from './scene';",
    'export type Triple = [number, number, number];',
    'export type ParameterValue = Recipe[string];',
    `export type Failure = { failure: Message & { kind: ${failureKinds} } };`,
    'export type Result<T> = T | Failure;',
    ...interfaces,
    `export interface Studies ${block(entries)}`,
    'export type StudyName = keyof Studies;\n',
  ].join('\n\n');
}

/** Embind's declarations name these types, but cannot import them. */
export function bindingImports({ records }: Declarations): string {
  const names = ['Edit', 'Result', 'Studies', 'StudyName', ...Object.keys(records)];
  return `import type { Body, Scene } from './scene';
import type { ${names.join(', ')} } from '../src/engine/types';
`;
}
