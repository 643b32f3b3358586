import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LabError } from '../../web/src/engine/error';
import { engine, lab, observe, simulate, smallPreset } from './support/engine.js';

const schema = JSON.parse(
  readFileSync(new URL('../../web/generated/scene.schema.json', import.meta.url)),
);
const fitsSchema = new Ajv({ strictTypes: false }).compile(schema);

const sun = { name: 'Sun', mass: 1, position: [0, 0], velocity: [0, 0] };
const scene = (change) => ({ version: 1, dt: 0.01, bodies: [sun], ...change });
const second = (change) => scene({ bodies: [sun, { ...sun, position: [1, 0], ...change }] });
const orbiting = (orbit) => scene({ bodies: [sun, { mass: 0, orbit }] });
const system = (change) => scene({ bodies: undefined, system: { type: 'pendulum' }, ...change });
const generated = (change) => scene({ generator: { type: 'plummer', ...change } });
const slider = (change) =>
  scene({ view: { sliders: [{ id: 'a', label: 'A', path: 'G', min: 0, max: 1, ...change }] } });

const MALFORMED = [
  [[], 'scene must be an object'],
  [scene({ version: undefined }), 'version is missing'],
  [scene({ version: 2, future: 1, view: { future: 1 } }), 'version is 2, which is newer'],
  [scene({ version: '1' }), 'version must be a number'],
  [scene({ dt: undefined }), 'dt is missing'],
  [scene({ dt: 0 }), 'dt must not be 0'],
  [scene({ dt: Number.NaN }), 'dt must be a finite number'],
  [scene({ dt: null }), 'dt must be a number'],
  [scene({ sofening: 1 }), 'sofening is not a known key. Did you mean softening?'],
  [scene({ g: 1 }), 'Did you mean G?'],
  [scene({ wormholes: 1 }), 'wormholes is not a known key. Use one of: dt, method'],
  [scene({ softening: -1 }), 'softening must be at least 0, not -1'],
  [scene({ method: 'rk5' }), 'method cannot be "rk5". Use one of: euler'],
  [scene({ solver: 'tree' }), 'solver cannot be "tree"'],
  [scene({ collisions: true }), 'collisions must be text'],
  [scene({ openingAngle: 2 }), 'openingAngle must be from 0.1 to 1.2'],
  [scene({ bodies: undefined }), 'bodies is missing'],
  [scene({ bodies: {} }), 'bodies must be a list'],
  [scene({ bodies: [sun, null] }), 'bodies[1] must be an object'],
  [second({ mass: undefined }), 'bodies[1].mass is missing'],
  [second({ mass: '1' }), 'bodies[1].mass must be a number'],
  [second({ velocty: [0, 0] }), 'bodies[1].velocty is not a known key. Did you mean velocity?'],
  [second({ velocity: [0, Number.POSITIVE_INFINITY] }), 'bodies[1].velocity[1] must be a finite'],
  [second({ position: [1] }), 'bodies[1].position must be a list of two or three numbers'],
  [second({ radius: -1 }), 'bodies[1].radius must be at least 0'],
  [second({ color: 'red' }), 'bodies[1].color must be a colour'],
  [second({ name: 'x'.repeat(1001) }), 'bodies[1].name is longer than the limit'],
  [second({ orbit: { semiMajorAxis: 1 } }), 'bodies[1] must have either an orbit'],
  [orbiting({}), 'bodies[1].orbit.semiMajorAxis is missing'],
  [generated({ count: 1e12 }), 'generator.count brings the scene to 1000000000000 bodies'],
  [generated({ count: 30.5 }), 'generator.count must be a whole number'],
  [system({ softening: 1 }), 'softening is for bodies under gravity'],
  [system({ bodies: [] }), 'bodies is for bodies under gravity'],
  [system({ system: {} }), 'system.type is missing'],
  [scene({ title: 5 }), 'title must be text'],
  [scene({ epoch: 1e300 }), 'epoch must be from'],
  [scene({ units: { lenght: 'm' } }), 'units.lenght is not a known key. Did you mean length?'],
  [scene({ view: { speed: 0 } }), 'view.speed must be from'],
  [scene({ view: { methods: ['rk5'] } }), 'view.methods[0] cannot be "rk5"'],
  [scene({ view: { methods: ['rk4', 'rk4'] } }), 'view.methods lists an entry twice'],
  [scene({ view: { panels: Array(33).fill('motion') } }), 'view.panels must have from 0 to 32'],
  [scene({ view: { camera: { center: [0, 'a'] } } }), 'view.camera.center[1] must be a number'],
  [scene({ view: { translations: { ja: { Sun: 1 } } } }), 'view.translations.ja.Sun must be text'],
  [slider({ path: '__proto__.x' }), 'view.sliders[0].path must lead to a number'],
  [slider({ label: undefined }), 'view.sliders[0].label is missing'],
];

