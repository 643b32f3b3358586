import { expect, test, vi } from 'vitest';
import { presets } from '../../web/generated/presets';
import { lightEngine } from '../../web/src/engine/light-module';
import { sharedEngine } from '../../web/src/engine/module';

const [light, whole] = await Promise.all([lightEngine(), sharedEngine()]);

test.each(['euler', 'semi-implicit-euler', 'verlet', 'rk4'])(
  'the light module gives the whole one’s bits under %s',
  (method) => {
    for (const id of ['kepler', 'figure-eight', 'outer-solar-system']) {
      const { version, G, softening, dt, bodies } = presets[id];
      const [ofLight, ofWhole] = [light, whole].map((engine) => {
        const run = engine.run({ version, G, softening, dt, bodies, method });
        run.step(500);
        return [run.time, ...run.positions()];
      });
      expect(ofLight, id).toEqual(ofWhole);
    }
  },
);

test('a figure moves to the whole module for an edit, with its moment and its past', async () => {
  const lived = async (startsLight) => {
    vi.resetModules();
    const { engineFor, wholeEngine } = await import('../../web/src/engine/light');
    const { Figure } = await import('../../web/src/playback/figure');
    if (!startsLight) await wholeEngine();
    const isLight = async () => (await engineFor(presets.kepler)).catalog.systems.length === 0;
    const scene = { ...presets.kepler, view: { methods: ['verlet', 'rk4'] } };
    const figure = new Figure();
    await figure.load(scene);
    await figure.step(40);
    const before = await isLight();
    await figure.setSettings({ dt: 3 });
    await figure.step(40);
    const states = [await figure.run.state()];
    await figure.seek(20);
    states.push(await figure.run.state());
    const saved = await figure.save();
    figure.dispose();
    return { modules: [before, await isLight()], states, saved };
  };
  const [moved, stayed] = [await lived(true), await lived(false)];
  expect([moved.modules, stayed.modules]).toEqual([
    [true, false],
    [false, false],
  ]);
  expect([moved.states, moved.saved]).toEqual([stayed.states, stayed.saved]);
});
