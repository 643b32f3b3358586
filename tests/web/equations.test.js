import { describe, expect, test } from 'vitest';
import {
  lab,
  methodIds,
  methodsFor,
  observe,
  sceneOf,
  simulate,
  throughJson,
} from './support/engine.js';
import { typed, valuesAt } from './support/equations.js';

// From SciPy 1.18 at a tolerance of 1e-13, each confirmed by a second method to 1e-9.
const KNOWN = [
  ['lorenz', 10, { x: -4.902687541, y: -3.743872922, z: 24.6908581 }],
  ['driven-pendulum', 30, { theta: -10.18433138, "theta'": -0.0839263 }],
  ['predator-prey', 30, { x: 5.41947887, y: 0.8451467895 }],
];
const ROBERTSON = `a' = -0.04a + 1e4 b c
b' = 0.04a - 1e4 b c - 3e7 b^2
c' = 3e7 b^2
a(0) = 1; b(0) = 0; c(0) = 0`;

function expectState(scene, time, state, digits) {
  const values = valuesAt(scene, time, Object.keys(state));
  for (const [i, truth] of Object.values(state).entries()) {
    expect(Math.abs(values[i] / truth - 1)).toBeLessThan(10 ** -digits);
  }
}

describe.each(['dormand-prince', 'radau-iia', 'rk4'])('%s', (method) => {
  test.each(KNOWN)('gives the known state of %s', (id, time, state) => {
    expectState({ ...lab.scene(id), method, dt: 2e-4, tolerance: 1e-13 }, time, state, 7);
  });
});

test('Radau IIA gives the known states of the two stiff problems', () => {
  const keys = { method: 'radau-iia', dt: 1, tolerance: 1e-13 };
  const pol = { x: 1.706167732, "x'": -0.000892809701 };
  expectState({ ...lab.scene('van-der-pol'), ...keys }, 2000, pol, 8);
  const amounts = { a: 0.7158270687, b: 9.185534765e-6, c: 0.2841637458 };
  expectState(typed(ROBERTSON, keys), 40, amounts, 8);
});

test.each(['dormand-prince', 'radau-iia', 'gauss-radau'])(
  '%s closes Arenstorf’s orbit',
  (method) => {
    const scene = { ...lab.scene('arenstorf'), method, tolerance: 1e-13 };
    expect(valuesAt(scene, 17.065216560157964, ['|r - [0.994, 0]|'])[0]).toBeLessThan(1e-9);
  },
);

describe.each([
  [
    { type: 'spring', period: 0.5, amplitude: 1 },
    "x'' = -(2pi/0.5)^2 x; x(0) = 1; x'(0) = 0",
    ['x', "x'"],
  ],
  [
    { type: 'pendulum', angle: 90, length: 2, g: 9.81 },
    "theta'' = -9.81/2*sin(theta); theta(0) = 90°; theta'(0) = 0",
    ['theta', "theta'"],
  ],
])('the built-in %o', (system, text, formulas) => {
  const builtIn = { version: 1, dt: 0.005, system };
  test.each(methodsFor(builtIn))('agrees with the typed one to round-off under %s', (method) => {
    const own = valuesAt(typed(text, { dt: builtIn.dt, method }), 1.1, formulas);
    for (const [i, value] of valuesAt({ ...builtIn, method }, 1.1, formulas).entries()) {
      expect(Math.abs(own[i] / value - 1)).toBeLessThan(1e-12);
    }
  });
});

test.each(['backward-euler', 'implicit-midpoint', 'radau-iia'])(
  '%s solves for a small variable as well beside a huge one as alone',
  (method) => {
    const small = "x' = -1000x^3; x(0) = 1";
    const [alone, beside] = [small, `${small}; n' = -n; n(0) = 1e19`].map(
      (text) => valuesAt(typed(text, { method, tolerance: 1e-12 }), 0.1, ['x'])[0],
    );
    expect(beside / alone).toBeCloseTo(1, 10);
  },
);

