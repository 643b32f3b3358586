import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  largestDifference,
  methodIds,
  methodsFor,
  sceneOf,
  simulate,
  startRun,
} from './support/engine.js';

const merging = (rows, settings) => sceneOf(rows, { collisions: 'merge', ...settings });
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** What no merger may change. */
function invariants(sim) {
  const { energy, mergerEnergy, momentum, angularMomentum, spin } = sim.diagnostics();
  const [masses, positions] = [sim.masses(), sim.positions()];
  const moment = (axis) => sum(masses.map((mass, i) => mass * positions[3 * i + axis]));
  return [
    sum(masses),
    sum(sim.radii().map((radius) => radius ** 3)),
    energy + mergerEnergy,
    ...momentum,
    ...momentum.map((value, axis) => moment(axis) - value * sim.time),
    ...angularMomentum.map((value, axis) => value + spin[axis]),
  ];
}

describe('under each method that applies', () => {
  const overlapping = merging([
    [3, 0, 0, 0, 1, 0, 0, 1],
    [1, 0.4, 0.8, 0.4, -1, 2, 0, 1],
  ]);
  test.each(methodsFor(overlapping))('%s merges at the centre of mass', (method) => {
    const sim = simulate(overlapping, { method });
    const before = invariants(sim);
    sim.step();
    expect([...sim.masses()]).toEqual([4]);
    expect(largestDifference(sim.positions(), [0.105, 0.205, 0.1])).toBeLessThan(1e-15);
    expect(largestDifference(sim.velocities(), [0.5, 0.5, 0])).toBeLessThan(1e-15);
    expect(sim.radii()[0]).toBeCloseTo(Math.cbrt(2), 14);
    expect(largestDifference(invariants(sim), before)).toBeLessThan(1e-14);
  });

  const ring = Array.from({ length: 24 }, (_, i) => {
    const [x, y] = [Math.cos((i * Math.PI) / 12), Math.sin((i * Math.PI) / 12)];
    return [1e-4, x, y, 0, -90 * x, -90 * y, 1, 0.01];
  });
  const converging = merging([...ring, [1, 0, 0, 0, 0, 0, 0, 0.2]]);
  test.each(methodsFor(converging))('%s merges 25 bodies in one step', (method) => {
    const sim = simulate(converging, { method });
    sim.step();
    expect([...sim.ids()]).toEqual([24]);
    expect(sim.masses()[0]).toBeCloseTo(1.0024, 14);
    expect(largestDifference(sim.diagnostics().momentum, [0, 0, 0.0024])).toBeLessThan(1e-14);
  });

  const headOn = merging([
    [1e-9, -1, 0, 0, 100, 0, 0, 0.01],
    [1e-9, 1, 0, 0, -100, 0, 0, 0.01],
  ]);
  describe.each([0.03, 0.02, 0.01])('with a step of %f', (dt) => {
    test.each(methodsFor(headOn))('%s does not let fast bodies tunnel', (method) => {
      const sim = simulate(headOn, { method, dt });
      sim.step();
      expect([sim.count, sim.time]).toEqual([1, dt]);
      expect(sim.velocities()[0]).toBeCloseTo(0, 6);
    });
  });

  test.each(methodIds)('%s sweeps up a tracer without being moved by it', (method) => {
    const rows = [
      [0, 1, 0.05, 0, -30, 0, 0],
      [1, 0, 0, 0, 0, 0, 0, 0.1],
    ];
    const sim = simulate(merging(rows, { method }));
    sim.step(10);
    expect([...sim.ids(), ...sim.radii(), ...sim.positions()]).toEqual([1, 0.1, 0, 0, 0]);
    expect(sim.diagnostics().mergerEnergy).toBe(0);
  });
});

test.each(['wisdom-holman', 'gauss-radau'])(
  'under %s a comet hits the star, though it would be far away again by the end of the step',
  (method) => {
    const graze = (periapsis) => {
      const orbit = { semiMajorAxis: 1, eccentricity: 1 - periapsis, meanAnomaly: -30 };
      const { bodies, ...scene } = merging([[1, 0, 0, 0, 0, 0, 0, 0.01]], { method, dt: 1 });
      const sim = simulate({ ...scene, bodies: [...bodies, { mass: 1e-9, orbit }] });
      sim.step();
      return sim.count;
    };
    expect([1e-6, 0.009, 0.011].map(graze)).toEqual([1, 1, 2]);
  },
);

