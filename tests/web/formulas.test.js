import temml from 'temml';
import { describe, expect, test } from 'vitest';
import { equationsOf } from '../../web/src/panels/formulas/equations';
import { stepCode } from '../../web/src/panels/formulas/step-code';
import { lab, largestDifference, sceneOf, startRun } from './support/engine.js';
import { figureOf } from './support/figure.js';
import { preset, study } from './support/studies.js';

const described = (scene) => startRun(scene).describe();
const COPYABLE = lab.methods
  .filter(({ id, adaptive, implicit }) => !adaptive && !implicit && id !== 'wisdom-holman')
  .map(({ id }) => id);

const drag = (k, g) => (_, v) =>
  v.map((part, axis) => -k * Math.hypot(...v) * part - (axis === 1 ? g : 0));

/** Runs the code that is offered for a run's method, and counts its force evaluations. */
function follow(run, state, steps, acceleration) {
  const step = new Function(`${stepCode(run.describe(), run.method)}; return step;`)();
  let evaluations = 0;
  const counted = (x, v) => {
    evaluations++;
    return acceleration(x, v);
  };
  for (let i = 0; i < steps; i++) step(state, run.dt, counted);
  return evaluations;
}

function expectToFollow(scene, steps, acceleration) {
  const run = startRun(scene);
  const state = { x: [...run.positions()], v: [...run.velocities()] };
  const evaluations = follow(run, state, steps, acceleration);
  run.step(steps);
  expect(largestDifference(state.x, run.positions())).toBeLessThan(1e-11);
  expect(largestDifference(state.v, run.velocities())).toBeLessThan(1e-11);
  expect(evaluations).toBe(run.diagnostics().forceEvaluations);
}

describe.each(COPYABLE)('the code that is offered for %s', (method) => {
  // The step is long, so that even the methods of high order differ from one another.
  test('follows the engine round an inclined ellipse', () => {
    const rows = [
      [1, 0, 0, 0, 0, 0, 0],
      [0, 1.3, 0, 0, 0, 0.7, 0.2],
    ];
    expectToFollow(sceneOf(rows, { method, dt: 0.2 }), 40, ([, , , ...r]) => [
      ...[0, 0, 0],
      ...r.map((part) => -part / Math.hypot(...r) ** 3),
    ]);
  });

  test('follows the engine through air drag', () => {
    expectToFollow(
      preset('projectile', { method, system: { drag: 0.02, g: 9.8 } }),
      10,
      drag(0.02, 9.8),
    );
  });

  test('takes the substeps that a pendulum asks for', () => {
    const system = { angle: 60, length: 1, g: 9.8, substeps: 3 };
    const run = startRun(preset('pendulum', { method, dt: 0.2, system }));
    const state = { x: [Math.PI / 3], v: [0] };
    const evaluations = follow(run, state, 10, ([angle]) => [-9.8 * Math.sin(angle)]);
    run.step(10);
    expect(Math.sin(state.x[0])).toBeCloseTo(run.positions()[0], 11);
    expect(evaluations).toBe(run.diagnostics().forceEvaluations);
  });
});

test('the code of each row of advice on the projectile stays within the error asked for', async () => {
  const scene = preset('projectile');
  const options = { duration: 3, positionError: 0.001, framesPerSecond: 60 };
  const { choices } = await study('advice', scene, options);
  expect(choices.map(({ method }) => method)).toEqual(
    expect.arrayContaining(['verlet', 'pefrl', 'yoshida4']),
  );
  const truth = startRun({ ...scene, method: 'rk4', dt: 1e-4 });
  truth.step(30_000);
  for (const { method, stepsPerFrame: steps } of choices) {
    if (!COPYABLE.includes(method)) continue;
    const run = startRun({ ...scene, method, dt: 1 / (60 * steps) });
    const state = { x: [...run.positions()], v: [...run.velocities()] };
    follow(run, state, 180 * steps, drag(scene.system.drag, 9.81));
    const miss = Math.hypot(...truth.positions().map((value, axis) => value - state.x[axis]));
    expect(miss, method).toBeLessThanOrEqual(0.001);
  }
});

describe('the formulas', () => {
  const linesOf = (id, method) => {
    const { methods, capabilities } = described(preset(id));
    return equationsOf(methods[method].operations, capabilities).map((line) =>
      line
        .replaceAll(String.raw`\,`, ' ')
        .replaceAll(String.raw`\Delta t`, 'Δt')
        .replace(/\\tfrac\{(\d)\}\{(\d)\}/g, '$1/$2 '),
    );
  };

  test.each([
    ['kepler', 'euler', ['x_{n+1} = x_n + v_n Δt', 'v_{n+1} = v_n + a(x_n) Δt']],
    ['kepler', 'semi-implicit-euler', ['v_{n+1} = v_n + a(x_n) Δt', 'x_{n+1} = x_n + v_{n+1} Δt']],
    [
      'kepler',
      'verlet',
      [
        'v_{n+1/2} = v_n + 1/2 a(x_n) Δt',
        'x_{n+1} = x_n + v_{n+1/2} Δt',
        'v_{n+1} = v_{n+1/2} + 1/2 a(x_{n+1}) Δt',
      ],
    ],
    [
      'projectile',
      'verlet',
      [
        'v_{n+1/2} = v_n + 1/2 a(x_n, v_n) Δt',
        'x_{n+1} = x_n + v_{n+1/2} Δt',
        '\\tilde v = v_{n+1/2} + 1/2 a(x_n, v_n) Δt',
        'v_{n+1} = v_{n+1/2} + 1/2 a(x_{n+1}, \\tilde v) Δt',
      ],
    ],
  ])('on %s, those of %s are the textbook’s', (id, method, expected) => {
    expect(linesOf(id, method)).toEqual(expected);
  });

  test('end RK4 with its weighted mean', () => {
    expect(linesOf('kepler', 'rk4').at(-1)).toBe(
      'y_{n+1} = y_n + 1/6 (k_1 + 2 k_2 + 2 k_3 + k_4) Δt',
    );
  });

  test.each(['kepler', 'double-pendulum', 'driven-pendulum', 'lorenz'])(
    'of every method on %s can be typeset',
    (id) => {
      const { methods, capabilities } = described(preset(id));
      for (const { operations } of Object.values(methods)) {
        const lines = equationsOf(operations, capabilities);
        expect(lines.length).toBeGreaterThan(1);
        for (const line of lines)
          expect(temml.renderToString(line, { throwOnError: true })).toContain('<math');
      }
    },
  );
});

test.each(['projectile', 'double-pendulum'])(
  'on %s Verlet costs two, is not symplectic, and gets its fair share',
  async (id) => {
    const methods = ['euler', 'verlet', 'rk4', 'pefrl'];
    const figure = await figureOf(preset(id), { methods, equalCost: true });
    expect(figure.run.description.methods.verlet).toMatchObject({
      order: 2,
      forceEvaluations: 2,
      symplectic: false,
    });
    await figure.step(10);
    const lanes = await figure.run.state();
    expect(lanes.map(({ forceEvaluations }) => forceEvaluations)).toEqual([40, 40, 40, 40]);
    expect(lanes.map(({ dt }) => dt / figure.scene.dt)).toEqual([0.25, 0.5, 1, 2]);
  },
);
