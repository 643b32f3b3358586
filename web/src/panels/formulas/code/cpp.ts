import {
  ABOUT_ADVANCE,
  ABOUT_LIMIT,
  decimal,
  indented,
  joined,
  type Language,
  type Pace,
} from './language';

const block = (head: string, lines: string[]): string[] => [
  `${head} {`,
  ...indented(lines, '  '),
  '}',
];
const TEMPLATE = 'template <class Force>';
const define = (name: string, lines: string[]): string[] => [
  TEMPLATE,
  ...block(`void ${name}(State& state, double dt, Force&& acceleration)`, lines),
  '',
];

function constants({ dt, frames }: Pace): string[] {
  if (!frames) return [`constexpr double kDt = ${decimal(dt)};`, ''];
  return [
    `constexpr int kStepsPerFrame = ${frames.steps}; // at ${frames.perSecond} frames a second`,
    `constexpr double kDt = ${decimal(Math.sign(dt))} / (${frames.perSecond} * kStepsPerFrame);`,
    '',
  ];
}

export const cpp: Language = {
  name: 'C++',
  end: ';',
  comment: '//',
  member: (name) => `state.${name}`,
  constant: decimal,
  call: (name) => `std::${name}`,
  declare: (type, name) => `${type === 'array' ? 'Array' : 'double'} ${name}`,
  blank: 'Array(x.size())',
  each: (lines) => block('for (std::size_t i = 0; i < x.size(); i++)', lines),
  unlessKept: (member, lines) => block(`if (${member}.empty())`, lines),
  forget: (member) => `${member}.clear()`,
  program({ notes, pace, hasClock, timed, arrays, body, substeps }): string {
    const repeat = `for (int n = 0; n < ${substeps}; n++) substep(state, dt / ${substeps}, acceleration);`;
    return joined(
      '//',
      ['#include <algorithm>', '#include <cmath>', '#include <vector>', ''],
      ['using Array = std::vector<double>;', ''],
      pace && constants(pace),
      notes,
      'struct State {',
      `  Array ${['x', 'v', ...arrays.map((name) => `${name}{}`), 'before{}'].join(', ')};`,
      `  double ${hasClock ? 't = 0, ' : ''}spare = 0;`,
      ['};', ''],
      define(substeps > 1 ? 'substep' : 'step', ['Array &x = state.x, &v = state.v;', ...body]),
      substeps > 1 && define('step', [repeat]),
      ABOUT_ADVANCE,
      `${TEMPLATE}
Array advance(State& state, double frameTime, double dt, Force&& acceleration) {
  ${ABOUT_LIMIT}
  state.spare += std::min(frameTime, 0.25);
  if (state.before.empty()) state.before = state.x;
  while (state.spare >= std::abs(dt)) {
    state.before = state.x;
    step(state, dt, acceleration);
    state.spare -= std::abs(dt);
  }
  const double blend = state.spare / std::abs(dt);
  Array drawn = state.before;
  for (std::size_t i = 0; i < drawn.size(); i++) {
    drawn[i] += (state.x[i] - drawn[i]) * blend;
  }
  return drawn;
}

// For a spring:
//   State state{{1.0}, {0.0}${arrays.includes('mass') ? ', {1.0}' : ''}};
//   auto spring = [](const Array& x, const Array&${timed ? ', double' : ''}) { return Array{-x[0]}; };
//   Array drawn = advance(state, 1.0 / 60, 0.01, spring);`,
    );
  },
};
