// Random sequences of what a user can do, held against a model after every action.
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { momentHeader, momentRows } from '../../web/src/formats/csv';
import { Figure } from '../../web/src/playback/figure';
import { bodiesTable, energyTable, trajectoriesTable } from '../../web/src/tools/export/tables';
import { Words } from '../../web/src/ui/words';
import { lab, throughJson } from './support/engine.js';
import { useWorkers } from './support/worker.js';
import { actions, controlsOf, perform } from './user/actions.js';
import { modelOf, replay } from './user/model.js';

const { sliders } = lab.scene('kepler').view;
const withoutPlots = ({ view, ...scene }) => ({
  ...scene,
  view: { speed: 40 * scene.dt, sliders: view.sliders },
});
const SCENES = {
  'a comparison that is plotted ahead': lab.scene('kepler'),
  'an orbit whose true motion is known': withoutPlots(lab.scene('kepler')),
  'planets that merge': {
    version: 1,
    dt: 0.05,
    collisions: 'merge',
    bodies: [
      { mass: 1, position: [0, 0], velocity: [0, 0], radius: 0.1 },
      { mass: 1e-3, radius: 0.03, orbit: { semiMajorAxis: 1, eccentricity: 0.2 } },
      { mass: 1e-4, radius: 0.05, position: [0, 1.4], velocity: [-0.8, 0] },
      { mass: 2e-4, radius: 0.05, position: [-0.7, 1.2], velocity: [0.7, 0.35] },
    ],
    view: { sliders, speed: 2 },
  },
  'a double pendulum': withoutPlots(lab.scene('double-pendulum')),
};

const valuesOf = (figure) =>
  Object.fromEntries(controlsOf(figure).map(({ id, value }) => [id, value]));
const textOf = (pieces) => new Blob(pieces).text();

async function expectState(figure, truth) {
  expect(await figure.run.state()).toEqual(
    truth.map(({ now: { moment, diagnostics, settings } }) => ({
      method: moment.method,
      time: moment.time,
      dt: settings.dt,
      positions: moment.positions,
      velocities: moment.velocities,
      energy: diagnostics.energy,
      forceEvaluations: diagnostics.forceEvaluations,
    })),
  );
  for (const [lane, { latest, records }] of figure.run.tracks.entries()) {
    expect(latest.positions).toEqual(truth[lane].now.moment.positions);
    // What the plots draw.
    expect(records.at(-1).tick).toBe(truth[lane].ticks.length - 1);
    for (const { tick, energyError, diagnostics } of records) {
      expect(truth[lane].ticks[tick]).toMatchObject({ energyError, diagnostics });
    }
  }
}

/** `save` holds what the engine is using. */
function expectControls(figure, { save }) {
  const { dt, softening, collisions, solver } = save;
  const ofGravity = solver && { softening, mergers: collisions === 'merge', solver };
  expect(valuesOf(figure)).toMatchObject({ dt, ...ofGravity });
  expect(figure.scene.dt).toBe(dt);
}

async function expectExports(figure, truth) {
  const life = new AbortController();
  const job = { signal: life.signal, onProgress: () => undefined };
  const rowsAt = (tick) =>
    truth.flatMap(({ ticks }) => [...momentRows(ticks[tick].settings, ticks[tick].moment)]);
  const ticks = [...truth[0].ticks.keys()].slice(figure.run.opening.firstTick);
  const header = momentHeader(figure.scene);
  try {
    expect(await textOf(await bodiesTable(figure))).toBe(header + rowsAt(ticks.at(-1)).join(''));
    expect(await textOf(await trajectoriesTable(figure, job))).toBe(
      header + ticks.flatMap(rowsAt).join(''),
    );

    const looks = () => truth.map(({ now }) => ({ label: now.moment.method }));
    const table = await energyTable({ figure, looks, theme: {}, t: new Words().t }, job);
    const rows = Papa.parse(table, { skipEmptyLines: true }).data.slice(1);
    expect(
      rows.map(([method, ...numbers]) => [method, ...numbers.slice(0, 3).map(Number)]),
    ).toEqual(
      truth.flatMap((lane) =>
        ticks.map((tick) => {
          const { moment, diagnostics } = lane.ticks[tick];
          return [moment.method, moment.time, diagnostics.kinetic, diagnostics.potential + 0];
        }),
      ),
    );
  } finally {
    life.abort();
  }
}

