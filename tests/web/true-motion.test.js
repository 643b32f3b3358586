// The promises that every answer rests on, held against an independent run.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decades, ENCOUNTERS } from './support/encounters.js';
import { lab, largestDifference, sceneOf, simulate } from './support/engine.js';
import { fineRun } from './support/fine-run.js';
import { fixture } from './support/import.js';
import { study } from './support/studies.js';

const sceneIn = (name) => JSON.parse(fixture(`cases/${name}.json`));
const merging = (rows, keys) => sceneOf(rows, { collisions: 'merge', ...keys });

function furthest(first, second) {
  const distances = Array.from({ length: first.length / 3 }, (_, i) =>
    Math.hypot(...[0, 1, 2].map((k) => first[3 * i + k] - second[3 * i + k])),
  );
  return Math.max(...distances);
}

describe.each(Object.entries(ENCOUNTERS))(
  'over random %s, in both directions of time',
  (_, kind) => {
    test('Gauss–Radau is right at any output interval', () => {
      const property = ({ rows, duration, steps, sign, survivors = rows.length }) => {
        const truth = fineRun(rows, sign * duration, steps)(sign * duration);
        expect(truth.ids.length).toBe(survivors);
        const ends = [1, 3, 17, 400].map((outputs) => {
          const sim = simulate(
            merging(rows, { method: 'gauss-radau', dt: (sign * duration) / outputs }),
          );
          sim.step(outputs);
          expect([...sim.ids()]).toEqual(truth.ids);
          return sim.positions();
        });
        expect(furthest(ends[0], truth.positions)).toBeLessThan(1e-10);
        for (const end of ends) expect(furthest(end, ends[0])).toBeLessThan(1e-12);
      };
      fc.assert(fc.property(kind, property), { seed: 12, numRuns: 8, endOnFailure: true });
    });

    test('each advised step meets its error, with the right bodies', async () => {
      const methods = ['verlet', 'rk4', 'yoshida6', 'wisdom-holman', 'gauss-radau'];
      const property = async ({ rows, duration, steps, sign }, positionError) => {
        const truthAt = fineRun(rows, sign * duration, steps);
        const scene = merging(rows, { dt: (sign * duration) / 20 });
        const choices = await lab.advise(scene, { duration, positionError, methods });
        expect(choices.length).toBe(methods.length);
        for (const { method, dt, forceEvaluations } of choices) {
          const sim = simulate(scene, { method, dt });
          const count = Math.round((sign * duration) / dt);
          const stride = Math.ceil(count / 200);
          for (let left = count; left > 0; left -= stride) {
            sim.step(Math.min(left, stride));
            const truth = truthAt(sim.time);
            // At the very moment of a merger, either may be just ahead.
            if (left > stride && sim.count !== truth.ids.length) continue;
            expect([...sim.ids()], method).toEqual(truth.ids);
            expect(furthest(sim.positions(), truth.positions), method).toBeLessThan(positionError);
          }
          expect(sim.diagnostics().forceEvaluations, method).toBe(forceEvaluations);
        }
      };
      await fc.assert(fc.asyncProperty(kind, decades(-6, -3), property), {
        seed: 12,
        numRuns: 8,
        endOnFailure: true,
      });
    });
  },
);

test('Wisdom–Holman merges a satellite if its orbit touches, and only then, at any step', () => {
  const property = ({ rows, sign, survivors }, dt) => {
    const sim = simulate(merging(rows.slice(0, 2), { method: 'wisdom-holman', dt: sign * dt }));
    sim.step(Math.ceil(20 / dt));
    expect(sim.count).toBe(survivors - 1);
  };
  fc.assert(fc.property(ENCOUNTERS['low and grazing orbits'], decades(-1, 6), property), {
    seed: 12,
    numRuns: 200,
  });
});

test.each([1, 10, 100, 400])('the probe passes its asteroid at outputs of %d days', (days) => {
  const sim = simulate(sceneIn('flyby'), { dt: days * 86_400 });
  sim.step(400 / days);
  // Yoshida 4 at steps of 5 s and of 10 s, which agree to 4 m.
  const truth = [282_664_963_648, 226_364_840_762, 169_773_625_953];
  expect(furthest(sim.positions().slice(6), truth)).toBeLessThan(100);
});

