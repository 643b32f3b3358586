import { ABOUT_ADVANCE, ABOUT_LIMIT, indented, joined, type Language, type Pace } from './language';

const block = (head: string, lines: string[]): string[] => [
  `${head} {`,
  ...indented(lines, '  '),
  '}',
];
const define = (name: string, lines: string[]): string[] =>
  block(`function ${name}(state, dt, acceleration)`, lines);

function constants({ dt, frames }: Pace): string[] {
  if (!frames) return [`const dt = ${dt};`, ''];
  return [
    `const stepsPerFrame = ${frames.steps}; // at ${frames.perSecond} frames a second`,
    `const dt = ${Math.sign(dt)} / (${frames.perSecond} * stepsPerFrame);`,
    '',
  ];
}

export const javascript: Language = {
  name: 'JavaScript',
  end: ';',
  comment: '//',
  member: (name) => `state.${name}`,
  constant: String,
  call: (name) => `Math.${name}`,
  declare: (_, name, isSetAgain) => `${isSetAgain ? 'let' : 'const'} ${name}`,
  blank: 'x.slice()',
  each: (lines) => block('for (let i = 0; i < x.length; i++)', lines),
  unlessKept: (member, lines) => block(`if (!${member})`, lines),
  forget: (member) => `delete ${member}`,
  program({ notes, pace, hasClock, arrays, body, substeps }): string {
    const repeat = `for (let n = 0; n < ${substeps}; n++) substep(state, dt / ${substeps}, acceleration);`;
    const more = `${arrays.includes('mass') ? ', mass: [1]' : ''}${hasClock ? ', t: 0' : ''}`;
    return joined(
      '//',
      pace && constants(pace),
      notes,
      substeps > 1 && [...define('step', [repeat]), ''],
      define(substeps > 1 ? 'substep' : 'step', ['const { x, v } = state;', ...body]),
      '',
      ABOUT_ADVANCE,
      `function advance(state, frameTime, dt, acceleration) {
  ${ABOUT_LIMIT}
  state.spare = (state.spare ?? 0) + Math.min(frameTime, 0.25);
  state.before ??= state.x.slice();
  while (state.spare >= Math.abs(dt)) {
    state.before = state.x.slice();
    step(state, dt, acceleration);
    state.spare -= Math.abs(dt);
  }
  const blend = state.spare / Math.abs(dt);
  return state.before.map((u, i) => u + (state.x[i] - u) * blend);
}

// For a spring:
//   const state = { x: [1], v: [0]${more} };
//   const drawn = advance(state, 1 / 60, 0.01, (x) => [-x[0]]);`,
    );
  },
};
