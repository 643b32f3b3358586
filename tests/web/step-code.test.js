import { describe, expect, test } from 'vitest';
import { LANGUAGES, stepCode } from '../../web/src/panels/formulas/step-code';
import { engine, lab, largestDifference, startRun } from './support/engine.js';
import { playIn } from './support/languages.js';

const EXPLICIT = lab.methods
  .filter(({ id, adaptive, implicit }) => !adaptive && !implicit && id !== 'wisdom-holman')
  .map(({ id }) => id);

const customMethods = Object.entries({
  remembers: 'old(0) = x - v*dt + a(x)*dt^2/2; next = 2*x - old + a(x)*dt^2; old = x; x = next',
  weighs: 'vel += force / mass * delta; vel *= pow(0.9, delta); pos += vel * delta',
  clocked: 'v += a(x, v, t)*dt/2; x += v*dt; t += dt; v -= -a(x, v, t)*dt*sqrt(1/4)',
  // Each of these names means something else in some language, or in the code round the step.
  'odd-names': `spare(0) = 0; acceleration(0) = a(x); i = dt/3; class_ = 2; range = v + acceleration*i*3/2
    速度 = range*(1 - 1e-7); state = x + 速度*dt; PI = a(state); v = range + PI*dt/class_
    spare += (state - x)/8; x = state - spare*dt; acceleration = PI`,
}).map(([id, text]) => ({ id, text }));

const typed = (text) => ({ system: { type: 'equations', text } });
const cubed = '(x[0] * x[0] + x[1] * x[1]) * sqrt(x[0] * x[0] + x[1] * x[1])';

/** Each force is written here, and not taken from the engine. `read` gives x and v from a run. */
const PROBLEMS = [
  {
    scene: typed("r'' = -r/|r|^3; r(0) = [1.3, 0]; r'(0) = [0, 0.7]"),
    force: [`-x[0] / (${cubed})`, `-x[1] / (${cubed})`],
    read: (sim) => [sim.evaluate('r'), sim.evaluate("r'")],
    methods: [...EXPLICIT, 'remembers', 'weighs', 'odd-names'],
  },
  {
    scene: typed("q'' = -sin(q) - 0.5*q' + 1.2*sin(2*t); q(0) = 0.2; q'(0) = 1"),
    force: ['-sin(x[0]) - 0.5 * v[0] + 1.2 * sin(2.0 * t)'],
    read: (sim) => [[sim.evaluate('q')], [sim.evaluate("q'")]],
    methods: ['euler', 'verlet', 'rk4', 'yoshida4', 'remembers', 'clocked'],
  },
  {
    scene: { system: { type: 'pendulum', angle: 60, length: 1, g: 9.8, substeps: 3 } },
    force: ['-9.8 * sin(x[0])'],
    read(sim) {
      const [[x, y], [vx, vy]] = [sim.positions(), sim.velocities()];
      return [[Math.atan2(x, -y)], [x * vy - y * vx]];
    },
    methods: ['verlet', 'remembers'],
  },
];

// Long, so that even the methods of high order differ from one another.
const DT = 0.15;
// The last but one is a stall, of which 0.25 s count. That makes 12 steps and 0.4 of another.
const FRAMES = [0.016, 0.2, 0.007, 0.24, 0.033, 0.25, 0.19, 0.1, 0.21, 0.234, 3, 0.13];

const cases = PROBLEMS.flatMap(({ scene: keys, force, read, methods }) =>
  methods.map((method) => {
    const scene = { version: 1, dt: DT, method, customMethods, ...keys };
    const run = engine.run(scene);
    const description = run.describe();
    run.dispose();
    const sim = lab.simulation(scene);
    const [x, v] = read(sim);
    sim.step(11);
    const [before] = read(sim);
    sim.step(1);
    const [after, rates] = read(sim);
    const drawn = before.map((value, i) => 0.6 * value + 0.4 * after[i]);
    const expected = [sim.diagnostics().forceEvaluations, ...after, ...rates, ...drawn];
    sim.dispose();
    const custom = customMethods.find(({ id }) => id === method);
    return {
      ...{ method, description, force, x, v, expected, dt: DT, frames: FRAMES },
      listing: custom && engine.stepListing(custom.text),
      mass: x.map(() => 2.5),
      weighs: method === 'weighs',
      timed: description.capabilities.timeDependent,
    };
  }),
);

describe.each(Object.keys(LANGUAGES))('the code in %s', (language) => {
  test('takes the engine’s steps, at its cost, through uneven frames', async ({ skip }) => {
    const written = cases.map((each, i) => {
      const frames = i % 2 ? { steps: 3, perSecond: 60 } : undefined;
      const options = { language, listing: each.listing, pace: i < 2 && { dt: 1e-7, frames } };
      return { ...each, code: stepCode(each.description, each.method, options) };
    });
    const rows = await playIn(language, written);
    skip(!rows, `${LANGUAGES[language].name} cannot be run on this machine`);
    for (const [i, { method, force, expected }] of cases.entries()) {
      expect(largestDifference(rows[i], expected), `${method} under ${force}`).toBeLessThan(1e-12);
    }
  });
});

test('the example at the end of the JavaScript runs, and draws a spring a step behind', () => {
  const run = startRun(lab.scene('kepler'));
  const code = stepCode(run.describe(), 'rk4').replaceAll('//   ', '');
  const [drawn] = new Function(`${code}; return drawn;`)();
  // Two thirds of the way from the start to cos 0.01.
  expect(drawn).toBeCloseTo(1 + (2 / 3) * (Math.cos(0.01) - 1), 12);
});