test.each([
  ...[1, 340, 3000, 1e6, -340].flatMap((dt) => [
    ['wisdom-holman', dt],
    ['gauss-radau', dt],
  ]),
  ['rk4', 340],
  ['yoshida8', 340],
])('an orbit 15 km above the Moon stays up under %s at Δt = %d s', (method, dt) => {
  const sim = simulate(sceneIn('low-orbit'), { method, dt });
  sim.step(40);
  expect(sim.count).toBe(2);
});

test('one step of Wisdom–Holman takes in a straight fall, however long', () => {
  const sim = simulate(sceneIn('radial-fall'));
  sim.step();
  expect([sim.count, sim.diagnostics().forceEvaluations]).toEqual([1, 1]);
});

test('a step of Wisdom–Holman that holds countless near misses is refused', () => {
  const rows = [
    [1, 0, 0, 0, 0, 0, 0],
    [0, 1, 0, 0, 0, 1, 0, 1e-3],
    [0, Math.cos(0.003), Math.sin(0.003), 0, -Math.sin(0.003), Math.cos(0.003), 0, 1e-3],
  ];
  const sim = simulate(merging(rows, { method: 'wisdom-holman', dt: 1e6 }));
  expect(() => sim.step()).toThrow(/too many near misses/);
  expect([sim.time, sim.count]).toEqual([0, 3]);
});

test.each([0, 0.02, 0.05, 0.2])(
  'two stars thrown in the empty sky at an offset of %d keep the energy',
  (offset) => {
    const star = (side) => ({
      mass: 1,
      radius: 0.03,
      position: [side, side * offset],
      velocity: [-side, 0],
    });
    const sim = simulate('empty-sky', { bodies: [star(-1), star(1)] });
    const start = sim.diagnostics().energy;
    sim.advanceTo(2);
    const { energy, mergerEnergy } = sim.diagnostics();
    expect(sim.count).toBe(offset < 0.2 ? 1 : 2);
    expect(Math.abs((energy + mergerEnergy) / start - 1)).toBeLessThan(1e-12);
  },
);

describe('a station 400 km above an Earth that has a radius', () => {
  const scene = {
    version: 1,
    G: 6.6743e-11,
    dt: 600,
    collisions: 'merge',
    bodies: [
      { mass: 5.972e24, radius: 6.371e6, position: [0, 0], velocity: [0, 0] },
      { mass: 4.2e5, orbit: { semiMajorAxis: 6.771e6 } },
    ],
  };

  test('is still there at each advised step', async () => {
    const methods = ['semi-implicit-euler', 'verlet', 'heun', 'rk4', 'yoshida4'];
    const choices = await lab.advise(scene, { duration: 86_400, positionError: 1e5, methods });
    expect(choices.length).toBe(methods.length);
    for (const { method, dt, error } of choices) {
      const sim = simulate(scene, { method, dt });
      sim.advanceTo(86_400);
      expect([method, sim.count, error > 1e3]).toEqual([method, 2, true]);
    }
  });

  test('gives no point of convergence, and no position error, for a run that has lost it', async () => {
    const method = 'semi-implicit-euler';
    const { points, otherBodiesDt } = await lab.convergence(scene, { method, duration: 6000 });
    expect(Math.max(...points.map(({ dt }) => dt))).toBeLessThan(otherBodiesDt);
    expect(Math.min(...points.map(({ error }) => error))).toBeGreaterThan(1);
    const forecast = await study('forecast', scene, { method, duration: 6000 });
    expect([forecast.positionError.at(-1), forecast.otherBodiesTime > 0]).toEqual([
      Number.NaN,
      true,
    ]);
    expect(
      await study('refinement', scene, { method, duration: 6000, tolerance: 1e7 }),
    ).toMatchObject({
      verdict: 'step-too-large',
    });
  });
});

test('convergence goes the way of the scene’s Δt', async () => {
  // The close pass lies in the past.
  const rows = [
    [1, 0, 0, 0, 0, 0, 0],
    [0, 1, 0, 0, 1.5, 0.4, 0],
  ];
  const mirrored = rows.map((row) => row.map((value, k) => (k > 3 ? -value : value)));
  const errors = async (bodies, dt) => {
    const { points } = await lab.convergence(sceneOf(bodies, { dt }), { duration: 1 });
    return points
      .filter((point) => point.dt < 0.003)
      .slice(0, 3)
      .map(({ error }) => error);
  };
  const backwards = await errors(rows, -0.01);
  expect(largestDifference(backwards, await errors(mirrored, 0.01))).toBeLessThan(1e-12);
  expect(backwards[0] / (await errors(rows, 0.01))[0]).toBeGreaterThan(100);
});
