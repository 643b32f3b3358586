// Random equations with a closed-form answer, each with a method, a step and a time to read it at.
import fc from 'fast-check';
import { between, decades } from './encounters.js';
import { typed } from './equations.js';

const { cos, sin, exp, sqrt } = Math;

function eccentricAnomaly(mean, e) {
  let anomaly = mean;
  for (let i = 0; i < 200; i++) anomaly = mean + e * sin(anomaly);
  return anomaly;
}

/** Each takes a number from 0 to 1, and gives a text and its x(t). */
const FIRST_ORDER = [
  (u) => [
    `x' = x*(1 - x); x(0) = ${0.01 + u / 3}`,
    (t) => 1 / (1 + (1 / (0.01 + u / 3) - 1) * exp(-t)),
  ],
  (u) => [`x' = x*cos(${1 + u}*t); x(0) = 1`, (t) => exp(sin((1 + u) * t) / (1 + u))],
  (u) => [`x' = -x^3; x(0) = ${0.5 + u}`, (t) => 1 / sqrt((0.5 + u) ** -2 + 2 * t)],
];
const SECOND_ORDER = [
  (u) => [`x'' = -${(1 + u) ** 2}*x; x(0) = 1; x'(0) = 0`, (t) => cos((1 + u) * t)],
  (u) => [
    `x'' = -${1 + (u / 3) ** 2}*x - ${(2 * u) / 3}*x'; x(0) = 0; x'(0) = 1`,
    (t) => exp((-u / 3) * t) * sin(t),
  ],
  (u) => [
    `x'' = -x - ${3 * u}*cos(2*t); x(0) = ${1 + u}; x'(0) = 0`,
    (t) => cos(t) + u * cos(2 * t),
  ],
  // The pendulum that only just reaches the top, slowed so that it is still on its way.
  (u) => [
    `x'' = -${(0.2 + u / 5) ** 2}*sin(x); x(0) = 0; x'(0) = ${2 * (0.2 + u / 5)}`,
    (t) => 4 * Math.atan(exp((0.2 + u / 5) * t)) - Math.PI,
  ],
  (u) => [
    `r'' = -r/|r|^3; x = r.x; r(0) = [${1 - 0.4 * u}, 0]; r'(0) = [0, ${sqrt((1 + 0.4 * u) / (1 - 0.4 * u))}]`,
    (t) => cos(eccentricAnomaly(t, 0.4 * u)) - 0.4 * u,
  ],
];

/** With the powers of ten of the steps that people would take. */
const ANY_ORDER = {
  euler: [-3, -2],
  'backward-euler': [-3, -2],
  midpoint: [-2.3, -1],
  'implicit-midpoint': [-2.3, -1],
  rk4: [-1.7, -0.6],
  'dormand-prince': [-1, 0],
  'radau-iia': [-1, 0],
};
const METHODS = {
  ...ANY_ORDER,
  'semi-implicit-euler': [-3, -1.5],
  verlet: [-2.3, -1],
  yoshida4: [-1.7, -0.8],
};

const family = (problems, methods) =>
  fc.noBias(fc.constantFrom(...Object.keys(methods))).chain((method) =>
    fc
      .record({
        problem: fc.noBias(fc.constantFrom(...problems)),
        u: between(0, 1),
        duration: between(1, 10),
        dt: decades(...methods[method]),
        tolerance: decades(-8, -3),
      })
      .map(({ problem, u, duration, dt, tolerance }) => {
        const [text, answer] = problem(u);
        const scene = typed(text, { method, dt, tolerance });
        return { scene, quantity: 'x', duration, truth: answer(duration) };
      }),
  );

export const knownProblems = fc.oneof(
  { arbitrary: family(FIRST_ORDER, ANY_ORDER), weight: 3 },
  { arbitrary: family(SECOND_ORDER, METHODS), weight: 5 },
);
