// No slice of work may last long. These count slices and steps, and time nothing.
import { describe, expect, test } from 'vitest';
import { engine, observe, startRun } from './support/engine.js';
import { figureOf } from './support/figure.js';
import { fixture } from './support/import.js';

const sceneIn = (name, keys) => ({ ...JSON.parse(fixture(`cases/${name}.json`)), ...keys });

// The pair goes round 5,000 times in each Δt, which takes Gauss–Radau 180,000 steps of its own.
describe.each([
  ['forecast', { duration: 5 }],
  ['forecast', { duration: 5, method: 'gauss-radau', positionError: false }],
  ['convergence', { duration: 3000 }],
  ['advice', { duration: 3000, positionError: 1 }],
  ['refinement', { duration: 5, method: 'gauss-radau' }],
  ['path', { duration: 5, method: 'gauss-radau' }],
  ['period', { id: 2, method: 'gauss-radau' }],
])('a study of a tight binary: %s with %j', (name, options) => {
  test('comes back from a thousand slices without having crossed many steps', () => {
    const study = engine.study(name, startRun(sceneIn('tight-binary')), options);
    const fractions = Array.from({ length: 1000 }, () => study.advance(0));
    study.dispose();
    expect(fractions.at(-1)).toBeLessThan(0.4);
  });
});

test('pauses within a step of Gauss–Radau change nothing, and show nothing', () => {
  const scene = sceneIn('flyby', { dt: 400 * 86_400 });
  const [whole, sliced] = [startRun(scene), startRun(scene)];
  const start = observe(sliced);
  let slices = 1;
  for (; !sliced.stepWithin(1); slices++) expect(observe(sliced)).toEqual(start);
  whole.step(1);
  expect(observe(sliced)).toEqual(observe(whole));
  expect(slices).toBeGreaterThan(50);
});

describe('where no worker can start', () => {
  test('a step of Gauss–Radau that would freeze the page stops the run', async () => {
    const figure = await figureOf(sceneIn('slow-reference', { method: 'gauss-radau' }));
    await figure.step(1);
    expect(figure.run.tracks[0].stopped.text).toMatch(/would freeze this page/);
    await figure.setSettings({ dt: 0.01 });
    await figure.step(2);
    expect([figure.run.tracks[0].stopped, figure.run.frame.time]).toEqual([undefined, 0.02]);
  });

  test('a crowd is refused a study that needs a reference', async () => {
    const scene = sceneIn('slow-reference', { generator: { type: 'plummer', count: 500 } });
    const { run } = await figureOf(scene);
    await expect(run.study('convergence', { duration: 100 }, { scene })).rejects.toThrow(/freeze/);
  });
});
