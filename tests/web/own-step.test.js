import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import temml from 'temml';
import { describe, expect, test, vi } from 'vitest';
import { decodeLink, encodeLink } from '../../web/src/formats/link';
import { stepEquations } from '../../web/src/panels/formulas/step-text';
import { withOpen } from '../../web/src/tools/own-step/changes';
import { StepHistory } from '../../web/src/tools/own-step/history';
import { startersFor } from '../../web/src/tools/own-step/starters';
import { methodLook } from '../../web/src/ui/method-style';
import {
  engine,
  lab,
  largestDifference,
  observe,
  sceneOf,
  simulate,
  smallPreset,
  startRun,
  throughJson,
} from './support/engine.js';
import { figureOf, stateOf } from './support/figure.js';
import { study } from './support/studies.js';

const SEMI_IMPLICIT = 'vel += acc * deltaTime;\npos += vel * deltaTime;';
const withStep = (scene, text) => ({
  ...scene,
  method: 'mine',
  customMethods: [{ id: 'mine', name: 'My loop', text }],
});
const startersOf = (scene) => startersFor(engine.catalog, startRun(scene).describe());
const POSITION_VERLET = startersFor(engine.catalog, {
  methods: Object.fromEntries(lab.methods.map(({ id }) => [id, {}])),
  capabilities: {},
})[0].text;

function after(scene, steps) {
  const run = startRun(scene);
  run.step(steps);
  return run;
}

/** Relative to the largest coordinate, where that is above 1. */
const apart = (a, b) => largestDifference(a, b) / Math.max(1, ...Array.from(b, Math.abs));

describe('the text of each built-in explicit method', () => {
  test.each(['figure-eight', 'projectile', 'double-pendulum', 'driven-pendulum', 'lorenz'])(
    'takes that method’s steps on %s, and is named for it',
    async (preset) => {
      const scene = { ...lab.scene(preset), view: undefined };
      const starters = startersOf(scene).filter(({ id }) => id !== 'position-verlet');
      expect(starters).toHaveLength(preset === 'lorenz' ? 4 : 10);
      for (const { id, text } of starters) {
        const [own, builtIn] = [
          after(withStep(scene, text), 20),
          after({ ...scene, method: id }, 20),
        ];
        expect(apart(own.positions(), builtIn.positions()), id).toBeLessThan(1e-13);
        expect(apart(own.velocities(), builtIn.velocities()), id).toBeLessThan(1e-13);
        expect(own.diagnostics().forceEvaluations, id).toBe(builtIn.diagnostics().forceEvaluations);
        const { order, symplectic, symmetric, forceEvaluations } = builtIn.describe().methods[id];
        const facts = { order, symplectic, symmetric, forceEvaluations };
        expect(await lab.identify(withStep(scene, text)), id).toMatchObject({
          matches: id,
          ...facts,
        });
        expect(own.describe().methods.mine, id).toMatchObject(facts);
      }
    },
  );

  test('turns from Euler into semi-implicit Euler when two lines are swapped', async () => {
    const [force, drift, kick] = startersOf(lab.scene('kepler'))[0].text.split('\n');
    const found = (...lines) =>
      lab.identify(withStep(lab.scene('kepler'), lines.join('\n')), { method: 'mine' });
    const facts = { order: 1, symmetric: false, forceEvaluations: 1 };
    expect(await found(force, drift, kick)).toMatchObject({
      matches: 'euler',
      symplectic: false,
      ...facts,
    });
    expect(await found(force, kick, drift)).toMatchObject({
      matches: 'semi-implicit-euler',
      symplectic: true,
      ...facts,
    });
  });

  test('can be typeset, as can a step with odd names', () => {
    const odd = 'old_x(0) = x; 速度 = v*1e-7*pow(dt, 2); v += a(x + 速度, v, t + dt)*dt*sqrt(2)';
    for (const { text } of [...startersOf(lab.scene('projectile')), { text: odd }]) {
      for (const line of stepEquations(engine.stepListing(text))) {
        expect(temml.renderToString(line, { throwOnError: true })).toContain('<math');
      }
    }
  });
});

