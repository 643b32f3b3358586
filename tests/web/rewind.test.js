import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { History, REWIND_BUDGET_BYTES } from '../../web/src/session/history';
import { sceneOf, startRun } from './support/engine.js';
import { figureOf, slowMachine, stateOf } from './support/figure.js';

const ring = Array.from({ length: 14 }, (_, i) => {
  const [x, y, speed] = [Math.cos(i), Math.sin(i), 0.6 + 0.03 * i];
  return [1e-3, x, y, 0, -speed * y, speed * x, 0, 0.04];
});
const CROWD = sceneOf([[1, 0, 0, 0, 0, 0, 0, 0.1], ...ring], { collisions: 'merge' });
const EDITS = [
  [0, { kind: 'change', id: 3, body: { mass: 0.02 } }],
  [40, { kind: 'add', body: { mass: 0.01, radius: 0.05, orbit: { semiMajorAxis: 1.6 } } }],
  [40, { kind: 'settings', settings: { softening: 0.01 } }],
  [90, { kind: 'settings', settings: { dt: 0.02 } }],
  [150, { kind: 'remove', id: 15 }],
];
const LAST = 200;

/** The state at every tick, after that tick's edits, from an engine that never goes back. */
function straightThrough(method) {
  const run = startRun({ ...CROWD, method });
  return Array.from({ length: LAST + 1 }, (_, tick) => {
    if (tick > 0) run.step(1);
    for (const [at, edit] of EDITS) if (at === tick) run.edit(edit);
    const { energy, forceEvaluations } = run.diagnostics();
    const [positions, velocities] = [run.positions(), run.velocities()];
    return { method, time: run.time, dt: run.dt, positions, velocities, energy, forceEvaluations };
  });
}

async function editedFigure(methods) {
  const figure = await figureOf(CROWD, { methods, trail: 0.1 });
  for (const [tick, edit] of EDITS) {
    await figure.seek(tick);
    await figure.player.edit(edit);
  }
  await figure.seek(LAST);
  return figure;
}

/** The bytes held after each checkpoint that is taken from now on. */
function watchCheckpoints() {
  const held = [];
  const { keep } = History.prototype;
  const spy = vi.spyOn(History.prototype, 'keep').mockImplementation(function (checkpoint) {
    keep.call(this, checkpoint);
    held.push(this.bytes);
  });
  onTestFinished(() => spy.mockRestore());
  return held;
}

test.each([
  ['from the start', 1e-6, false],
  ['from checkpoints', 7, true],
])('any tick comes back bit for bit %s, across edits and mergers', async (_, slowness, kept) => {
  slowMachine(slowness);
  const held = watchCheckpoints();
  const methods = ['verlet', 'rk4', 'wisdom-holman', 'gauss-radau'];
  const truth = methods.map(straightThrough);
  const figure = await editedFigure(methods);
  expect(held.length > 10).toBe(kept);
  expect(truth[0][LAST].positions.length).toBeLessThan(3 * 13);

  const { player } = figure;
  for (const tick of [LAST, 0, 39, 40, 41, 150, 90, 89, ...fc.sample(fc.nat(LAST), { seed: 3 })]) {
    await player.seek(tick);
    const expected = truth.map((lane) => lane[tick]);
    expect(await stateOf(figure), `tick ${tick}`).toEqual(expected);
    expect(player.frame).toMatchObject({ tick, time: expected[0].time, horizon: LAST });
    for (const [i, { latest, trail }] of player.tracks.entries()) {
      expect(latest.positions).toEqual(expected[i].positions);
      expect(latest.roster.ids.length).toBe(latest.positions.length / 3);
      expect(trail.every(({ time }) => time <= latest.time)).toBe(true);
    }
  }
});

