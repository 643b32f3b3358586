import { load } from 'orbitlab';
import { describe, expect, test } from 'vitest';
import {
  bodies,
  engine,
  headOn,
  largestError,
  preset,
  study,
  withRun,
  YEAR,
} from './support/studies.js';

const lab = await load();
const fixedStep = engine.catalog.methods.filter(({ adaptive }) => !adaptive);
const twoPlanets = bodies(
  [
    [1, 0, 0, 0, 0],
    [1e-3, 1, 0, 0, 1.05],
    [1e-3, -2, 0, 0, -0.7],
  ],
  { dt: 0.1 },
);

describe('convergence', () => {
  test.each(fixedStep)('measures the order of $id', async ({ id: method, order }) => {
    const cases = [[twoPlanets, 10]];
    if (method !== 'wisdom-holman') cases.push(['kepler', YEAR], ['pendulum', 3], ['spring', 1.1]);
    for (const [scene, duration] of cases) {
      const result = await study('convergence', scene, { method, duration });
      expect(result.outcome).toBe('straight');
      expect(Math.abs(result.order - order)).toBeLessThan(0.3);
    }
  });

  test('reports the largest error over the run, on both sides of the present step', async () => {
    const { points } = await lab.convergence('kepler', { method: 'verlet', duration: YEAR });
    const { dt, error, forceEvaluations } = points.find((point) => point.dt < 5);
    expect(error / largestError(preset('kepler', { dt }), YEAR)).toBeCloseTo(1, 9);
    expect(forceEvaluations).toBe(Math.round(YEAR / dt) + 1);
    expect(points[0].dt).toBeGreaterThan(10);
  });

  test.each([
    ['kepler', 'wisdom-holman', YEAR, 'round-off'],
    ['bouncing-ball', 'verlet', 0.4, 'round-off'],
    ['kepler', 'gauss-radau', YEAR, 'adaptive'],
  ])('has no order on %s under %s', async (id, method, duration, outcome) => {
    const result = await study('convergence', id, { method, duration });
    expect(result).toMatchObject({ order: null, outcome });
    expect(result.points.length).toBeGreaterThan(3);
    for (const { error } of result.points) expect(error).toBeLessThan(1e-12);
  });

  test('shows that bounces cost RK4 its order', async () => {
    const result = await study('convergence', 'bouncing-ball', { method: 'rk4', duration: 3 });
    expect(result.collided).toBe(true);
    expect(result.order).toBeCloseTo(1, 0);
  });

  test('refuses a method that does not apply, and a motion that has no reference', async () => {
    const options = { method: 'wisdom-holman', duration: 1 };
    await expect(lab.convergence('spring', options)).rejects.toThrow(/Wisdom/);
    await expect(lab.convergence(headOn({ softening: 1e-100 }), { duration: 5 })).rejects.toThrow(
      /stopped at time/,
    );
  });
});

