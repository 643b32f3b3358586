import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  engine,
  lab,
  methodIds,
  methodsFor,
  observe,
  owned,
  sceneOf,
  simulate,
  smallPreset,
  startRun,
  throughJson,
} from './support/engine.js';

function expectSameFuture(run, steps) {
  const saved = run.save();
  expect(throughJson(saved)).toStrictEqual(saved);
  const resumed = startRun(throughJson(saved));
  expect(observe(resumed)).toEqual(observe(run));
  run.step(steps);
  resumed.step(steps);
  expect(observe(resumed)).toEqual(observe(run));
  expect(resumed.readings()).toEqual(run.readings());
  expect(resumed.save()).toEqual(run.save());
}

function savedAfter(steps, source, overrides) {
  const sim = simulate(source, overrides);
  sim.step(steps);
  return sim.save();
}

const cluster = {
  version: 1,
  dt: 0.01,
  softening: 0.1,
  generator: { type: 'plummer', count: 1001 },
};

describe('a saved run goes on bit for bit', () => {
  test.each(lab.presets.map(({ id }) => id))('from the preset %s', (id) => {
    const run = startRun(smallPreset(id));
    run.step(7);
    expectSameFuture(run, 7);
  });

  test.each(methodIds)('under %s, after a merger, an edit and a short step', (method) => {
    const rows = [
      [1e-4, 1, 0, 0, 0, 1, 0, 0.05],
      [1, 0, 0, 0, 0, 0, 0, 0.05],
      [2e-4, 1, 0.3, 0.01, 0, -1, 0, 0.05],
      [1e-4, 0, 3, 0, -0.5, 0, 0.1],
    ];
    const run = startRun(sceneOf(rows, { method, collisions: 'merge' }));
    run.step(3);
    run.edit({ kind: 'add', body: { name: 'New', mass: 0, orbit: { semiMajorAxis: 6 } } });
    run.advanceTo(0.205);
    expect([...run.ids()]).toEqual([1, 2, 3, 4]);
    expectSameFuture(run, 20);
    expect(startRun(run.save()).inspect(0).id).toBe(2);
  });

  test.each(engine.catalog.systems.map(({ id }) => id))('for the system %s', (type) => {
    const { system } = type === 'equations' ? lab.scene('driven-pendulum') : { system: { type } };
    const scene = { version: 1, dt: 0.02, system };
    for (const method of methodsFor(scene)) {
      const run = startRun({ ...scene, method });
      run.step(80);
      expectSameFuture(run, 80);
    }
  });

  test.each(['direct', 'barnes-hut', 'fmm', 'auto'])('from columns, solved by %s', (solver) => {
    const run = startRun({ ...cluster, solver });
    run.edit({ kind: 'change', id: 1000, body: { name: '星', color: '#123456' } });
    run.step(2);
    expect(run.save().bodies).toBeUndefined();
    expect(startRun(run.save()).inspect(1000).body).toMatchObject({ name: '星', color: '#123456' });
    expectSameFuture(run, 2);
  });

  test('from random scenes', () => {
    const number = fc.double({ min: -10, max: 10, noNaN: true });
    const vector = fc.array(number, { minLength: 2, maxLength: 3 });
    const size = fc.double({ min: 0, max: 1, noNaN: true });
    const body = fc.record(
      {
        mass: size,
        position: vector,
        velocity: vector,
        radius: size,
        name: fc.string({ unit: 'grapheme' }),
      },
      { requiredKeys: ['mass', 'position', 'velocity'] },
    );
    const scenes = fc.record({
      version: fc.constant(1),
      dt: fc.constantFrom(0.01, -0.003),
      softening: fc.constantFrom(0.1, 1),
      method: fc.constantFrom(...methodIds.filter((id) => id !== 'wisdom-holman')),
      collisions: fc.constantFrom('none', 'merge'),
      bodies: fc.array(body, { maxLength: 8 }),
    });
    fc.assert(
      fc.property(scenes, fc.nat(20), (scene, steps) => {
        const run = startRun(scene);
        run.step(steps);
        expectSameFuture(run, 5);
      }),
      { seed: 7, numRuns: 100 },
    );
  });
});

