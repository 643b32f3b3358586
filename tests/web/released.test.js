// What release c0c2881 wrote and computed. These fixtures are never written again.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decodeLink } from '../../web/src/formats/link';
import { simulate, smallPreset } from './support/engine.js';
import { figureOf, stateOf } from './support/figure.js';

const fixture = (name) =>
  Object.entries(
    JSON.parse(readFileSync(new URL(`../fixtures/format-1/${name}.json`, import.meta.url))),
  );

const digest = (positions, velocities) =>
  createHash('sha256').update(positions).update(velocities).digest('hex').slice(0, 16);

function after(steps, scene, overrides) {
  const sim = simulate(scene, overrides);
  sim.step(steps);
  const { forceEvaluations } = sim.diagnostics();
  return { time: sim.time, forceEvaluations, state: digest(sim.positions(), sim.velocities()) };
}

async function expectToGoOn(scene, expected) {
  expect(after(50, scene)).toEqual(expected);
  const figure = await figureOf(scene);
  await figure.step(50);
  const lanes = await stateOf(figure);
  const { time, positions } = lanes.find(({ method }) => method === (scene.method ?? 'verlet'));
  const sim = simulate(scene);
  sim.step(50);
  expect([time, positions]).toEqual([expected.time, sim.positions()]);
}

test.each(fixture('saves'))('a save of %s goes on with the same numbers', (_, saved) =>
  expectToGoOn(saved.scene, saved.after50Steps),
);

test.each(fixture('page'))(
  'a link and a draft of %s go on with the same numbers',
  async (_, of) => {
    await expectToGoOn(decodeLink(of.link), of.linkAfter50Steps);
    await expectToGoOn(of.draft.scene, of.draftAfter50Steps);
  },
);

// The release stepped over close passes in both, and tested contact on chords in the second.
const CORRECTED = {
  'globular-cluster': ['gauss-radau'],
  'accretion-disc': ['wisdom-holman', 'gauss-radau'],
};

test.each(fixture('trajectories'))('%s keeps its bits under every method', (id, digests) => {
  for (const [method, state] of Object.entries(digests)) {
    if (CORRECTED[id]?.includes(method)) continue;
    expect(after(40, smallPreset(id), { method }).state, method).toBe(state);
  }
});