async function expectSave(figure, model, truth) {
  const reopened = new Figure();
  try {
    await reopened.load(throughJson(await figure.save()));
    await expectState(reopened, truth);
    const measures = ({ run }) => run.tracks.map((track) => track.measures);
    expect(measures(reopened)).toEqual(measures(figure));
    expect(reopened.run.frame.exact).toEqual(figure.run.frame.exact);
    expect(valuesOf(reopened)).toEqual(valuesOf(figure));
    await reopened.step(3);
    const log = model.log.filter(({ tick }) => tick <= model.tick);
    await expectState(reopened, replay({ ...model, log, tick: model.tick + 3 }));
  } finally {
    reopened.dispose();
  }
}

async function playThrough(scene, always, sequence) {
  const methods = ['euler', 'verlet', ...always];
  const figure = new Figure();
  const user = { figure, scene, always, model: modelOf(scene, methods), undo: [], redo: [] };
  try {
    await figure.load({ ...scene, view: { ...scene.view, methods } });
    for (const action of sequence) {
      await perform(user, action);
      expect(figure.run.inWorker).toBe(always.length > 0);
      const truth = replay(user.model);
      await expectState(figure, truth);
      expectControls(figure, truth[0]);
      await expectExports(figure, truth);
      await expectSave(figure, user.model, truth);
    }
  } finally {
    figure.dispose();
  }
}

useWorkers();
const RUNS = Number(process.env.ORBITLAB_RUNS ?? 1);

// An adaptive method always runs in a worker.
describe.each([
  ['on the main thread', [], 10],
  ['in a worker', ['gauss-radau'], 3],
])('%s', (_, always, numRuns) => {
  test.each(Object.entries(SCENES))(
    '%s always shows what a fresh replay gives',
    { timeout: 60_000 * RUNS },
    async (_name, scene) => {
      const sequences = fc.array(actions, { minLength: 1, maxLength: 30, size: 'max' });
      await fc.assert(
        fc.asyncProperty(sequences, (sequence) => playThrough(scene, always, sequence)),
        { seed: 11, numRuns: RUNS * numRuns },
      );
    },
  );

  test.each([
    [
      'a rewind past changes',
      [
        ['step', 5],
        ['dt', 0.5],
        ['softening', 0.02],
        ['mergers', false],
        ['step', 5],
        ['scrub', 0.3],
        ['scrub', 1],
        ['scrub', 0],
        ['reset'],
      ],
    ],
    [
      'edit, play, undo, play, redo',
      [['step', 4], ['change', 0.01], ['play', 4], ['undo'], ['play', 5], ['redo']],
    ],
    [
      'Home, then End',
      [
        ['play', 5],
        ['scrub', 0],
        ['scrub', 1],
      ],
    ],
    // Long enough for the plots to skip ticks, so that new points do not land on the old ones.
    [
      'a long future that a change replaces',
      [
        ['step', 200],
        ['step', 100],
        ['scrub', 0.3],
        ['dt', 0.5],
        ['step', 450],
      ],
    ],
    [
      'time turned round twice',
      [
        ['step', 6],
        ['dt', -1],
        ['step', 9],
        ['dt', 0.5],
        ['step', 4],
      ],
    ],
  ])('%s', (_name, sequence) => playThrough(SCENES['planets that merge'], always, sequence));

  test('a save made after rewinding past an edit keeps the true motion', () =>
    playThrough(SCENES['an orbit whose true motion is known'], always, [
      ['step', 5],
      ['change', 0.001],
      ['scrub', 0.7],
      ['dt', 0.5],
      ['step', 3],
    ]));
});