describe('step advice', () => {
  test('gives each method its largest step, cheapest first', async () => {
    const choices = await lab.advise('kepler', { duration: YEAR, positionError: 0.01 });
    expect(choices.length).toBe(lab.methods.length);
    const costs = choices.map(({ forceEvaluations }) => forceEvaluations);
    expect(costs).toEqual(costs.toSorted((a, b) => a - b));
    expect(choices.slice(-2).map(({ method }) => method)).toEqual(['euler', 'backward-euler']);
    for (const { method, dt, error, exact, tolerance } of choices) {
      if (tolerance) {
        const errorWith = (given) =>
          largestError(preset('kepler', { method, dt, tolerance: given }), YEAR);
        expect(errorWith(tolerance), method).toBeCloseTo(error, 6);
        expect(error, method).toBeLessThanOrEqual(0.01);
        expect(errorWith(3 * tolerance), method).toBeGreaterThan(0.01);
        continue;
      }
      const errorAt = (steps) => largestError(preset('kepler', { method, dt: YEAR / steps }), YEAR);
      const steps = Math.round(YEAR / dt);
      expect(errorAt(steps), method).toBeLessThanOrEqual(0.01);
      expect(errorAt(steps), method).toBeCloseTo(error, 6);
      expect(exact).toBe(method === 'wisdom-holman');
      // An exact method has no largest step, and keeps the scene's.
      if (exact) expect(steps).toBe(37);
      else if (steps > 8) expect(errorAt(Math.floor(steps / 1.1)), method).toBeGreaterThan(0.01);
    }
  });

  test('in a game, each row has the Δt, cost and error of whole steps in a frame', async () => {
    const options = { duration: 2, positionError: 0.02, framesPerSecond: 60 };
    const { choices } = await study('advice', 'spring', options);
    const costs = choices.map(({ forceEvaluations }) => forceEvaluations);
    expect(costs).toEqual(costs.toSorted((a, b) => a - b));
    expect(choices.find(({ tolerance }) => !tolerance)).toMatchObject({
      method: 'verlet',
      stepsPerFrame: 2,
      forceEvaluations: 241,
    });
    expect(choices.find(({ method }) => method === 'pefrl').forceEvaluations).toBe(480);
    for (const { method, dt, stepsPerFrame, error, tolerance } of choices) {
      expect(dt).toBe(1 / (60 * stepsPerFrame));
      const scene = preset('spring', { method, dt, tolerance: tolerance ?? undefined });
      expect(error, method).toBeCloseTo(largestError(scene, 2), 6);
    }
  });

  test("agrees with Verlet's phase error on a stiff spring", async () => {
    const options = { duration: 10, positionError: 0.002 };
    const { choices, leftOut } = await study('advice', 'stiff-spring', options);
    // The error is amplitude × ωt × (ωΔt)² / 24.
    const omega = (2 * Math.PI) / 0.052;
    const limit = Math.sqrt((24 * 0.002) / (0.2 * omega * 10)) / omega;
    expect(choices.find(({ method }) => method === 'verlet').dt / limit).toBeCloseTo(0.98, 1);
    expect(leftOut.find(({ method }) => method === 'wisdom-holman').reason.text).toMatch(/gravit/);
  });

  test('leaves out what cannot last 100 orbits, and says why', async () => {
    const options = { duration: 100 * YEAR, positionError: 1e-3, methods: ['euler', 'rk4'] };
    const { choices, leftOut } = await study('advice', 'kepler', options);
    expect(choices.map(({ method }) => method)).toEqual(['rk4']);
    expect(leftOut).toMatchObject([
      { method: 'euler', reason: { text: expect.stringMatching(/smallest step/) } },
    ]);
    const { dt } = choices[0];
    expect(largestError(preset('kepler', { method: 'rk4', dt }), 100 * YEAR)).toBeLessThan(1e-3);
  });

  test('holds against Gauss–Radau where there is no exact solution', async () => {
    const options = { duration: 30, positionError: 1e-4, methods: ['verlet', 'yoshida4'] };
    const { choices, reference } = await study('advice', twoPlanets, options);
    expect([reference, choices.length]).toEqual(['gauss-radau', 2]);
    for (const { method, dt } of choices) {
      const { positionError } = await study('forecast', twoPlanets, {
        method,
        dt,
        duration: 30,
        samples: 1e5,
      });
      expect(Math.max(...positionError)).toBeLessThan(1.005e-4);
      expect(Math.max(...positionError)).toBeGreaterThan(0.8e-4);
    }
  });

  test('does not miss the peak of the error in a very close pass', async () => {
    const options = { duration: 2.4, positionError: 1.2e-3, methods: ['verlet', 'pefrl'] };
    const choices = await lab.advise('butterfly', options);
    expect(choices).toHaveLength(2);
    for (const { method, dt, error } of choices) {
      const everyStep = { method, dt, duration: 2.4, samples: 1e5 };
      const { positionError } = await study('forecast', 'butterfly', everyStep);
      const largest = positionError.reduce((a, b) => Math.max(a, b));
      expect(largest).toBeLessThan(1.2e-3);
      expect(error / largest).toBeGreaterThan(0.99);
    }
  });

  test("does not charge Gauss–Radau for the scene's needlessly short step", async () => {
    const options = { duration: 30, positionError: 1e-6, methods: ['gauss-radau'] };
    const [[fine], [coarse]] = await Promise.all(
      [1e-4, 10].map((dt) => lab.advise({ ...twoPlanets, dt }, options)),
    );
    expect(fine.forceEvaluations / coarse.forceEvaluations).toBeLessThan(1.2);
  });

  test.each([
    [{ signal: 3 }, 'signal must be an AbortSignal'],
    [{ onProgress: 'yes' }, 'onProgress must be a function'],
  ])('refuses %j', async (controls, message) => {
    const options = { duration: YEAR, positionError: 1, ...controls };
    await expect(lab.advise('kepler', options)).rejects.toThrow(message);
  });

  test('is empty when round-off or chaos rules every method out', async () => {
    expect(await lab.advise('kepler', { duration: YEAR, positionError: 1e-20 })).toEqual([]);
    const options = { duration: 60, positionError: 1e-3, methods: ['gauss-radau'] };
    expect(await lab.advise('double-pendulum', options)).toEqual([]);
  });

  test('says when chaos puts a request out of reach, and has rows before its end otherwise', async () => {
    const { choices, outOfReachBy } = await study('advice', 'burrau', {
      duration: 140,
      positionError: 1e-3,
    });
    expect([choices, outOfReachBy > 55 && outOfReachBy < 75]).toEqual([[], true]);
    const slow = withRun('burrau', (run) =>
      engine.study('advice', run, { duration: 50, positionError: 0.05 }),
    );
    let fraction = 0;
    while (!slow.hasResult()) fraction = slow.advance(0);
    expect([slow.result().choices[0].method, fraction < 0.5]).toEqual(['gauss-radau', true]);
    slow.dispose();
  });

  test('reports progress, lets timers run, and can be cancelled', async () => {
    const controller = new AbortController();
    const fractions = [];
    const pending = lab.advise('kepler', {
      duration: 1000 * YEAR,
      positionError: 1e-5,
      signal: controller.signal,
      onProgress: (fraction) => fractions.push(fraction),
    });
    setTimeout(() => controller.abort(), 50);
    await expect(pending).rejects.toMatchObject({ name: 'AbortError' });
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBeLessThan(1);

    const options = { duration: YEAR, positionError: 0.1 };
    await lab.advise('kepler', { ...options, onProgress: (fraction) => fractions.push(fraction) });
    expect(fractions.at(-1)).toBe(1);
    await expect(lab.advise('kepler', { ...options, signal: controller.signal })).rejects.toThrow();
  });
});
