import { describe, expect, test } from 'vitest';
import {
  lab,
  largestDifference,
  methodIds,
  methodsFor,
  observe,
  sceneOf,
  simulate,
  throughJson,
} from './support/engine.js';

const STAR = [1, 0, 0, 0, 0, 0, 0];
const ECCENTRIC = [STAR, [1e-6, 1, 0, 0, 0, 0.3, 0]];
const CIRCLE = [STAR, [0, 1, 0, 0, 0, 1, 0]];
const IMPLICIT = lab.methods.filter(({ implicit }) => implicit).map(({ id }) => id);

describe.each(methodIds)('%s', (method) => {
  const start = (rows, settings) => simulate(sceneOf(rows, { method, ...settings }));

  test('gives the same bits again, however the steps are grouped or watched', () => {
    // An implicit step has no solution in so close a pass, unless it is softened.
    const softening = IMPLICIT.includes(method) ? 0.1 : 0;
    const [whole, watched] = [start(ECCENTRIC, { softening }), start(ECCENTRIC, { softening })];
    whole.step(300);
    for (const steps of [1, 0, 2, 97, 1, 199]) {
      watched.accelerations();
      watched.diagnostics();
      watched.save();
      watched.step(steps);
    }
    expect(observe(watched)).toEqual(observe(whole));
    expect(whole.time).toBe(3);
  });

  test.each([
    { solver: 'direct' },
    { precision: 'single' },
    { solver: 'barnes-hut' },
    { solver: 'fmm' },
  ])('follows the softened force, or says why it cannot, with %o', (settings) => {
    let sim;
    try {
      sim = start([STAR, [1, 1, 0, 0, 0, 0, 0]], { softening: 5, ...settings });
    } catch (error) {
      expect(['wisdom-holman', ...(settings.solver === 'direct' ? [] : IMPLICIT)]).toContain(
        method,
      );
      expect(error.kind).toBe('bad-input');
      return;
    }
    sim.step(100);
    // Each falls a t² / 2 with a = 1 / 26^1.5, to the 1 % that a first-order method allows.
    expect(Math.abs(sim.positions()[0] / (0.5 / 26 ** 1.5) - 1)).toBeLessThan(0.012);
  });

  test('refuses coincident bodies by name, unless they are softened', () => {
    const scene = sceneOf([[1e-4, 5, 5, 5, 0, 0, 0], STAR, [1e-4, 5, 5, 5, 0, 1, 0]], { method });
    scene.bodies[2].name = 'Twin';
    expect(() => simulate(scene)).toThrow(/bodies\[0\] and Twin \(bodies\[2\]\).*softening/);
    const sim = simulate(scene, { softening: 0.1 });
    sim.step(100);
    expect(sim.positions()[7]).toBeCloseTo(6, 1);
  });

  test('takes a body without mass round a circle, and leaves the star still', () => {
    const sim = start([...CIRCLE, CIRCLE[1]], { dt: 0.001 });
    sim.step(1000);
    const end = [Math.cos(1), Math.sin(1), 0];
    expect([...sim.positions().slice(0, 3)]).toEqual([0, 0, 0]);
    expect(largestDifference(sim.positions().slice(3), [...end, ...end])).toBeLessThan(2e-3);
  });

  test('lands exactly on 600 times that are almost a step apart', () => {
    const sim = start(CIRCLE, { dt: 0.001 });
    for (let i = 1; i <= 600; i++) {
      const time = i * 0.001 * (1 + (i % 3) * 1e-15 + (i % 2) * 1e-12);
      sim.advanceTo(time);
      expect(sim.time).toBe(time);
    }
    expect(sim.dt).toBe(0.001);
    expect(sim.positions()[4]).toBeCloseTo(Math.sin(0.6), 2);
  });

  test('goes backwards to a negative time, as a negative dt does', () => {
    const [sim, reversed] = [start(CIRCLE), start(CIRCLE, { dt: -0.01 })];
    sim.advanceTo(-0.255);
    reversed.advanceTo(-0.255);
    expect([sim.time, sim.dt]).toEqual([-0.255, 0.01]);
    expect(sim.positions()[4]).toBeCloseTo(Math.sin(-0.255), 2);
    expect(observe(reversed)).toEqual(observe(sim));
  });

  test('stops at the last good state when a number overflows', () => {
    const rows = [STAR, [1e-6, 1, 0, 0, 1e308, 0, 0]];
    const sim = start(rows);
    expect(() => sim.step(1000)).toThrow(/at time [\d.]+,.*bodies\[1\].*softening/);
    expect([...sim.positions(), ...sim.velocities()].every(Number.isFinite)).toBe(true);

    const replay = start(rows);
    replay.step(Math.round(sim.time / sim.dt));
    expect(observe(replay)).toEqual(observe(sim));
    expect(() => replay.step()).toThrow(expect.objectContaining({ kind: 'stopped' }));
    expect(observe(simulate(throughJson(sim.save())))).toEqual(observe(sim));
  });
});

