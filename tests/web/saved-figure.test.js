import Ajv from 'ajv';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import schema from '../../web/generated/scene.schema.json';
import { LabError } from '../../web/src/engine/error';
import { decodeLink, encodeLink } from '../../web/src/formats/link';
import { lab, largestDifference, sceneOf, simulate, throughJson } from './support/engine.js';
import { figureOf, stateOf } from './support/figure.js';
import { controlsOf } from './user/actions.js';

const KEPLER = lab.scene('kepler');

async function savedOnDay600(view) {
  const figure = await figureOf(KEPLER, view);
  await figure.step(60);
  return { figure, saved: throughJson(await figure.save()) };
}

function straight(method, steps, scene = KEPLER) {
  const sim = simulate(scene, { method });
  sim.step(steps);
  return { method, time: sim.time, positions: sim.positions() };
}

const eccentricity = (figure) => controlsOf(figure).find(({ id }) => id === 'eccentricity');

describe('kepler, saved on day 600', () => {
  test('reopens from a link with each method in its own place, the true orbit, and its slider', async () => {
    const { figure, saved } = await savedOnDay600();
    const reopened = await figureOf(decodeLink(encodeLink(saved)));
    expect(await stateOf(reopened)).toMatchObject(
      KEPLER.view.methods.map((id) => straight(id, 60)),
    );
    expect(reopened.run.opening.exactPath).toEqual(figure.run.opening.exactPath);
    expect(reopened.run.description.period).toBeCloseTo(365.25, 6);
    expect(reopened.run.tracks[0].trail.length).toBeGreaterThan(50);

    await reopened.step(5);
    await reopened.restart();
    expect(reopened.run.frame.time).toBe(600);
    expect(eccentricity(reopened).value).toBe(0.3);
    await eccentricity(reopened).set(0.5);
    expect([...(await stateOf(reopened))[0].positions].slice(3, 4)).toEqual([
      expect.closeTo(-1.5, 12),
    ]);
  });

  test('is still the first method’s save to the library, and fits the schema', async () => {
    const { saved } = await savedOnDay600();
    const sim = simulate(saved);
    sim.step(7);
    expect(sim.positions()).toEqual(straight('euler', 67).positions);
    expect(sim.save().resume.figure).toBeUndefined();
    expect(new Ajv({ strictTypes: false }).validate(schema, saved)).toBe(true);
  });

  test('keeps its numbers, and its true orbit, where a replay would give others', async () => {
    const { figure, saved } = await savedOnDay600();
    // As if a later release stepped differently.
    saved.resume.figure.start.bodies[1].orbit.meanAnomaly += 1e-9;
    const reopened = await figureOf(saved);
    expect(await stateOf(reopened)).toEqual(await stateOf(figure));
    expect(largestDifference(reopened.run.frame.exact[1], figure.run.frame.exact[1])).toBeLessThan(
      1e-9,
    );
    await reopened.seekTime(0);
    expect(reopened.run.frame.time).toBe(600);
  });

  test('takes a change to its Δt at that moment, under every method', async () => {
    const { saved } = await savedOnDay600();
    const reopened = await figureOf({ ...saved, dt: 5 });
    await reopened.step(4);
    const expected = KEPLER.view.methods.map((method) => {
      const sim = simulate(KEPLER, { method });
      sim.step(60);
      return straight(method, 4, { ...sim.save(), dt: 5 });
    });
    expect(await stateOf(reopened)).toMatchObject(expected);
  });

  test('starts a method that it lacks, or all after a change to its bodies, from its first', async () => {
    const { saved } = await savedOnDay600();
    const { positions } = straight('euler', 60);
    const more = await figureOf(saved, { methods: ['rk4', 'heun'] });
    expect(await stateOf(more)).toMatchObject([straight('rk4', 60), { time: 600, positions }]);
    expect(more.run.frame.exact).toBeUndefined();

    saved.bodies[1].mass = 0.001;
    const changed = await figureOf(saved);
    for (const lane of await stateOf(changed)) expect(lane).toMatchObject({ time: 600, positions });
    expect(changed.run.tracks[0].latest.roster.masses[1]).toBe(0.001);
  });

  test('survives an editor that sorts its keys', async () => {
    const { figure, saved } = await savedOnDay600();
    const bodies = saved.bodies.map((body) => Object.fromEntries(Object.entries(body).reverse()));
    expect(await stateOf(await figureOf({ ...saved, bodies }))).toEqual(await stateOf(figure));
  });

  test('holds all three runs of “Physics or numerics?”, and the comparison behind them', async () => {
    const choices = { refinement: { method: 'heun' } };
    const { figure, saved } = await savedOnDay600({
      panels: ['refinement'],
      methods: undefined,
      choices,
    });
    const reopened = await figureOf(saved);
    expect(await stateOf(reopened)).toEqual(await stateOf(figure));
    await reopened.setView({ panels: ['motion'] });
    expect(await stateOf(reopened)).toMatchObject([straight('verlet', 60)]);
  });

  test('opens or is refused with a reason, whatever is damaged in it', async () => {
    const { saved } = await savedOnDay600();
    const paths = (value) =>
      value && typeof value === 'object'
        ? Object.entries(value).flatMap(([key, member]) => [
            [key],
            ...paths(member).map((rest) => [key, ...rest]),
          ])
        : [];
    const values = fc.constantFrom(undefined, null, -1, 0, 0.5, 1e15, 1e300, 'x', [], {}, true);
    const damage = fc.asyncProperty(
      fc.constantFrom(...paths(saved.resume.figure)),
      values,
      async (path, value) => {
        const copy = structuredClone(saved);
        path.slice(0, -1).reduce((part, key) => part[key], copy.resume.figure)[path.at(-1)] = value;
        const outcome = await figureOf(throughJson(copy)).catch((error) => error);
        if (outcome instanceof Error) expect(outcome).toBeInstanceOf(LabError);
        else expect(outcome.run.tracks.length).toBeGreaterThan(0);
      },
    );
    await fc.assert(damage, { seed: 5, numRuns: 300 });
  });
});

test('a save of many bodies holds each method, and no second copy of their start', async () => {
  const rows = Array.from({ length: 1100 }, (_, i) => [0, 1 + i / 100, 0, 0, 0, 0.7, 0]);
  const figure = await figureOf(sceneOf([[1, 0, 0, 0, 0, 0, 0], ...rows]), {
    methods: ['euler', 'verlet'],
  });
  await figure.step(3);
  const saved = throughJson(await figure.save());
  expect(saved.resume.figure.start).toBeUndefined();
  const reopened = await figureOf(saved);
  for (const each of [figure, reopened]) await each.step(3);
  expect(await stateOf(reopened)).toEqual(await stateOf(figure));
});
