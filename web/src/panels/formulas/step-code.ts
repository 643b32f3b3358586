import type { Description, Operation } from '../../engine/types';
import { isLong, isMove, ratioOf, wholeWeights } from './operations';

const AHEAD = 'const ahead = (y, rate, h) => y.map((u, i) => u + h * rate[i]);';

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
const eachCoordinate = (lines: string[]): string[] => [
  'for (let i = 0; i < x.length; i++) {',
  ...indented(lines),
  '}',
];

/** This share of dt. */
function span(fraction: number): string {
  const [above, below] = ratioOf(fraction) ?? [fraction, 1];
  return `${above === 1 ? '' : `${above} * `}dt${below === 1 ? '' : ` / ${below}`}`;
}

/** The last argument of `acceleration`, if it takes the time, at this share of the step. */
type TimeAt = (fraction: number) => string;

function stages(operations: Operation[], at: TimeAt): string[] {
  const velocity = (stage: number): string => (stage === 0 ? 'v' : `v${stage + 1}`);
  const force = (stage: number): string => `a${stage + 1}`;
  const lines = operations.flatMap(({ kind, weights }, stage) => {
    if (kind === 'combine') {
      const { scale, terms } = wholeWeights(weights);
      const change = (rate: typeof force): string => {
        const sum = terms.map(
          ([j, weight]) => `${weight === 1 ? '' : `${weight} * `}${rate(j)}[i]`,
        );
        return `${sum.length > 1 ? `(${sum.join(' + ')})` : sum[0]} * ${span(scale)}`;
      };
      return eachCoordinate([`x[i] += ${change(velocity)};`, `v[i] += ${change(force)};`]);
    }
    const trial = (start: string, rate: typeof force): string =>
      weights.reduce(
        (y: string, weight, j) => (weight === 0 ? y : `ahead(${y}, ${rate(j)}, ${span(weight)})`),
        start,
      );
    return [
      ...(stage > 0 ? [`const ${velocity(stage)} = ${trial('v', force)};`] : []),
      `const ${force(stage)} = acceleration(${trial('x', velocity)}, ${velocity(stage)}${at(weights.reduce((sum, weight) => sum + weight, 0))});`,
    ];
  });
  return [AHEAD, ...lines];
}

function writtenOut(operations: Operation[], at: TimeAt): string[] {
  const reuses = operations[0].kind === 'reuse';
  const a = reuses ? 'state.a' : 'a';
  const evaluations = operations.filter((operation) => !isMove(operation));
  const lines: string[] = [];
  let moves: string[] = [];
  let kicked = false;
  let drifted = 0;
  for (const [place, operation] of operations.entries()) {
    const { kind, fraction } = operation;
    if (kind === 'kick') {
      moves.push(`v[i] += ${a}[i] * ${span(fraction)}; // kick`);
      kicked = true;
    } else if (kind === 'drift') {
      drifted += fraction;
      moves.push(
        `x[i] += v[i] * ${span(fraction)}; // drift, with the ${kicked ? 'new' : 'old'} velocity`,
      );
    } else if (kind === 'reuse') {
      lines.push(
        '// Delete state.a whenever you move a body yourself.',
        `state.a ??= acceleration(x, v${at(0)});`,
      );
    } else if (kind === 'evaluate-ahead') {
      lines.push(
        '// The force needs the final velocity, so guess it.',
        `${a} = acceleration(x, ahead(v, ${a}, ${span(fraction)})${at(drifted)});`,
      );
    } else if (place === 0) {
      lines.push(`${evaluations.length > 1 ? 'let' : 'const'} a = acceleration(x, v${at(0)});`);
    } else {
      lines.push(
        `${a} = acceleration(x, v${at(drifted)});${reuses ? ' // the next step reuses it' : ''}`,
      );
    }
    const next = operations[place + 1];
    if (moves.length === 0 || (next && isMove(next))) continue;
    lines.push(...eachCoordinate(moves));
    moves = [];
  }
  return lines;
}

/** Drifts and kicks in turn, each for a fraction of the step. */
function composition(operations: Operation[], ahead: boolean, timed: boolean): string[] {
  const time = timed ? ', t' : '';
  const table = (name: string, kind: string): string[] => [
    `const ${name} = [`,
    ...indented(
      operations.filter((each) => each.kind === kind).map(({ fraction }) => `${fraction},`),
    ),
    '];',
  ];
  const force = ahead
    ? [
        '// The force needs a velocity: take it halfway through the kick.',
        `const halfway = ahead(v, acceleration(x, v${time}), kicks[k] * dt / 2);`,
        `const a = acceleration(x, halfway${time});`,
      ]
    : [`const a = acceleration(x, v${time});`];
  return [
    ...table('drifts', 'drift'),
    ...table('kicks', 'kick'),
    ...(timed ? ['let { t } = state;'] : []),
    'for (let k = 0; k < drifts.length; k++) {',
    ...indented([
      'for (let i = 0; i < x.length; i++) x[i] += v[i] * drifts[k] * dt;',
      ...(timed ? ['t += drifts[k] * dt;'] : []),
      'if (k === kicks.length) break;',
      ...force,
      'for (let i = 0; i < x.length; i++) v[i] += a[i] * kicks[k] * dt;',
    ]),
    '}',
  ];
}

const TOO_LONG: readonly Operation['kind'][] = ['orbit', 'collocate', 'implicit-stage', 'estimate'];

function bodyOf(operations: Operation[], timed: boolean): string[] | undefined {
  const kinds = operations.map(({ kind }) => kind);
  const at: TimeAt = (fraction) =>
    timed ? `, state.t${fraction ? ` + ${span(fraction)}` : ''}` : '';
  if (kinds.some((kind) => TOO_LONG.includes(kind))) return undefined;
  if (kinds.includes('stage')) return stages(operations, at);
  const ahead = kinds.includes('evaluate-ahead');
  const long = isLong(operations);
  const plain = !ahead && (long || kinds.includes('reuse'));
  return [
    ...(ahead ? [AHEAD] : []),
    ...(plain ? [`// For forces that depend on position${timed ? ' and time' : ''} alone.`] : []),
    ...(long ? composition(operations, ahead, timed) : writtenOut(operations, at)),
  ];
}

/** The step that a method takes in this scene, as plain JavaScript, if it is short enough to copy. */
export function stepCode(
  { methods, substeps, capabilities }: Description,
  method: string,
): string | undefined {
  const { applies, operations } = methods[method];
  const { timeDependent, firstOrder, bounces } = capabilities;
  const body = applies && bodyOf(operations, timeDependent);
  if (!body) return undefined;
  const define = (name: string, lines: string[]): string[] => [
    `function ${name}(state, dt, acceleration) {`,
    ...indented(lines),
    '}',
  ];
  const one = ['const { x, v } = state;', ...body, ...(timeDependent ? ['state.t += dt;'] : [])];
  const repeat = `for (let n = 0; n < ${substeps}; n++) substep(state, dt / ${substeps}, acceleration);`;
  return [
    '// state.x and state.v are arrays of positions and velocities.',
    `// acceleration(x, v${timeDependent ? ', t' : ''}) returns a new array of the same length.`,
    ...(timeDependent ? ['// state.t is the time.'] : []),
    ...(firstOrder ? ['// A variable of first order goes in v, and its x is not used.'] : []),
    ...(bounces ? ['// Collisions are left to you: resolve them after each step.'] : []),
    ...(substeps > 1
      ? [...define('step', [repeat]), '', ...define('substep', one)]
      : define('step', one)),
    '',
  ].join('\n');
}
