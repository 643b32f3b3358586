import { ABOUT_ADVANCE, ABOUT_LIMIT, indented, joined, type Language, type Pace } from './language';

const block = (head: string, lines: string[]): string[] => [`${head}:`, ...indented(lines, '    ')];
const define = (name: string, lines: string[]): string[] => [
  ...block(`def ${name}(state, dt, acceleration)`, lines),
  '',
  '',
];

function constants({ dt, frames }: Pace): string[] {
  if (!frames) return [`DT = ${dt}`, ''];
  return [
    `STEPS_PER_FRAME = ${frames.steps}  # at ${frames.perSecond} frames a second`,
    `DT = ${Math.sign(dt)} / (${frames.perSecond} * STEPS_PER_FRAME)`,
    '',
  ];
}

export const python: Language = {
  name: 'Python',
  end: '',
  comment: ' #',
  member: (name) => `state.${name}`,
  constant: String,
  call: (name) => (name === 'abs' ? name : `math.${name}`),
  declare: (_, name) => name,
  blank: '[0.0] * len(x)',
  each: (lines) => block('for i in range(len(x))', lines),
  unlessKept: (member, lines) => block(`if ${member} is None`, lines),
  forget: (member) => `${member} = None`,
  program({ notes, pace, hasClock, timed, usesMath, arrays, body, substeps }): string {
    const repeat = block(`for _ in range(${substeps})`, [
      `substep(state, dt / ${substeps}, acceleration)`,
    ]);
    const weighs = arrays.includes('mass');
    const members = [
      'self.x, self.v = list(x), list(v)',
      ...arrays.map((name) => `self.${name} = ${name === 'mass' ? 'list(mass)' : 'None'}`),
      ...(hasClock ? ['self.t = 0.0'] : []),
      'self.before, self.spare = list(x), 0.0',
    ];
    return joined(
      '#',
      usesMath && ['import math', ''],
      pace && constants(pace),
      notes,
      block('class State', block(`def __init__(self, x, v${weighs ? ', mass' : ''})`, members)),
      ['', ''],
      substeps > 1 && define('step', repeat),
      define(substeps > 1 ? 'substep' : 'step', ['x, v = state.x, state.v', ...body]),
      ABOUT_ADVANCE,
      `def advance(state, frame_time, dt, acceleration):
    ${ABOUT_LIMIT}
    state.spare += min(frame_time, 0.25)
    while state.spare >= abs(dt):
        state.before = list(state.x)
        step(state, dt, acceleration)
        state.spare -= abs(dt)
    blend = state.spare / abs(dt)
    return [u + (w - u) * blend for u, w in zip(state.before, state.x)]


// For a spring:
//   state = State([1.0], [0.0]${weighs ? ', [1.0]' : ''})
//   drawn = advance(state, 1 / 60, 0.01, lambda x, v${timed ? ', t' : ''}: [-x[0]])`,
    );
  },
};