test('a pasted step gives the built-in method’s bits on every preset that this applies to', () => {
  for (const { id } of lab.presets) {
    const scene = { ...smallPreset(id), view: undefined };
    if (!startRun(scene).describe().methods['semi-implicit-euler'].applies) continue;
    const own = after(withStep(scene, SEMI_IMPLICIT), 2);
    expect(observe(own), id).toEqual(
      observe(after({ ...scene, method: 'semi-implicit-euler' }, 2)),
    );
  }
});

test.each([
  [
    [{ id: 'mine', text: 'v += a(x)*dt\nx += w*dt' }],
    'customMethods[0].text, line 2: “w” has no value',
  ],
  [[{ id: 'rk4', text: SEMI_IMPLICIT }], 'customMethods[0].id is "rk4", which another method has'],
  [[{ id: 'my step', text: SEMI_IMPLICIT }], 'customMethods[0].id must be 1 to 40 letters'],
  [[{ id: 'mine' }], 'customMethods[0].text is missing'],
  [[null], 'customMethods[0]'],
  ['v += a(x)*dt', 'customMethods must be a list'],
  [Array.from('abcdefghi', (id) => ({ id, text: SEMI_IMPLICIT })), 'from 0 to 8 entries'],
])('the library and a figure refuse %j alike', async (customMethods, message) => {
  const scene = { ...lab.scene('kepler'), customMethods };
  expect(() => simulate(scene)).toThrow(message);
  await expect(figureOf(scene)).rejects.toThrow(message);
});

test('the schema takes another id only from a scene that has methods of its own', () => {
  const schema = JSON.parse(
    readFileSync(new URL('../../web/generated/scene.schema.json', import.meta.url)),
  );
  const fits = new Ajv({ strictTypes: false }).compile(schema);
  const scene = { ...withStep(lab.scene('kepler'), SEMI_IMPLICIT), view: { methods: ['mine'] } };
  expect(fits(scene)).toBe(true);
  expect(fits(throughJson({ ...scene, customMethods: undefined, method: undefined }))).toBe(false);
});

describe('position Verlet', () => {
  const scene = withStep({ ...lab.scene('figure-eight'), view: undefined }, POSITION_VERLET);
  const verlet = { ...scene, method: 'verlet' };

  test('is known for Verlet', async () => {
    expect(await lab.identify(scene)).toMatchObject({
      ...{ matches: 'verlet', positionsOnly: false, order: 2 },
      ...{ symplectic: true, symmetric: true, forceEvaluations: 1 },
    });
  });

  test('goes on bit for bit from a save, and from a snapshot', () => {
    const run = after(scene, 37);
    const [saved, snapshot] = [throughJson(run.save()), run.snapshot()];
    run.step(50);
    expect(observe(after(saved, 50))).toEqual(observe(run));
    const restored = after(scene, 5);
    restored.restore(snapshot);
    restored.step(50);
    expect(observe(restored)).toEqual(observe(run));
  });

  // Were the old position kept, each of these would throw a body off at once.
  test.each([
    ['a change of Δt', { kind: 'settings', settings: { dt: scene.dt / 4 } }],
    ['a reversal', { kind: 'settings', settings: { dt: -scene.dt } }],
    ['a moved body', { kind: 'change', id: 0, body: { position: [2, 1, 0] } }],
    ['a new body', { kind: 'add', body: { mass: 0.1, position: [3, 0, 0], velocity: [0, 1, 0] } }],
  ])('starts afresh after %s, as Verlet would from there', (_, edit) => {
    const run = after(scene, 20);
    run.edit(edit);
    const other = after({ ...run.save(), method: 'verlet' }, 30);
    run.step(30);
    expect(apart(run.positions(), other.positions())).toBeLessThan(1e-12);
  });

  test('keeps momentum through a merger', () => {
    const rows = [
      [1, -1, 0, 0, 0.5, 0, 0, 0.3],
      [2, 1, 0.1, 0, -0.5, 0, 0, 0.3],
      [0.1, 0, 9, 0, 0.4, 0, 0, 0.1],
    ];
    const run = after(withStep(sceneOf(rows, { collisions: 'merge' }), POSITION_VERLET), 300);
    expect(run.count).toBe(2);
    expect(largestDifference(run.diagnostics().momentum, [0.5 - 1 + 0.04, 0, 0])).toBeLessThan(
      1e-11,
    );
  });

  test('comes back bit for bit in a figure: by rewinding, from a save and from a link', async () => {
    const figure = await figureOf(verlet, { methods: ['verlet', 'mine'] });
    await figure.step(30);
    await figure.setSettings({ dt: scene.dt / 2 });
    await figure.step(30);
    const link = encodeLink(await figure.save());
    await figure.step(30);
    const end = await stateOf(figure);
    await figure.seek(10);
    await figure.seek(90);
    expect(await stateOf(figure)).toEqual(end);
    const opened = await figureOf(decodeLink(link));
    await opened.step(30);
    expect(await stateOf(opened)).toEqual(end);
  });

  test('takes part in studies', async () => {
    const orbit = withStep(lab.scene('kepler'), POSITION_VERLET);
    expect((await lab.convergence(orbit, { duration: 100 })).order).toBeCloseTo(2, 1);
    const advice = await lab.advise(orbit, { duration: 100, positionError: 1e-3 });
    const dtOf = (id) => advice.find(({ method }) => method === id).dt;
    expect(dtOf('mine')).toBe(dtOf('verlet'));
    const spring = withStep(lab.scene('spring'), POSITION_VERLET);
    // Leapfrog is stable up to ωΔt = 2.
    expect((await study('stability', spring, {})).limit).toBeCloseTo(2, 6);
  });
});

