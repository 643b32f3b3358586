import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stacked } from '../../web/src/panels/columns';
import { extentOf, fitAxis } from '../../web/src/panels/plot/axis';
import { envelopeOf } from '../../web/src/panels/plot/envelope';
import { StudyCache } from '../../web/src/panels/study/cache';
import { largestDifference } from './support/engine.js';
import { preset, study } from './support/studies.js';

describe('the stability study', () => {
  test.each([
    ['euler', 0],
    ['midpoint', 0],
    ['semi-implicit-euler', 2],
    ['verlet', 2],
    ['rk4', 2 * Math.SQRT2],
  ])('finds the limit of %s at ωΔt = %f', async (method, limit) => {
    expect((await study('stability', 'spring', { method })).limit).toBeCloseTo(limit, 7);
  });

  test('finds that explicit Euler multiplies the energy by 1 + ω²Δt²', async () => {
    const { omega, omegaDt, growth } = await study('stability', 'spring', { method: 'euler' });
    expect(omega).toBeCloseTo(4 * Math.PI, 12);
    const theory = omegaDt.map((x) => 1 + x * x);
    expect(largestDifference(growth, theory)).toBeLessThan(1e-12);
  });

  test('finds no limit for an adaptive method', async () => {
    expect((await study('stability', 'spring', { method: 'gauss-radau' })).limit).toBeNull();
  });
});

describe('an axis', () => {
  const labels = (axis, values, most) => fitAxis(axis, [values], most).ticks.map((t) => t.label);

  test('has round ticks', () => {
    expect(labels({}, [-6, 100], 6)).toEqual(['0', '20', '40', '60', '80', '100']);
    expect(labels({ scale: 'log' }, [1e-9, 0, 1], 4)).toEqual(['10⁻⁹', '10⁻⁶', '10⁻³', '1']);
    expect(labels({ scale: 'signed-log' }, [-10, 1e5], 5)).toEqual([
      '−10',
      '0',
      '10',
      '10³',
      '10⁵',
    ]);
  });

  test('holds any values, with ticks that can be told apart', () => {
    const values = fc.array(fc.double({ min: -1e300, max: 1e300 }), { maxLength: 4 });
    const scales = fc.constantFrom(undefined, 'log', 'signed-log');
    fc.assert(
      fc.property(values, scales, (column, scale) => {
        const { place, ticks } = fitAxis({ scale }, [column], 6);
        for (const value of column) {
          if (Number.isNaN(value) || (scale === 'log' && value <= 0))
            expect(place(value)).toBeNull();
          else expect(Math.abs(place(value) - 0.5)).toBeLessThanOrEqual(0.5);
        }
        expect(ticks.length).toBeGreaterThan(0);
        expect(ticks.length).toBeLessThanOrEqual(6);
        expect(new Set(ticks.map(({ label }) => label)).size).toBe(ticks.length);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

test('a fast oscillation becomes the band that it fills, and a slow one stays a line', () => {
  const x = Array.from({ length: 2001 }, (_, i) => i / 2000);
  const wave = (cycles) => ({ x, y: x.map((at) => Math.sin(2 * Math.PI * cycles * at)) });
  expect(envelopeOf(wave(10))).toBeNull();
  const band = envelopeOf(wave(100));
  expect(extentOf([band.x])).toEqual([0, 1]);
  for (const y of band.y) expect(Math.abs(y)).toBeCloseTo(1, 10);
});

test('exported blocks name their method, and leave gaps empty', () => {
  const block = (method, values) => ({ method, columns: [{ name: 'x', unit: 'm', values }] });
  expect(stacked([block('A', Float64Array.of(1, Number.NaN)), block('B', [3])])).toEqual([
    { name: 'method', values: ['A', 'A', 'B'] },
    { name: 'x', unit: 'm', values: [1, null, 3] },
  ]);
});

describe('the cache of studies', () => {
  function bench() {
    const started = [];
    const figure = {
      document: { beginning: preset('kepler') },
      run: {
        study: (_name, _options, _from, { signal }) =>
          new Promise((finish, fail) => {
            started.push({ finish, signal });
            signal.addEventListener('abort', () => fail(signal.reason));
          }),
      },
    };
    const get = (life = new AbortController()) =>
      StudyCache.of(figure).get(
        { name: 'forecast', options: { duration: 1 } },
        life.signal,
        () => 0,
      );
    return { figure, started, get };
  }

  test('does a study once, until the physics changes', async () => {
    const { figure, started, get } = bench();
    const both = Promise.all([get(), get()]);
    started[0].finish('result');
    expect(await both).toEqual(['result', 'result']);
    figure.document.beginning = { ...figure.document.beginning, dt: 1, view: {} };
    expect(await get()).toBe('result');
    expect(started).toHaveLength(1);
    figure.document.beginning = { ...figure.document.beginning, softening: 1 };
    get();
    expect(started).toHaveLength(2);
  });

  test('stops a study when the last who waits for it leaves', async () => {
    const { started, get } = bench();
    const lives = [new AbortController(), new AbortController()];
    const both = Promise.allSettled(lives.map(get));
    lives[0].abort();
    expect(started[0].signal.aborted).toBe(false);
    lives[1].abort();
    expect(started[0].signal.aborted).toBe(true);
    await both;
    get();
    expect(started).toHaveLength(2);
  });
});