test('an edit in the past replaces what came after it', async () => {
  slowMachine(7);
  const figure = await editedFigure(['verlet']);
  const edit = { kind: 'change', id: 0, body: { mass: 2 } };
  await figure.seek(20);
  await figure.edit(edit);
  expect(figure.run.frame.horizon).toBe(20);

  const run = startRun(CROWD);
  run.edit(EDITS[0][1]);
  run.step(20);
  run.edit(edit);
  run.step(LAST - 20);
  for (const tick of [LAST, 5, LAST]) await figure.seek(tick);
  expect((await stateOf(figure))[0].positions).toEqual(run.positions());
});

test('neither an edit nor a merger counts as an error in the energy', async () => {
  const { player } = await editedFigure(['gauss-radau']);
  for (const tick of [LAST, 160]) {
    await player.seek(tick);
    await player.refresh();
    const { energyError, diagnostics } = player.tracks[0].measures;
    expect(Math.abs(diagnostics.mergerEnergy)).toBeGreaterThan(1e-5);
    expect(Math.abs(energyError)).toBeLessThan(1e-12);
  }
});

test('a long run thins its checkpoints to the budget, and still comes back exactly', async () => {
  const tracers = Array.from({ length: 20_000 }, (_, i) => [0, 1 + i / 1e4, 0, 0, 0, 0.8, 0]);
  const scene = sceneOf([[1, 0, 0, 0, 0, 0, 0], ...tracers], { solver: 'auto' });
  const figure = await figureOf(scene, { trail: 0 });
  slowMachine(100);
  const held = watchCheckpoints();
  await figure.seek(60);
  expect(held.length * held[0]).toBeGreaterThan(1.5 * REWIND_BUDGET_BYTES);
  expect(Math.max(...held)).toBeLessThanOrEqual(REWIND_BUDGET_BYTES);

  const run = startRun(scene);
  for (const tick of [1, 18, 37]) {
    run.advanceTo(tick * scene.dt);
    await figure.seek(tick);
    const [{ positions }] = await stateOf(figure);
    expect(Buffer.from(positions.buffer).equals(Buffer.from(run.positions().buffer))).toBe(true);
  }
});

test('thinned checkpoints stay spread over the whole run', () => {
  const history = new History(20 * 100);
  const lanes = [{ snapshot: new Uint8Array(100) }];
  for (let tick = 1; tick <= 5000; tick++) history.keep({ tick, lanes, editsApplied: 0 });
  expect(history.bytes).toBe(2000);
  for (let tick = 0; tick <= 5000; tick += 10) {
    expect(tick - (history.before(tick)?.tick ?? 0)).toBeLessThan((2.5 * 5000) / 20);
  }
});

// Under explicit Euler these two meet exactly, at tick 64. PEFRL never looks at that moment.
const HEAD_ON = sceneOf(
  [
    [1e-30, -1, 0, 0, 1, 0, 0],
    [1e-30, 1, 0, 0, -1, 0, 0],
  ],
  { dt: 1 / 64 },
);

test('the clock rests where the last run stopped', async () => {
  const figure = await figureOf(HEAD_ON, { methods: ['euler'], trail: 0 });
  await figure.step(1000);
  expect(figure.run.stopped).toBe(true);
  expect(figure.run.frame).toMatchObject({ tick: 64, time: 1, horizon: 64 });
});

test.each([[['euler']], [['euler', 'pefrl']]])(
  'a stopped run that an edit frees keeps time with the clock, and replays: %j',
  async (methods) => {
    const figure = await figureOf(HEAD_ON, { methods, trail: 0 });
    await figure.step(100);
    expect(figure.run.tracks[0].stopped.values[0]).toBe('1');
    await figure.setSettings({ softening: 0.1 });
    await figure.seek(128);
    const first = await stateOf(figure);
    expect(first.map(({ time }) => time)).toEqual(methods.map(() => 2));
    slowMachine(7);
    for (const tick of [0, 128]) await figure.seek(tick);
    expect(await stateOf(figure)).toEqual(first);
  },
);
