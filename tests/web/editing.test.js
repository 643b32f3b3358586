import { describe, expect, test } from 'vitest';
import { lab, largestDifference, methodIds, observe, sceneOf, startRun } from './support/engine.js';

const star = { name: 'Star', mass: 1, position: [1, 2, 3], velocity: [0.1, 0, 0] };
const withOrbit = (orbit) => ({ version: 1, dt: 0.01, bodies: [star, { mass: 0.001, orbit }] });

describe.each(methodIds)('under %s', (method) => {
  test.each([
    { kind: 'change', id: 0, body: { mass: 2 } },
    { kind: 'settings', settings: { softening: 0.3 } },
    { kind: 'add', body: { mass: 1e-3, position: [4, 0], velocity: [0, 0.01] } },
    { kind: 'remove', id: 1 },
  ])('an edit leaves nothing stale: $kind', (edit) => {
    // At the preset's own step, backward Euler falls into the heavier star.
    const dt = method === 'backward-euler' ? 2 : 10;
    const run = startRun({ ...lab.scene('kepler'), method, dt });
    run.step(5);
    const before = run.diagnostics().energy;
    run.edit(edit);
    const fresh = startRun({ ...run.save(), resume: undefined });
    expect(run.diagnostics().energy).not.toBe(before);
    expect(run.diagnostics().energy).toBe(fresh.diagnostics().energy);
    expect(run.accelerations()).toEqual(fresh.accelerations());
    run.step(5);
    fresh.step(5);
    expect(run.positions()).toEqual(fresh.positions());
    expect(run.time).toBe(10 * dt);
  });
});

test.each([
  [{ kind: 'change', id: 1, body: { mass: 5, radius: -1 } }, 'body.radius must be at least 0'],
  [{ kind: 'change', id: 1, body: { position: [1, 2, 3] } }, 'at the same position'],
  [
    { kind: 'change', id: 1, body: { orbit: { around: 1, semiMajorAxis: 1 } } },
    'body.orbit.around',
  ],
  [{ kind: 'remove', id: 9 }, 'No body has the id 9'],
  [{ kind: 'add', body: { mass: 1 } }, 'body.position is missing'],
  [{ kind: 'settings', settings: { G: 2, dt: 0 } }, 'settings.dt must not be 0'],
  [{ kind: 'grow' }, 'kind cannot be "grow"'],
])('a refused edit changes nothing: %j', (edit, message) => {
  const run = startRun(withOrbit({ semiMajorAxis: 1 }));
  const before = observe(run);
  expect(() => run.edit(edit)).toThrow(message);
  expect(observe(run)).toEqual(before);
});

test('an id is never used again', () => {
  const run = startRun(withOrbit({ semiMajorAxis: 1 }));
  run.edit({ kind: 'remove', id: 1 });
  run.edit({ kind: 'add', body: { mass: 0, orbit: { around: 0, semiMajorAxis: 2 } } });
  expect([...run.ids()]).toEqual([0, 2]);
  expect(run.inspect(1)).toBeNull();
  expect(run.inspect(0).orbit).toBeNull();
  expect(run.inspect(2).keplerPeriod).toBeCloseTo(2 * Math.PI * 2 ** 1.5, 12);
});

test.each([
  { semiMajorAxis: 1, meanAnomaly: 40 },
  { semiMajorAxis: 1, eccentricity: 0.5, inclination: 0, argumentOfPeriapsis: 70, meanAnomaly: 10 },
  { semiMajorAxis: 1, eccentricity: 0.5, inclination: 180, ascendingNode: 30, meanAnomaly: 200 },
  { semiMajorAxis: 1, inclination: 180, meanAnomaly: 100 },
  { semiMajorAxis: -2, eccentricity: 1.4, inclination: 20, meanAnomaly: 0.0573 },
  { semiMajorAxis: -2, eccentricity: 1.4, inclination: 20, meanAnomaly: -0.0573 },
])('a state turned into elements and back is the same: %j', (orbit) => {
  const run = startRun(withOrbit(orbit));
  const before = [...run.positions(), ...run.velocities()];
  const report = run.inspect(1);
  expect(report.orbit.semiMajorAxis).toBeCloseTo(orbit.semiMajorAxis, 12);
  run.edit({ kind: 'change', id: 1, body: { orbit: report.orbit } });
  expect(largestDifference([...run.positions(), ...run.velocities()], before)).toBeLessThan(1e-12);
});

test("a moon's orbit is about its planet, and an orbit may circle a pair", () => {
  const run = startRun({
    version: 1,
    dt: 0.01,
    bodies: [
      { name: 'Sun', mass: 1, position: [0, 0], velocity: [0, 0] },
      { name: 'Planet', mass: 0.01, orbit: { semiMajorAxis: 1.01 } },
      { mass: 0, orbit: { around: 'Planet', semiMajorAxis: 0.05 } },
      { mass: 0, orbit: { around: [0, 'Planet'], semiMajorAxis: 10 } },
    ],
  });
  expect([1, 2, 3].map((id) => run.inspect(id).orbit.around)).toEqual([0, 1, 0]);
  expect(run.positions()[9]).toBeCloseTo(10.01, 12);
});

test('the exact orbit is known for two bodies without softening', () => {
  const scene = withOrbit({ semiMajorAxis: 1, eccentricity: 0.4, inclination: 30 });
  const run = startRun({ ...scene, method: 'yoshida8' });
  const exact = run.exactPositions(2);
  expect(run.describe()).toMatchObject({
    capabilities: { exact: true },
    period: expect.closeTo((2 * Math.PI) / Math.sqrt(1.001), 12),
  });
  run.step(200);
  expect(largestDifference(run.positions(), exact)).toBeLessThan(1e-11);
  expect(startRun({ ...scene, softening: 0.1 }).exactPositions(2)).toBeNull();
});

test('the sampled force error is that of the solver in use', () => {
  const scene = sceneOf([], { softening: 0.01, generator: { type: 'plummer', count: 3000 } });
  const [direct, tree] = [startRun(scene), startRun({ ...scene, solver: 'barnes-hut' })];
  const [exact, approximate] = [direct.accelerations(), tree.accelerations()];
  const errors = Array.from({ length: 3000 }, (_, i) => {
    const [a, b] = [exact, approximate].map((column) => column.slice(3 * i, 3 * i + 3));
    return Math.hypot(...a.map((value, axis) => value - b[axis])) / Math.hypot(...a);
  }).sort((a, b) => a - b);
  expect(tree.forceError(5000)).toEqual({
    median: expect.closeTo(errors[1500], 10),
    percentile99: expect.closeTo(errors[2970], 10),
    samples: 3000,
  });
  expect(direct.forceError(100).samples).toBe(100);
  expect(direct.forceError(100).percentile99).toBeLessThan(1e-13);
  expect([direct.treeCells(9).length, tree.treeCells(9).length]).toEqual([0, 54]);
});
