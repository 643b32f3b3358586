import {
  ABOUT_ADVANCE,
  ABOUT_LIMIT,
  decimal,
  indented,
  joined,
  type Language,
  type Pace,
} from './language';

const INDENT = '    ';
const block = (head: string, lines: string[]): string[] => [
  head,
  '{',
  ...indented(lines, INDENT),
  '}',
];
const define = (name: string, lines: string[]): string[] => [
  ...block(`public static void ${name}(State state, double dt, Force acceleration)`, lines),
  '',
];

function constants({ dt, frames }: Pace): string[] {
  if (!frames) return [`public const double Dt = ${decimal(dt)};`, ''];
  return [
    `public const int StepsPerFrame = ${frames.steps}; // at ${frames.perSecond} frames a second`,
    `public const double Dt = ${decimal(Math.sign(dt))} / (${frames.perSecond} * StepsPerFrame);`,
    '',
  ];
}

const ADVANCE = `public static double[] Advance(State state, double frameTime, double dt, Force acceleration)
{
    ${ABOUT_LIMIT}
    state.spare += Math.Min(frameTime, 0.25);
    if (state.before == null) state.before = (double[])state.x.Clone();
    while (state.spare >= Math.Abs(dt))
    {
        state.x.CopyTo(state.before, 0);
        Step(state, dt, acceleration);
        state.spare -= Math.Abs(dt);
    }
    double blend = state.spare / Math.Abs(dt);
    double[] drawn = (double[])state.before.Clone();
    for (int i = 0; i < drawn.Length; i++) drawn[i] += (state.x[i] - drawn[i]) * blend;
    return drawn;
}`;

export const csharp: Language = {
  name: 'C#',
  end: ';',
  comment: '//',
  member: (name) => `state.${name}`,
  constant: decimal,
  call: (name) => `Math.${name[0].toUpperCase()}${name.slice(1)}`,
  declare: (type, name) => `double${type === 'array' ? '[]' : ''} ${name}`,
  blank: 'new double[x.Length]',
  each: (lines) => block('for (int i = 0; i < x.Length; i++)', lines),
  unlessKept: (member, lines) => block(`if (${member} == null)`, lines),
  forget: (member) => `${member} = null`,
  program({ notes, pace, hasClock, timed, arrays, body, substeps }): string {
    const repeat = `for (int n = 0; n < ${substeps}; n++) Substep(state, dt / ${substeps}, acceleration);`;
    const mass = arrays.includes('mass') ? ', mass = new[] { 1.0 }' : '';
    return joined(
      '//',
      ['using System;', ''],
      notes,
      block('public class State', [
        `public double[] ${['x', 'v', ...arrays, 'before'].join(', ')};`,
        `public double ${hasClock ? 't, ' : ''}spare;`,
      ]),
      '',
      block('public static class Integrator', [
        `public delegate double[] Force(double[] x, double[] v${timed ? ', double t' : ''});`,
        '',
        ...(pace ? constants(pace) : []),
        ...(substeps > 1 ? define('Step', [repeat]) : []),
        ...define(substeps > 1 ? 'Substep' : 'Step', [
          'double[] x = state.x, v = state.v;',
          ...body,
        ]),
        ...ABOUT_ADVANCE,
        ...ADVANCE.split('\n'),
      ]),
      `
// For a spring:
//   var state = new State { x = new[] { 1.0 }, v = new[] { 0.0 }${mass} };
//   var drawn = Integrator.Advance(state, 1.0 / 60, 0.01, (x, v${timed ? ', t' : ''}) => new[] { -x[0] });`,
    );
  },
};
