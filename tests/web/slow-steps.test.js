// How busy the machine is never decides whether a change restarts a run.
import { expect, test, vi } from 'vitest';
import { sceneOf, startRun } from './support/engine.js';
import { figureOf } from './support/figure.js';
import { useWorkers } from './support/worker.js';

const workers = useWorkers();
const crowd = (count, keys) =>
  sceneOf([], { softening: 0.05, solver: 'fmm', generator: { type: 'plummer', count }, ...keys });

/** A number is steps to take, and anything else is settings. */
function straightThrough(scene, ...moves) {
  const run = startRun(scene);
  for (const move of moves) {
    if (typeof move === 'number') run.step(move);
    else run.edit({ kind: 'settings', settings: move });
  }
  return [run.time, Buffer.from(run.positions().buffer).toString('base64')];
}

async function reached(figure) {
  const [{ time, positions }] = await figure.run.state();
  return [time, Buffer.from(positions.buffer).toString('base64')];
}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// One exact sum of this many bodies takes minutes, so the test ends in time only if it is cancelled.
test('choosing the exact sum and taking that back while paused cancels it', async () => {
  const scene = crowd(400_000, { accuracy: 0.1 });
  const figure = await figureOf(scene, { trail: 0 });
  await figure.step(2);
  const [stuck] = workers;
  const exact = figure.setSettings({ solver: 'direct' });
  await pause(500);
  expect(figure.intended.scene.solver).toBe('direct');
  await Promise.all([exact, figure.setSettings({ solver: 'fmm' })]);
  expect([workers.has(stuck), figure.scene.solver, figure.run.description.solver]).toEqual([
    false,
    'fmm',
    'fmm',
  ]);
  await figure.step(1);
  expect(await reached(figure)).toEqual(straightThrough(scene, 2, { solver: 'fmm' }, 1));
});

test('a change in the middle of a step that never ends goes on from the moment on screen', async () => {
  const rows = Array.from({ length: 40 }, (_, i) => [1e-9, 1 + i, 0, 0, 0, (1 + i) ** -0.5, 0]);
  const scene = sceneOf([[1, 0, 0, 0, 0, 0, 0], ...rows], { method: 'gauss-radau' });
  const figure = await figureOf(scene, { speed: 1e7 });
  await figure.step(5);
  await figure.setSettings({ dt: 1e5 });
  const stepping = figure.step(1).catch((error) => error.name);
  await pause(100);
  await figure.setSettings({ dt: 0.02 });
  expect(await stepping).toBe('AbortError');
  await figure.step(2);
  expect(await reached(figure)).toEqual(straightThrough(scene, 5, { dt: 0.02 }, 2));
  await figure.seek(2);
  expect(figure.scene.dt).toBe(0.01);
});

test('a change of solver during a slow step waits for it, and goes on', async () => {
  const scene = crowd(100_000);
  const figure = await figureOf(scene, { trail: 0 });
  await figure.step(1);
  figure.setPlaying(true);
  await figure.animate(0, 9);
  const playing = figure.animate(20, 9);
  await figure.setSettings({ solver: 'barnes-hut' });
  figure.setPlaying(false);
  await playing;
  const { past, tick } = figure.version.position;
  const [{ tick: changed }] = past.edits;
  expect(changed).toBeGreaterThan(1);
  expect(await reached(figure)).toEqual(
    straightThrough(scene, changed, { solver: 'barnes-hut' }, tick - changed),
  );
});

test('a run that outgrows the main thread moves to a worker, and keeps its moment and its past', async () => {
  const scene = crowd(2800);
  // It begins there because no worker can start just then.
  await expect.poll(() => workers.size, { timeout: 30_000 }).toBe(0);
  const { Worker } = globalThis;
  vi.stubGlobal('Worker', undefined);
  const figure = await figureOf(scene).finally(() => vi.stubGlobal('Worker', Worker));
  await figure.step(4);
  const [{ trail }] = figure.run.tracks;
  expect(figure.run.inWorker).toBe(false);
  await figure.setSettings({ solver: 'direct' });
  expect([figure.run.inWorker, figure.run.tracks[0].trail]).toEqual([true, trail]);
  await figure.step(2);
  expect(await reached(figure)).toEqual(straightThrough(scene, 4, { solver: 'direct' }, 2));
  await figure.seek(1);
  expect([figure.scene.solver, ...(await reached(figure))]).toEqual([
    'fmm',
    ...straightThrough(scene, 1),
  ]);
});

test('a refused change leaves those before and after it in force', async () => {
  const figure = await figureOf(crowd(30, { method: 'gauss-radau', solver: 'direct' }));
  const outcomes = await Promise.allSettled(
    [{ dt: 0.02 }, { softening: -1 }, { collisions: 'merge' }].map((each) =>
      figure.setSettings(each),
    ),
  );
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect(figure.intended.scene).toMatchObject({ dt: 0.02, softening: 0.05, collisions: 'merge' });
});
