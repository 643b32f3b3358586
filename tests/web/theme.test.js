import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contrast, fromHex } from '../../web/src/ui/color';
import { inkOf, makeTheme } from '../../web/src/ui/theme';

test('contrast is WCAG’s', () => {
  expect(contrast(fromHex('#000000'), fromHex('#ffffff'))).toBeCloseTo(21, 10);
  // The lightest grey that passes on white.
  expect(contrast(fromHex('#767676'), fromHex('#ffffff'))).toBeCloseTo(4.54, 2);
});

test('whatever colours a writer gives, all text can be read', () => {
  const byte = fc.integer({ min: 0, max: 255 });
  const color = fc.tuple(byte, byte, byte, fc.constantFrom(1, 1, 0.5, 0));
  const names = ['background', 'sky', 'text', 'muted', 'accent'];
  const wishes = fc.record(Object.fromEntries(names.map((name) => [name, color])), {
    requiredKeys: [],
  });
  fc.assert(
    fc.property(fc.boolean(), wishes, (dark, given) => {
      const theme = makeTheme(dark, 'serif', given);
      for (const each of [theme, theme.onSky]) {
        const { text, muted, accent, warning, problem, background } = each;
        for (const ink of [text, muted, accent, warning, problem, inkOf('#e69f00', each)])
          expect(contrast(fromHex(ink), fromHex(background))).toBeGreaterThanOrEqual(4.5);
      }
      expect(theme.onSky.background).toBe(theme.sky);
    }),
    { seed: 1, numRuns: 500 },
  );
});