test.each(methodIds.filter((id) => id !== 'wisdom-holman'))(
  '%s moves bodies in straight lines when none has mass',
  (method) => {
    const rows = [
      [0, 0, 0, 0, 1, 0, 0],
      [0, 1, 0, 0, 0, 1, 0],
    ];
    const sim = simulate(sceneOf(rows, { method }));
    sim.step(200);
    expect(largestDifference(sim.positions(), [2, 0, 0, 1, 2, 0])).toBeLessThan(1e-12);
    expect(sim.diagnostics().energy).toBe(0);
  },
);

test.each(methodIds)('%s lets bodies pass through each other when G is 0', (method) => {
  const rows = [
    [1, 0, 0, 0, 1, 0, 0],
    [1, 1, 0, 0, -1, 0, 0],
  ];
  const sim = simulate(sceneOf(rows, { method, G: 0, dt: 0.25 }));
  sim.step(2);
  expect(sim.diagnostics().energy).toBeCloseTo(1, 14);
  sim.step(6);
  expect(largestDifference(sim.positions(), [2, 0, 0, -1, 0, 0])).toBeLessThan(1e-12);
});

test.each(methodIds)('%s is not upset by a mass at 1e23, or says why it cannot run', (method) => {
  const scene = sceneOf([...CIRCLE, [2, 1e23, 0, 0, 0, 0, 0]], { method });
  if (!methodsFor(scene).includes(method)) {
    expect(() => simulate(scene)).toThrow('Remove the distant body');
    return;
  }
  const [accompanied, alone] = [simulate(scene), simulate(sceneOf(CIRCLE, { method }))];
  accompanied.step(100);
  alone.step(100);
  expect(largestDifference(accompanied.positions().slice(0, 6), alone.positions())).toBeLessThan(
    1e-13,
  );
});

test.each(methodIds)('%s lets time pass in an empty sky', (method) => {
  const sim = simulate(sceneOf([], { method }));
  sim.step(100);
  expect([sim.time, sim.count, sim.diagnostics().energy]).toEqual([1, 0, 0]);
});

test('advancing to a whole number of steps is the same as taking them', () => {
  const [stepped, advanced] = [simulate(sceneOf(ECCENTRIC)), simulate(sceneOf(ECCENTRIC))];
  stepped.step(70);
  advanced.advanceTo(0.7);
  expect(advanced.time).toBe(0.7);
  expect(advanced.positions()).toEqual(stepped.positions());
});

test('a negative mass repels', () => {
  const sim = simulate(sceneOf([[-1, 0, 0, 0, 0, 0, 0], CIRCLE[1]]));
  expect(sim.accelerations()[3]).toBe(1);
});

test('a run that stops with two bodies at one point can be saved and opened', () => {
  const rows = [
    [1e-30, -1, 0, 0, 1, 0, 0],
    [1e-30, 1, 0, 0, -1, 0, 0],
  ];
  const sim = simulate(sceneOf(rows, { method: 'euler', dt: 0.5 }));
  expect(() => sim.step(10)).toThrow(/at time 1,/);
  expect(simulate(throughJson(sim.save())).positions()).toEqual(new Float64Array(6));
});
