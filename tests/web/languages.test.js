import { describe, expect, test } from 'vitest';
import { locales } from '../../web/generated/locales';
import { presets } from '../../web/generated/presets';
import { sharedEngine } from '../../web/src/engine/module';
import { chooseLanguage, Words } from '../../web/src/ui/words';
import { englishPhrases } from './support/phrases.js';

const { systems, generators } = (await sharedEngine()).catalog;
const choices = [...systems, ...generators].flatMap(({ parameters }) =>
  parameters.flatMap((parameter) => parameter.choices),
);
const needed = [...englishPhrases(), ...choices];
const slots = (text) => [...new Set(text.match(/\{\d+\}/g))].sort();
const textsOf = ({ title, description, source, bodies = [], view }) =>
  [
    title,
    description,
    source,
    view.headline,
    ...bodies.map(({ name }) => name),
    ...(view.sliders ?? []).map(({ label }) => label),
  ].filter(Boolean);

test('a language is chosen by its tag or the start of it, and English is the last resort', () => {
  expect([['ja-JP'], ['fr', 'JA'], ['fr'], []].map(chooseLanguage)).toEqual([
    'ja',
    'ja',
    'en',
    'en',
  ]);
});

describe.each(Object.keys(locales))('%s', (language) => {
  test('translates every text of the source, with the same slots', async () => {
    const { default: table } = await locales[language]();
    expect(needed.filter((text) => !Object.hasOwn(table, text))).toEqual([]);
    expect(
      Object.keys(table).filter((text) => `${slots(text)}` !== `${slots(table[text])}`),
    ).toEqual([]);
  });

  test('translates every preset, and nothing that is not shown', async () => {
    const { default: table } = await locales[language]();
    const scenes = Object.values(presets);
    for (const scene of scenes) {
      const known = { ...table, ...scene.view.translations?.[language] };
      expect(textsOf(scene).filter((text) => !Object.hasOwn(known, text))).toEqual([]);
    }
    const shown = new Set([
      ...needed,
      ...scenes.flatMap((scene) => [...textsOf(scene), ...Object.values(scene.units ?? {})]),
    ]);
    expect(Object.keys(table).filter((text) => !shown.has(text))).toEqual([]);
  });

  test('words the engine’s own errors', async () => {
    const engine = await sharedEngine();
    const words = await Words.load(language);
    const refusal = await Promise.resolve()
      .then(() => engine.run({ version: 1, dt: 0, bodies: [] }))
      .catch((error) => error);
    expect(words.error(refusal)).toContain('dt');
    expect(words.error(refusal)).not.toBe(refusal.message);
  });
});
