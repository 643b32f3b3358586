import { LabError } from './error';

/** JSON Schema. `name` makes it a definition, and a type, of its own. */
export type Schema = Record<string, unknown> & { name?: string };

/** Throws an error that names `path` unless the value is acceptable. The engine words its alike. */
export interface Check {
  (value: unknown, path: string): void;
  /** What it accepts, for the scene's schema and types. */
  readonly schema: Schema;
}

export function check(schema: Schema, test: (value: unknown, path: string) => void): Check {
  return Object.assign((value: unknown, path: string) => test(value, path), { schema });
}

/** The same check, with a description or more of a schema. */
export function noted(note: string | Schema, inner: Check): Check {
  return check(
    { ...(typeof note === 'string' ? { description: note } : note), ...inner.schema },
    inner,
  );
}

export function refuse(text: string, path: string, ...values: (string | number)[]): never {
  throw new LabError('bad-input', text, path, ...values);
}

function shortened(text: string): string {
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

/** Levenshtein's distance, blind to letter case. */
function editDistance(a: string, b: string): number {
  const letters = [...b.toLowerCase()];
  let row = Array.from({ length: letters.length + 1 }, (_, j) => j);
  for (const letter of a.toLowerCase()) {
    const next = [row[0] + 1];
    letters.forEach((other, j) => {
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (letter === other ? 0 : 1)));
    });
    row = next;
  }
  return row[letters.length];
}

function refuseKey(path: string, key: string, known: string[]): never {
  const shown = shortened(key);
  const [meant] = known.toSorted((a, b) => editDistance(shown, a) - editDistance(shown, b));
  if (editDistance(shown, meant) <= 1 + shown.length / 4) {
    refuse('{0} is not a known key. Did you mean {1}?', `${path}.${shown}`, meant);
  }
  refuse('{0} is not a known key. Use one of: {1}.', `${path}.${shown}`, known.join(', '));
}

export function checkObject(
  value: unknown,
  path: string,
): asserts value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    refuse('{0} must be an object.', path);
  }
}

export function checkNumber(value: unknown, path: string): asserts value is number {
  if (typeof value !== 'number') refuse('{0} must be a number.', path);
  if (!Number.isFinite(value)) refuse('{0} must be a finite number, not NaN or infinity.', path);
}

function checkRange(value: unknown, path: string, min: number, max: number): void {
  checkNumber(value, path);
  if (value < min || value > max) {
    refuse('{0} must be from {1} to {2}, not {3}.', path, min, max, value);
  }
}

export function checkInteger(value: unknown, path: string, min: number, max: number): void {
  checkRange(value, path, min, max);
  if (!Number.isInteger(value)) refuse('{0} must be a whole number.', path);
}

export function range(minimum: number, maximum: number): Check {
  return check({ type: 'number', minimum, maximum }, (value, path) =>
    checkRange(value, path, minimum, maximum),
  );
}

export function integer(minimum: number, maximum: number): Check {
  return check({ type: 'integer', minimum, maximum }, (value, path) =>
    checkInteger(value, path, minimum, maximum),
  );
}

export const flag: Check = check({ type: 'boolean' }, (value, path) => {
  if (typeof value !== 'boolean') refuse('{0} must be true or false.', path);
});

export function text(maxLength: number): Check {
  return check({ type: 'string', maxLength }, (value, path) => {
    if (typeof value !== 'string') refuse('{0} must be text.', path);
    if (value.length > maxLength) {
      refuse('{0} is longer than the limit of {1} characters.', path, maxLength);
    }
  });
}

export function choice(choices: readonly string[]): Check {
  return check({ enum: choices }, (value, path) => {
    if (typeof value !== 'string') refuse('{0} must be text.', path);
    if (!choices.includes(value)) {
      refuse('{0} cannot be "{1}". Use one of: {2}.', path, shortened(value), choices.join(', '));
    }
  });
}

export function list(item: Check, minItems: number, maxItems: number): Check {
  return check({ type: 'array', items: item.schema, minItems, maxItems }, (value, path) => {
    if (!Array.isArray(value)) refuse('{0} must be a list.', path);
    if (value.length < minItems || value.length > maxItems) {
      refuse('{0} must have from {1} to {2} entries.', path, minItems, maxItems);
    }
    for (const [index, entry] of value.entries()) item(entry, `${path}[${index}]`);
  });
}

export function schemasOf(members: Record<string, Check>): Record<string, Schema> {
  return Object.fromEntries(Object.entries(members).map(([key, { schema }]) => [key, schema]));
}

/** An object with these members and no others. */
export function record(members: Record<string, Check>, required?: readonly string[]): Check {
  const properties = schemasOf(members);
  const schema = { type: 'object', properties, required, additionalProperties: false };
  return check(schema, (value, path) => {
    checkObject(value, path);
    for (const [key, member] of Object.entries(value)) {
      if (member === undefined) continue;
      if (!Object.hasOwn(members, key)) refuseKey(path, key, Object.keys(members));
      members[key](member, `${path}.${key}`);
    }
    for (const key of required ?? []) {
      if (value[key] === undefined) refuse('{0} is missing.', `${path}.${key}`);
    }
  });
}

/** An object whose keys are the user's own. */
export function dictionary(checkKey: Check, checkMember: Check, most: number): Check {
  const schema = { type: 'object', maxProperties: most, additionalProperties: checkMember.schema };
  return check(schema, (value, path) => {
    checkObject(value, path);
    const keys = Object.keys(value);
    if (keys.length > most) refuse('{0} must have from {1} to {2} entries.', path, 0, most);
    for (const key of keys) {
      const memberPath = `${path}.${shortened(key)}`;
      checkKey(key, memberPath);
      checkMember(value[key], memberPath);
    }
  });
}