describe('in a figure', () => {
  const kepler = { ...lab.scene('kepler'), view: { methods: ['verlet'] } };
  const step = (number, text = SEMI_IMPLICIT) => ({
    id: `mine-${number}`,
    name: `Step ${number}`,
    text,
  });
  const methodsIn = async (figure) => (await stateOf(figure)).map(({ method }) => method);

  test('a step that is added to a light scene loads the whole module, and runs at equal cost', async () => {
    vi.resetModules();
    const { Figure } = await import('../../web/src/playback/figure');
    const figure = new Figure();
    await figure.load(kepler);
    expect(figure.catalog.systems).toEqual([]);
    const twice = step(1, 'v += a(x)*dt/2; x += v*dt; v += a(x)*dt/2');
    await figure.restart({
      customMethods: [twice],
      view: { methods: ['rk4', 'mine-1'], equalCost: true },
    });
    await figure.step(10);
    expect((await stateOf(figure)).map(({ forceEvaluations }) => forceEvaluations)).toEqual([
      40, 40,
    ]);
    figure.dispose();
  });

  test('steps are added, changed and removed, and all of that is undone', async () => {
    const figure = await figureOf(kepler);
    const history = StepHistory.of(figure);
    const look = (id) => methodLook(id, figure.catalog, { dark: true }, String);
    await history.change({ list: [step(1), step(2)], open: 'mine-1' });
    await history.change({ list: [step(1), step(2)], open: 'mine-2' });
    await figure.choose('formulas', { method: 'mine-1' });
    expect(await methodsIn(figure)).toEqual(['verlet', 'mine-1', 'mine-2']);
    const second = look('mine-2');
    expect(new Set(figure.catalog.methods.map(({ id }) => look(id).color)).size).toBe(
      lab.methods.length + 2,
    );

    await history.change({ list: [step(2)], open: 'mine-2' });
    expect(await methodsIn(figure)).toEqual(['verlet', 'mine-2']);
    expect(look('mine-2')).toEqual(second);
    await history.change(withOpen(history.present, { name: 'Play' }));
    expect(methodLook('mine-2', figure.catalog, {}, () => 'translated').label).toBe('Play');
    await expect(history.change(withOpen(history.present, { text: 'x +=' }))).rejects.toThrow(
      'line 1',
    );

    for (let i = 0; i < 4; i++) await history.travel('undo');
    expect([history.can('undo'), figure.scene.customMethods]).toEqual([false, undefined]);
    expect(await methodsIn(figure)).toEqual(['verlet']);
    await history.travel('redo');
    expect(figure.scene.customMethods).toEqual([step(1), step(2)]);
  });

  test('a save whose step has been rewritten runs the new text', async () => {
    const figure = await figureOf(withStep(kepler, SEMI_IMPLICIT), { methods: ['mine'] });
    await figure.step(20);
    const changed = withStep(throughJson(await figure.save()), 'x, v = x + v*dt, v + a(x)*dt');
    const opened = await figureOf(changed);
    await opened.step(5);
    const euler = after({ ...changed, method: 'euler' }, 5);
    expect([...(await stateOf(opened))[0].positions]).toEqual([...euler.positions()]);
  });
});
