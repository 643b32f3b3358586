import {
  ABOUT_ADVANCE,
  ABOUT_LIMIT,
  decimal,
  indented,
  joined,
  type Language,
  type Pace,
} from './language';

const block = (head: string, lines: string[]): string[] => [`${head}:`, ...indented(lines, '\t')];
const define = (name: string, lines: string[]): string[] => [
  ...block(`func ${name}(dt)`, lines),
  '',
  '',
];

function constants({ dt, frames }: Pace): string[] {
  if (!frames) return [`const DT = ${decimal(dt)}`, ''];
  return [
    `const STEPS_PER_FRAME = ${frames.steps}  # at ${frames.perSecond} frames a second`,
    `const DT = ${decimal(Math.sign(dt))} / (${frames.perSecond} * STEPS_PER_FRAME)`,
    '',
  ];
}

/**
 * Godot 3 and 4 pass functions in different ways, so the script is the state and has the force.
 * Godot 3's min rounds to single precision, and is left alone.
 */
export const gdscript: Language = {
  name: 'GDScript',
  end: '',
  comment: ' #',
  member: String,
  constant: decimal,
  call: String,
  declare: (_, name) => `var ${name}`,
  blank: 'x.duplicate()',
  each: (lines) => block('for i in range(x.size())', lines),
  unlessKept: (member, lines) => block(`if ${member} == null`, lines),
  forget: (member) => `${member} = null`,
  program({ notes, pace, hasClock, timed, arrays, body, substeps }): string {
    const repeat = block(`for _n in range(${substeps})`, [`substep(dt / ${decimal(substeps)})`]);
    return joined(
      '#',
      ['extends Node', ''],
      pace && constants(pace),
      notes,
      ['var x = [1.0]', 'var v = [0.0]'],
      arrays.map((name) => `var ${name} = ${name === 'mass' ? '[1.0]' : 'null'}`),
      hasClock && 'var t = 0.0',
      ['var before = null', 'var spare = 0.0', '', ''],
      '// This is a spring. Put your own force here.',
      block(`func acceleration(at, _velocity${timed ? ', _time' : ''})`, ['return [-at[0]]']),
      ['', ''],
      substeps > 1 && define('step', repeat),
      define(substeps > 1 ? 'substep' : 'step', body),
      ABOUT_ADVANCE,
      `func advance(frame_time, dt):
\t${ABOUT_LIMIT}
\tspare += frame_time if frame_time < 0.25 else 0.25
\tif before == null:
\t\tbefore = x.duplicate()
\twhile spare >= abs(dt):
\t\tbefore = x.duplicate()
\t\tstep(dt)
\t\tspare -= abs(dt)
\tvar blend = spare / abs(dt)
\tvar drawn = before.duplicate()
\tfor i in range(drawn.size()):
\t\tdrawn[i] += (x[i] - drawn[i]) * blend
\treturn drawn


// In _process(delta):
//   var drawn = advance(delta, 0.01)`,
    );
  },
};