const cyclic = {};
cyclic.self = cyclic;

/** Faults that a schema cannot see. */
const UNSOUND = [
  [orbiting({ semiMajorAxis: 1, eccentricity: 1 }), 'bodies[1].orbit needs a positive'],
  [orbiting({ semiMajorAxis: 1, around: 'Moon' }), 'bodies[1].orbit.around must be the index'],
  [orbiting({ semiMajorAxis: 1, around: [0, 1] }), 'bodies[1].orbit.around[1] must be the index'],
  [scene({ bodies: [{ mass: 1, orbit: { semiMajorAxis: 1 } }] }), 'needs an earlier body'],
  [{ ...second({ mass: -1 }), collisions: 'merge' }, 'Sun (bodies[1]) has a negative mass'],
  [{ ...second({ mass: -1 }), solver: 'fmm' }, /negative/i],
  [generated({ sead: 1 }), 'generator.sead is not a known key. Did you mean seed?'],
  [generated({ count: 2e6 }), 'brings the scene to 2000001 bodies, and the limit is 2000000'],
  [scene({ bodies: Array(2e6 + 1) }), 'bodies brings the scene to 2000001 bodies'],
  [system({ system: { type: 'yo-yo' } }), 'system.type cannot be "yo-yo"'],
  [system({ method: 'wisdom-holman' }), /Wisdom.Holman/],
  [slider({ logarithmic: true }), 'view.sliders[0] is logarithmic'],
  [second({ position: [0, 2e100] }), 'cannot be computed for Sun (bodies[1])'],
  [{ ...second({}), softening: 2e100 }, 'past 1e100'],
  [scene({ resume: cyclic }), 'nested more than 32 levels'],
];

describe('a bad scene is refused by name, and a running one stays', () => {
  test.each([...MALFORMED, ...UNSOUND].map(([bad, message]) => [message, () => bad]))(
    '%s',
    (message, bad) => {
      const running = simulate('kepler');
      const before = observe(running);
      expect(() => engine.run(bad())).toThrow(message);
      expect(observe(running)).toEqual(before);
    },
  );
});

describe('the schema', () => {
  test('refuses malformed scenes', () => {
    expect(MALFORMED.filter(([bad]) => fitsSchema(bad))).toEqual([]);
  });

  test.each(lab.presets.map(({ id }) => id))('accepts %s, and a save of it', (id) => {
    for (const document of [lab.scene(id), simulate(smallPreset(id)).save()]) {
      fitsSchema(document);
      expect(fitsSchema.errors).toBeNull();
    }
  });

  test("lists the engine's keys", () => {
    const keysOf = (bad) => {
      try {
        engine.run(bad);
      } catch (error) {
        return error.values[1].split(', ').sort();
      }
    };
    const { body, orbit, view, camera } = schema.definitions;
    const stranger = { wormholes: 1 };
    for (const [part, bad] of [
      [schema, scene(stranger)],
      [body, second(stranger)],
      [orbit, orbiting(stranger)],
      [view, scene({ view: stranger })],
      [camera, scene({ view: { camera: stranger } })],
    ]) {
      expect(Object.keys(part.properties).sort()).toEqual(keysOf(bad));
    }
  });
});

test('any value at any key of a scene gives a clear error or a scene that fits the schema', () => {
  const paths = (value) =>
    typeof value === 'object'
      ? Object.entries(value).flatMap(([key, member]) => [
          [key],
          ...paths(member).map((rest) => [key, ...rest]),
        ])
      : [];
  const path = fc.constantFrom(...paths(lab.scene('kepler')));
  fc.assert(
    fc.property(path, fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.double()), (keys, value) => {
      const damaged = lab.scene('kepler');
      keys.slice(0, -1).reduce((part, key) => part[key], damaged)[keys.at(-1)] = value;
      try {
        engine.run(damaged).dispose();
      } catch (error) {
        expect(error).toBeInstanceOf(LabError);
        expect(error.kind).toBe('bad-input');
        return;
      }
      expect(fitsSchema(damaged)).toBe(true);
    }),
    { seed: 3, numRuns: 1500 },
  );
});

test('defaults are filled in, typed arrays are vectors, and -0 becomes 0', () => {
  const saved = simulate(scene({ bodies: [{ ...sun, position: Float64Array.of(-0, 2) }] })).save();
  expect(saved).toMatchObject({
    G: 1,
    softening: 0,
    method: 'verlet',
    solver: 'direct',
    precision: 'double',
    collisions: 'none',
    bodies: [{ position: [0, 2, 0] }],
  });
});
