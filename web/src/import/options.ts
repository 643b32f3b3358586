import type { ImportSettings } from './draft';
import type { Report } from './report';
import { DELIMITERS } from './rows';
import { type Correction, FORMATS, type ImportOptions } from './types';
import { unitList } from './units';

const isText = (value: unknown) => typeof value === 'string';
const isSize = (value: unknown) => typeof value === 'number' && value >= 0 && value < Infinity;

const CHOICES = { format: FORMATS, delimiter: Object.keys(DELIMITERS), decimal: ['.', ','] };
const TESTS: Record<Exclude<Correction, keyof typeof CHOICES>, (value: unknown) => boolean> = {
  columns: (value) => isText(value) || (Array.isArray(value) && value.every(isText)),
  units: (value) =>
    isText(value) ||
    Object.entries(value ?? { none: 0 }).every(
      ([key, unit]) =>
        /^(?:length|time|mass|velocity)$/.test(key) && (isText(unit) || unit === undefined),
    ),
  G: isSize,
  softening: isSize,
  dt: (value) => Number.isFinite(value) && value !== 0,
  date: (value) => isText(value) || Number.isFinite(value),
  method: isText,
  encoding: isText,
};

export function checkOptions(options: ImportOptions, report: Report): ImportSettings {
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined || key === 'signal' || key === 'onProgress') continue;
    const option = key as Correction;
    if (Object.hasOwn(CHOICES, key)) {
      const choices: readonly string[] = CHOICES[key as keyof typeof CHOICES];
      if (choices.includes(value)) continue;
      throw report.ask(
        option,
        'The option "{0}" must be one of these: {1}',
        key,
        choices.join(' '),
      );
    }
    if (!Object.hasOwn(TESTS, key)) throw report.error('There is no option "{0}".', key);
    if (!TESTS[key as keyof typeof TESTS](value)) {
      const shown = typeof value === 'object' ? JSON.stringify(value) : String(value);
      throw report.ask(option, 'The option "{0}" cannot be {1}.', key, shown);
    }
  }
  const units = typeof options.units === 'string' ? unitList(options.units) : (options.units ?? {});
  if (!units)
    throw report.ask(
      'units',
      'The option "units" has an unknown unit: {0}.',
      String(options.units),
    );
  // A form gives an empty field for a unit that is not set.
  return {
    ...options,
    units: Object.fromEntries(Object.entries(units).filter(([, unit]) => unit)),
  };
}