test('a step of backward Euler solves its equation where that has a solution, and else stops', () => {
  for (let dt = 0.01; dt < 2; dt += 0.01) {
    const sim = simulate(
      sceneOf(
        [
          [1, 0, 0, 0, 0, 0, 0],
          [0, 1, 0, 0, 0, 1, 0],
        ],
        { method: 'backward-euler', dt },
      ),
    );
    // r + Δt²/r² must be as far as the body would coast, and this is its least value.
    if (1.5 * Math.cbrt(2 * dt * dt) > Math.hypot(1, dt)) {
      expect(() => sim.step(), `${dt}`).toThrow(/no solution/);
      continue;
    }
    sim.step();
    const r = Math.hypot(...sim.positions());
    expect(r + (dt / r) ** 2).toBeCloseTo(Math.hypot(1, dt), 13);
  }
});

describe('a method with a tolerance', () => {
  const decay = (keys) => typed("x' = -x; x(0) = 1", keys);

  test.each(['dormand-prince', 'radau-iia'])('%s follows it, whatever dt is', (method) => {
    for (const tolerance of [1e-4, 1e-7, 1e-10]) {
      const [fine, coarse] = [0.001, 0.7].map(
        (dt) => valuesAt(decay({ method, tolerance, dt }), 3, ['x'])[0],
      );
      expect(Math.abs(fine - Math.exp(-3))).toBeLessThan(tolerance);
      expect(fine).toBeCloseTo(coarse, 13);
    }
  });

  test.each(['dormand-prince', 'radau-iia'])(
    '%s measures as order 5, between its steps too',
    async (method) => {
      const { order } = await lab.convergence('lorenz', { method, duration: 5 });
      expect(Math.abs(order - 5)).toBeLessThan(0.4);
    },
  );

  test('refuses one outside its range', () => {
    expect(() => simulate(decay({ tolerance: 0 }))).toThrow(/tolerance/);
  });
});

test.each(methodIds.filter((id) => id !== 'wisdom-holman'))(
  'under %s, a run with events goes on from its save bit for bit',
  (method) => {
    const text = "y'' = -2 + sin(t); y(0) = 1; y'(0) = 0; when y < 0: y' = -0.9y'";
    const sim = simulate(typed(text, { method }));
    sim.step(137);
    const resumed = simulate(throughJson(sim.save()));
    for (const each of [sim, resumed]) each.step(300);
    expect(observe(resumed)).toEqual(observe(sim));
  },
);

describe('a run that cannot go on says why', () => {
  test('a method that needs second order', () => {
    expect(() => simulate('lorenz', { method: 'verlet' })).toThrow(/needs equations of second/);
    expect(() => simulate('damped-spring', { method: 'wisdom-holman' })).toThrow(/gravity/i);
  });

  test.each(['euler', 'rk4', 'dormand-prince', 'radau-iia'])('a blow-up under %s', (method) => {
    const sim = simulate(typed("x' = x^2; x(0) = 1", { method }));
    expect(() => sim.advanceTo(3)).toThrow(/stopped/);
    expect(sim.time).toBeGreaterThan(0.98);
    expect(Number.isFinite(sim.evaluate('x'))).toBe(true);
  });

  test('an implicit step with no solution', () => {
    // x₁ = 1 + x₁² has no real root.
    const sim = simulate(typed("x' = x^2; x(0) = 1", { method: 'backward-euler', dt: 1 }));
    expect(() => sim.step()).toThrow(/Newton’s iteration found no solution/);
    expect(sim.evaluate('x')).toBe(1);
  });

  test('too many bodies for an implicit method', () => {
    const crowd = { version: 1, dt: 0.01, generator: { type: 'plummer', count: 65 } };
    expect(() => simulate(crowd, { method: 'radau-iia' })).toThrow(/at most 64. There are 65/);
  });

  test('a ball that comes to rest, at t = 1 + 2 × 0.5 / (1 − 0.5)', () => {
    const sim = simulate(typed("y'' = -2; y(0) = 1; y'(0) = 0; when y < 0: y' = -0.5y'"));
    expect(() => sim.advanceTo(5)).toThrow(/again and again/);
    expect(sim.time).toBeCloseTo(3, 1);
  });
});