describe('a change to a saved scene wins', () => {
  const heavier = ({ bodies }) => ({
    bodies: bodies.map((body) => ({ ...body, mass: 2 * body.mass })),
  });
  describe.each(['verlet', 'gauss-radau'])('over what %s remembers', (method) => {
    test.each([
      ['softening', () => ({ softening: 0.5 })],
      ['dt', () => ({ dt: 3 })],
      ['method', () => ({ method: 'rk4' })],
      ['masses', heavier],
      ['count', ({ bodies }) => ({ bodies: bodies.slice(1) })],
    ])('%s', (_, change) => {
      const saved = savedAfter(5, 'kepler', { method });
      const resumed = simulate(saved, change(saved));
      const fresh = simulate({ ...saved, resume: undefined }, change(saved));
      expect(resumed.time).toBe(50);
      resumed.step(5);
      fresh.step(5);
      expect(resumed.positions()).toEqual(fresh.positions());
      expect(resumed.time).toBe(50 + fresh.time);
    });
  });

  test('bodies that are listed beside saved columns are added to them', () => {
    const saved = savedAfter(1, cluster);
    const before = simulate(saved);
    const orbit = { around: 7, semiMajorAxis: 0.01 };
    const added = simulate(saved, { bodies: [{ mass: 3, orbit }] });
    expect([added.time, ...added.masses()]).toEqual([before.time, ...before.masses(), 3]);
    expect(added.positions().slice(0, -3)).toEqual(before.positions());
    expect(added.positions().at(-3) - before.positions()[21]).toBeCloseTo(0.01, 12);
    expect(observe(simulate(saved, { bodies: [] }))).toEqual(observe(before));
  });

  test('a list that gives the saved bodies again takes their place', () => {
    const saved = savedAfter(1, cluster);
    const positions = simulate(saved).positions();
    const bodies = Array.from({ length: positions.length / 3 - 1 }, (_, i) => ({
      mass: 1,
      position: [...positions.subarray(3 * i, 3 * i + 3)],
      velocity: [0, 0],
    }));
    expect(simulate(saved, { bodies }).count).toBe(bodies.length);
  });

  test("over a system's state, which starts again", () => {
    const scene = { version: 1, dt: 0.01, system: { type: 'pendulum' } };
    const overrides = { system: { g: 3 } };
    const changed = simulate(savedAfter(5, scene), overrides);
    expect(observe(changed)).toEqual(observe(simulate(scene, overrides)));
  });
});

test('a save keeps the title and view, but no slider for a start that it no longer holds', () => {
  const { title, units, view } = lab.scene('kepler');
  expect(savedAfter(1, 'kepler')).toMatchObject({ title, units, view: { ...view, sliders: [] } });
});

test('a damaged resume is refused by name', () => {
  const saved = savedAfter(1, cluster);
  const open = (resume) => () => simulate({ ...saved, resume });
  const damage = fc.tuple(fc.constantFrom('progress', 'columns'), fc.nat(), fc.nat(9), fc.string());
  fc.assert(
    fc.property(damage, ([key, place, removed, inserted]) => {
      const text = saved.resume[key];
      const at = place % (text.length - 12);
      const damaged = text.slice(0, at) + inserted + text.slice(at + removed);
      fc.pre(damaged !== text);
      expect(open({ ...saved.resume, [key]: damaged })).toThrow(`resume.${key} is damaged`);
    }),
    { seed: 11, numRuns: 100 },
  );
  expect(saved.resume.count).toBe(simulate(saved).count);
  expect(open({ ...saved.resume, count: 5 })).toThrow(`resume.count must be ${saved.resume.count}`);
  expect(open('text')).toThrow('resume must be an object');
  expect(open({ ...saved.resume, version: 2 })).toThrow(/resume.version is 2.*Update/);
  expect(open({ ...saved.resume, columns: undefined })).toThrow('resume.columns is missing');
  expect(open({ ...saved.resume, progress: savedAfter(1, 'kepler').resume.progress })).toThrow(
    'resume.columns is damaged',
  );
});

test('a run that was saved in format 1 still opens', () => {
  const file = new URL('../fixtures/format-1/after-merger.json', import.meta.url);
  const saved = JSON.parse(readFileSync(file, 'utf8'));
  const run = startRun(saved);
  expect([run.time, [...run.ids()], run.inspect(0).id]).toEqual([0.25, [1, 2], 2]);
  // One evaluation for each of 25 steps and one to start, then one more: the cached force is kept.
  run.step(1);
  expect(run.diagnostics().forceEvaluations).toBe(27);
});

test.each(methodIds)('a snapshot and a clone of a %s run go on bit for bit', (method) => {
  const run = startRun({ ...lab.scene('kepler'), method });
  run.step(5);
  const [snapshot, clone] = [run.snapshot(), owned(run.clone())];
  run.edit({ kind: 'settings', settings: { method: 'euler', dt: 1, softening: 1 } });
  run.edit({ kind: 'remove', id: 0 });
  run.step(3);
  expect(() => run.restore(snapshot.slice(1))).toThrow('snapshot is damaged');
  run.restore(snapshot);
  run.step(5);
  clone.step(5);
  expect(run.save()).toEqual(savedAfter(10, 'kepler', { method }));
  expect(clone.save()).toEqual(run.save());
});
