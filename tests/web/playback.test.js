import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Accumulator, MAX_CATCH_UP } from '../../web/src/playback/accumulator';
import { bodyCount } from '../../web/src/session/weight';
import {
  engine,
  lab,
  largestDifference,
  sceneOf,
  simulate,
  throughJson,
} from './support/engine.js';
import { figureOf, frames, play, slowMachine, stateOf } from './support/figure.js';

const ECCENTRIC = sceneOf([
  [1, 0, 0, 0, 0, 0, 0],
  [1e-6, 1, 0, 0, 0, 0.3, 0],
]);

/** What the library gives, with no clock in the way. */
function stepped(steps, scene = ECCENTRIC, overrides = {}) {
  const sim = simulate(scene, overrides);
  sim.step(steps);
  return { time: sim.time, positions: sim.positions(), energy: sim.diagnostics().energy };
}

describe('the accumulator', () => {
  test('owes the same steps for the same time, however it is cut into frames', () => {
    const gaps = fc.array(fc.double({ min: 0, max: MAX_CATCH_UP, noNaN: true }), { size: 'large' });
    fc.assert(
      fc.property(gaps, (intervals) => {
        const accumulator = new Accumulator();
        let now = 500;
        for (const gap of [0, ...intervals]) {
          now += gap;
          accumulator.advance(now, 240, accumulator.due);
        }
        expect(accumulator.playhead).toBeCloseTo(0.24 * (now - 500), 8);
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  test('waits for a machine that manages a quarter of the steps, and says so', () => {
    const accumulator = new Accumulator();
    for (const [computed, now] of frames(60, 3).entries()) {
      accumulator.advance(now, 240, computed);
      expect(accumulator.due - computed).toBeLessThanOrEqual(25);
    }
    expect(accumulator.pace).toBeCloseTo(0.25, 6);
  });

  test('never gives a pace of 0 while steps of several seconds keep coming', () => {
    const accumulator = new Accumulator();
    for (const now of frames(60, 30)) {
      accumulator.advance(now, 10, Math.floor(now / 4000));
      if (now < 9000) continue;
      // One step comes in the time of 40.
      expect(accumulator.pace).toBeCloseTo(1 / 40, 2);
    }
  });

  test.each([
    ['still owed', 0],
    ['already under way', 200],
  ])('takes up a slower rate at once, with fast steps %s', (_, computed) => {
    const accumulator = new Accumulator();
    for (const now of [0, 100]) accumulator.advance(now, 2500, 0);
    accumulator.advance(110, 5, computed);
    // The picture neither races through the old steps nor waits for them.
    expect(Math.abs(accumulator.playhead - computed)).toBeLessThan(2);
  });

  test('goes on from steps that came unasked', () => {
    const accumulator = new Accumulator();
    for (const now of [0, 10]) accumulator.advance(now, 5, 30);
    expect(accumulator.playhead).toBeCloseTo(29.05, 9);
  });

  test('counts no time while at rest, or while the clock runs backwards', () => {
    const accumulator = new Accumulator();
    for (const now of [0, 50, 20]) accumulator.advance(now, 100, 0);
    accumulator.rest();
    accumulator.advance(9000, 100, 0);
    expect(accumulator.playhead).toBe(5);
  });
});

describe('the wall clock never changes a result', () => {
  const jittered = frames(60, 10).map((now, i) => (i % 600 ? now + 8 * Math.sin(i * i) : now));
  test.each([
    ['30 Hz', frames(30, 10)],
    ['60 Hz', frames(60, 10)],
    ['144 Hz', frames(144, 10)],
    ['uneven times', jittered],
  ])('ten seconds of frames at %s are 700 steps', async (_, times) => {
    const figure = await figureOf(ECCENTRIC, { speed: 0.7 });
    await play(figure, times);
    expect(await stateOf(figure)).toMatchObject([stepped(700)]);
  });

  test('a tab that was hidden for two minutes makes up a tenth of a second', async () => {
    const figure = await figureOf(ECCENTRIC, { speed: 10 });
    await play(figure, [0, 16, 120_016]);
    expect(figure.run.frame.tick).toBe(116);
    await figure.animate(120_032, 1e9);
    expect(await stateOf(figure)).toMatchObject([stepped(132)]);
  });

  test('an empty sky waits for its first body', async () => {
    const figure = await figureOf(lab.scene('empty-sky'));
    await play(figure, frames(60, 1));
    await figure.edit({ kind: 'add', body: { mass: 1, position: [0, 0], velocity: [2, 0] } });
    await play(figure, [5000, 5100]);
    const { tracks, frame } = figure.run;
    expect(tracks[0].records[0]).toMatchObject({ time: 0, diagnostics: { kinetic: 2 } });
    expect(frame.time).toBeCloseTo(0.1, 9);
  });

  test.each([0.25, 1, 12.5, 100])('speed %f gives the same orbit', async (speed) => {
    const figure = await figureOf(ECCENTRIC, { speed });
    await play(figure, frames(20, 10 / speed));
    expect(await stateOf(figure)).toMatchObject([stepped(1000)]);
  });

  test('so does a change of speed in mid-run, and a machine that falls behind', async () => {
    const figure = await figureOf(ECCENTRIC, { speed: 1 });
    await play(figure, frames(60, 1));
    await figure.setView({ speed: 50 });
    slowMachine(5);
    for (const now of frames(60, 3)) await figure.animate(1000 + now, 9);
    const { frame, pace } = figure.run;
    expect(frame.tick).toBeGreaterThan(100);
    expect(pace).toBeLessThan(0.1);
    expect(await stateOf(figure)).toMatchObject([stepped(frame.tick)]);
  });

  // An implicit step has no solution in so close a pass, unless it is softened.
  test.each([
    ['explicit', ECCENTRIC],
    ['implicit', { ...ECCENTRIC, softening: 0.1 }],
  ])('every %s method gives the same bits after a reset', async (kind, scene) => {
    const methods = lab.methods
      .filter(({ implicit }) => implicit === (kind === 'implicit'))
      .map(({ id }) => id);
    const figure = await figureOf(scene, { methods, speed: 1 });
    const expected = methods.map((method) => stepped(300, scene, { method }));
    await play(figure, frames(60, 3));
    expect(await stateOf(figure)).toMatchObject(expected);
    await figure.restart();
    expect(figure.run.frame.tick).toBe(0);
    await figure.step(300);
    expect(await stateOf(figure)).toMatchObject(expected);
  });
});

test('the picture lies between the last two states', async () => {
  const figure = await figureOf(ECCENTRIC, { speed: 0.1 });
  await play(figure, [0, 100, 200, 225]);
  const { time, tracks } = figure.run;
  const [before, after] = [stepped(2).positions, stepped(3).positions];
  const between = before.map((value, i) => 0.75 * value + 0.25 * after[i]);
  expect(time).toBeCloseTo(0.0225, 14);
  expect(largestDifference(tracks[0].at(time).positions, between)).toBeLessThan(1e-14);
});

test('at equal cost every method spends what RK4 does, on the same span of time', async () => {
  const fixed = lab.methods.filter(({ adaptive, implicit }) => !adaptive && !implicit);
  const figure = await figureOf(ECCENTRIC, { methods: fixed.map(({ id }) => id), equalCost: true });
  await figure.step(105);
  await figure.rest();
  const states = await stateOf(figure);
  for (const [i, { id, forceEvaluations }] of fixed.entries()) {
    const dt = (0.01 * forceEvaluations) / 4;
    expect(states[i]).toMatchObject(stepped(420 / forceEvaluations, ECCENTRIC, { method: id, dt }));
    expect(states[i].time).toBeCloseTo(1.05, 14);
    // Verlet pays for one more at the start.
    const spent = figure.run.tracks[i].measures.diagnostics.forceEvaluations;
    expect(spent, id).toBe(id === 'verlet' ? 421 : 420);
  }
});

test('at equal cost an implicit method pays for its Jacobian', async () => {
  const methods = ['rk4', 'backward-euler', 'implicit-midpoint'];
  const figure = await figureOf(ECCENTRIC, { methods, equalCost: true });
  await figure.step(60);
  await figure.rest();
  for (const { measures } of figure.run.tracks)
    expect(Math.abs(measures.diagnostics.forceEvaluations / 240 - 1)).toBeLessThan(0.15);
});

describe('a refusal leaves the running scene', () => {
  const [star] = ECCENTRIC.bodies;
  const crowd = (count) => ({ ...ECCENTRIC, generator: { type: 'plummer', count } });
  const loading = (scene) => (figure) => figure.load(scene);
  test.each([
    ['dt must not be 0', loading({ ...ECCENTRIC, dt: 0 })],
    ['dt must be a number', loading({ ...ECCENTRIC, dt: '1' })],
    ['dt is missing', loading({ ...ECCENTRIC, dt: undefined })],
    ['Did you mean softening?', loading({ ...ECCENTRIC, softning: 1 })],
    ['method cannot be "leapfrog"', loading({ ...ECCENTRIC, method: 'leapfrog' })],
    ['version is 2', loading({ ...ECCENTRIC, version: 2 })],
    ['scene must be an object', loading(null)],
    ['bodies[0].mass', loading({ ...ECCENTRIC, bodies: [{ ...star, mass: Number.NaN }] })],
    ['same position', loading({ ...ECCENTRIC, bodies: [star, star] })],
    ['without a worker', loading(crowd(50_000))],
    ['The limit is', loading({ ...crowd(1_500_000), view: { methods: ['euler', 'rk4'] } })],
    ['view.speed', (figure) => figure.setView({ speed: -1 })],
    ['softening must be at least 0', (figure) => figure.setSettings({ softening: -1 })],
    ['three times the softening', (figure) => figure.setSettings({ softening: 5 })],
    ['No body has the id 7', (figure) => figure.edit({ kind: 'remove', id: 7 })],
    ['whole number', (figure) => figure.step(1.5)],
  ])('%s', async (message, request) => {
    const methods = ['verlet', 'wisdom-holman'];
    const figure = await figureOf(ECCENTRIC, { methods });
    const { scene } = figure;
    await figure.step(10);
    await expect(request(figure)).rejects.toThrow(message);
    expect([figure.scene, figure.loading]).toEqual([scene, false]);
    await figure.step(10);
    expect(await stateOf(figure)).toMatchObject(
      methods.map((method) => stepped(20, ECCENTRIC, { method })),
    );
  });
});

test('a method that does not apply is left out with its reason, and the rest run', async () => {
  const { player } = await figureOf(lab.scene('spring'), { methods: ['wisdom-holman', 'rk4'] });
  expect(player.tracks.map(({ lane }) => lane.method)).toEqual(['rk4']);
  expect(player.opening.refusals[0].text).toMatch('only to bodies under gravity');
});

test('of two scenes asked for at once, the later one runs', async () => {
  const figure = await figureOf(ECCENTRIC);
  const overtaken = figure.load(lab.scene('spring')).catch((error) => error.name);
  await figure.load({ ...ECCENTRIC, dt: 0.5 });
  expect([await overtaken, figure.run.frame.dt]).toEqual(['AbortError', 0.5]);
});

test.each([40, 1500])('a save of %i bodies weighs what its scene did', (count) => {
  const scene = sceneOf([], { generator: { type: 'plummer', count } });
  const saved = throughJson(simulate(scene).save());
  expect([scene, saved].map((each) => bodyCount(each, engine.catalog))).toEqual([count, count]);
});

describe('trails', () => {
  const points = ({ trail }) => trail.reduce((sum, { positions }) => sum + positions.length / 3, 0);

  test.each([0.01, -0.01])('hold the true positions over their span, at dt = %f', async (dt) => {
    const figure = await figureOf({ ...ECCENTRIC, dt }, { speed: 30, trail: 0.5 });
    await play(figure, frames(10, 1));
    const { trail } = figure.run.tracks[0];
    expect(Math.abs(trail.at(-1).time - trail[0].time)).toBeCloseTo(0.505, 1);
    const sim = simulate(ECCENTRIC, { dt });
    sim.step(3000 - trail.length);
    for (const { time, positions } of trail) {
      sim.step();
      expect([time, positions]).toEqual([sim.time, sim.positions()]);
    }
  });

  test.each([
    [1, 20_000],
    [300, 2000],
    [20_000, 60],
  ])('of %i tracers stay bounded over %i steps, however long', async (count, steps) => {
    const tracers = Array.from({ length: count }, (_, i) => [0, 1 + i, 0, 0, 0, 0.5, 0]);
    const scene = sceneOf([[1, 0, 0, 0, 0, 0, 0], ...tracers], { solver: 'auto' });
    const figure = await figureOf(scene, { speed: steps / 200, trail: 0.05 });
    const [track] = figure.run.tracks;
    let most = 0;
    figure.setPlaying(true);
    for (const [frame, now] of frames(1000, 2).entries()) {
      // A span that keeps growing would keep every point, were there no cap.
      if (frame % 100 === 0) await figure.setView({ trail: 0.05 + (steps * frame) / 150_000 });
      await figure.animate(now, 1e9);
      most = Math.max(most, points(track));
      expect(track.records.length).toBeLessThanOrEqual(1200);
    }
    expect(figure.run.frame.tick).toBe(steps);
    expect(most).toBeGreaterThan(1000);
    expect(most).toBeLessThanOrEqual(48_000);
  });
});

test('a heavy scene at rest shows the measures of the step that it is on', async () => {
  const figure = await figureOf(lab.scene('globular-cluster'));
  for (let i = 0; i < 3; i++) {
    await figure.step(1);
    expect(figure.run.tracks[0].measures.time).toBe(figure.run.frame.time);
  }
});

test('a scene with no camera keeps its first size when other lanes run it up to the present', async () => {
  const falling = [0, 10].map((x) => ({
    mass: x ? 0 : 100,
    radius: 1,
    position: [x, 0],
    velocity: [0, 0],
  }));
  const figure = await figureOf({ version: 1, dt: 0.1, collisions: 'merge', bodies: falling });
  await figure.step(100);
  await figure.setView({ panels: ['motion', 'refinement'] });
  expect([figure.run.count, figure.run.fittedRadius]).toEqual([1, 15]);
});