test.each(['rk4', 'wisdom-holman', 'gauss-radau'])(
  'under %s, 300 bodies meet at one point',
  (method) => {
    const rows = Array.from({ length: 300 }, (_, i) => {
      const [x, y] = [Math.cos(i), Math.sin(i)];
      return [0, x, y, 0, -x, -y, 0, 0.002];
    });
    const sim = simulate(merging(rows, { method, dt: 1.5 }));
    sim.step();
    expect(sim.count).toBe(1);
  },
);

test('bodies that just miss, or cross one place at different times, stay apart', () => {
  const rows = [
    [1e-9, -1, 0, 0, 100, 0, 0, 0.01],
    [1e-9, 1, 0.021, 0, -100, 0, 0, 0.01],
    [1e-9, 0, -2, 0, 0, 100, 0, 0.01],
  ];
  const sim = simulate(merging(rows, { dt: 0.03 }));
  sim.step();
  expect(sim.count).toBe(3);
});

test('the heaviest keeps its id, name and colour, and the others lead to it', () => {
  const scene = merging([1, 5, 2].map((mass, i) => [mass, 0.15 * i, 0, 0, 0, 0, 0, 0.1]));
  Object.assign(scene.bodies[0], { name: 'Light', color: '#000001' });
  Object.assign(scene.bodies[1], { name: 'Heavy', color: '#000002' });
  const run = startRun(scene);
  run.step(1);
  expect(run.describe().names).toEqual({ 1: 'Heavy' });
  expect([...run.colors()]).toEqual([2]);
  expect([0, 1, 2, 3].map((id) => run.inspect(id)?.id)).toEqual([1, 1, 1, undefined]);
});

test('a merged body swallows what its new size reaches', () => {
  const rows = [
    [1, -0.9, 0, 0, 0, 0, 0, 1],
    [1, 0.9, 0, 0, 0, 0, 0, 1],
    [1, 0, 1.1, 0, 0, 0, 0, 0.01],
  ];
  const sim = simulate(merging(rows, { dt: 1e-9 }));
  sim.step();
  expect(sim.count).toBe(1);
});

test('two tracers meet at their centre of volume', () => {
  const rows = [
    [0, 0, 0, 0, 0, 0, 0, 1],
    [0, 0.9, 0, 0, 0, 0, 0, 2],
  ];
  const sim = simulate(merging(rows));
  sim.step();
  expect(largestDifference(sim.positions(), [0.8, 0, 0])).toBeLessThan(1e-15);
});

test('after a merger Verlet goes on as a fresh start would, at no extra cost', () => {
  const rows = [
    [1, -1, 0, 0, 20, 0, 0, 0.1],
    [2, 1, 0.1, 0, -20, 0, 0, 0.1],
    [3, 0, 2, 0, 0, 0, 1],
  ];
  const sim = simulate(merging(rows));
  sim.step(5);
  expect(sim.count).toBe(2);
  const fresh = simulate({ ...sim.save(), resume: undefined });
  sim.step(10);
  fresh.step(10);
  expect(largestDifference(sim.velocities(), fresh.velocities())).toBeLessThan(1e-13);
  expect(sim.diagnostics().forceEvaluations).toBe(16);
});

test('hundreds of simultaneous mergers keep the totals', () => {
  const rows = Array.from({ length: 600 }, (_, i) => {
    return [1e-3, Math.floor(i / 2), (i % 2) * 0.1, 0, Math.sin(i), 0, 0, 0.1];
  });
  const sim = simulate(merging(rows, { dt: 1e-9 }));
  const before = invariants(sim);
  sim.step();
  expect(sim.count).toBe(300);
  expect(largestDifference(invariants(sim), before)).toBeLessThan(1e-11);
});

test('random crowds keep mass, volume, momentum, centre of mass, spin and energy', () => {
  const between = (min, max) =>
    fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000);
  const orZero = (values) => fc.oneof(values, values, values, fc.constant(0));
  const coordinates = Array.from({ length: 6 }, () => between(-1, 1));
  const body = fc.tuple(orZero(between(0, 0.1)), ...coordinates, orZero(between(0, 0.3)));
  let mergers = 0;
  fc.assert(
    fc.property(fc.array(body, { minLength: 2, maxLength: 40, size: 'max' }), (rows) => {
      const sim = simulate(merging(rows, { method: 'yoshida6', dt: 0.005, softening: 0.2 }));
      const before = invariants(sim);
      sim.step(60);
      mergers += rows.length - sim.count;
      expect(largestDifference(invariants(sim), before)).toBeLessThan(1e-10);
    }),
    { seed: 5, numRuns: 60 },
  );
  expect(mergers).toBeGreaterThan(200);
});
