import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fromRoot } from '../../web/build/paths.ts';
import { findProgram } from '../browser/support/find.js';
import { LOOPS, longTable, momentsOf, TRIPLE } from './loops/loops.js';
import { diagnose } from './support/examine.js';

const METHODS = ['euler', 'semi-implicit-euler', 'verlet', 'rk4'];
/** The method that each fault's loop has, in JavaScript, Python and C++. */
const FAULTS = {
  'moved-in-force-loop': ['semi-implicit-euler', 'euler', 'verlet'],
  'others-frozen': ['rk4', 'rk4', 'rk4'],
  'stale-force': ['verlet', 'semi-implicit-euler', 'verlet'],
  'force-not-cleared': ['semi-implicit-euler', 'euler', 'verlet'],
  'own-mass': ['semi-implicit-euler', 'rk4', 'semi-implicit-euler'],
  'wrong-power': ['verlet', 'semi-implicit-euler', 'semi-implicit-euler'],
  'missing-dt': ['semi-implicit-euler', 'verlet', 'semi-implicit-euler'],
  'damping-per-step': ['verlet', 'semi-implicit-euler', 'rk4'],
  'single-precision': ['semi-implicit-euler', 'euler', 'verlet'],
  'varying-dt': ['verlet', 'semi-implicit-euler', 'euler'],
};

function printedBy(command, ...args) {
  const tables = new Map();
  return (name, digits) => {
    if (!tables.has(digits)) {
      const output = execFileSync(command(), [...args, String(digits)], { encoding: 'utf8' });
      tables.set(digits, output.split(/^== /m));
    }
    return tables
      .get(digits)
      .find((table) => table.startsWith(`${name}\n`))
      .slice(name.length + 1);
  };
}

let program;
function compiled() {
  if (program) return program;
  mkdirSync(fromRoot('build'), { recursive: true });
  execFileSync(findProgram('cpp'), [
    '-std=c++20',
    fromRoot('tests/cpp/tools/loops.cpp'),
    '-o',
    fromRoot('build/loops'),
  ]);
  program = fromRoot('build/loops');
  return program;
}

const LANGUAGES = [
  [
    'JavaScript',
    { G: 1.5, dt: 0.02 },
    (name, digits) => longTable(momentsOf(LOOPS[name], TRIPLE), digits),
  ],
  [
    'Python',
    { G: 39.478, dt: 0.004 },
    printedBy(() => findProgram('python'), fromRoot('tests/web/loops/loops.py')),
  ],
  ['C++', { G: 6.674e-11, dt: 10800 }, printedBy(compiled)],
];

describe.each(LANGUAGES)('a program in %s', (language, { G, dt }, print) => {
  const column = LANGUAGES.findIndex(([name]) => name === language);

  describe.each([17, 6])('that prints %i digits', (digits) => {
    test.each(METHODS)('is found to be %s, with its G and its step', async (method) => {
      const found = await diagnose(print(method, digits));
      expect(found).toMatchObject({ faults: [], softening: 0 });
      // Six digits cannot tell one accurate method from another.
      if (digits === 17 || method !== 'rk4') expect(found.methods).toEqual([method]);
      expect(found.methods.filter((id) => METHODS.includes(id))).toEqual([method]);
      expect(found.G / G).toBeCloseTo(1, digits === 17 ? 10 : 5);
      expect(found.dt / dt).toBeCloseTo(1, digits === 17 ? 10 : 5);
      expect(found.evidence[0]).toBe(
        `That reproduces all 150 steps to ${digits === 17 ? 'round-off' : 'the digits printed'}.`,
      );
    });

    test.each(Object.keys(FAULTS))('is found to have the fault %s', async (fault) => {
      const found = await diagnose(print(fault, digits));
      expect(found.faults).toEqual([fault]);
      expect(found.methods).toContain(FAULTS[fault][column]);
      expect(found.advice).not.toEqual([]);
    });
  });
});

describe.each([17, 6])('two faults together, at %i digits', (digits) => {
  test.each([
    ['moved and frozen', 'rk4', ['moved-in-force-loop', 'others-frozen']],
    ['moved and wrong power', 'semi-implicit-euler', ['moved-in-force-loop', 'wrong-power']],
    ['stale and damped', 'verlet', ['stale-force', 'damping-per-step']],
    ['lagging and varying', 'semi-implicit-euler', ['stale-force', 'varying-dt']],
  ])('%s', async (name, method, faults) => {
    const found = await diagnose(longTable(momentsOf(LOOPS[name], TRIPLE), digits));
    expect(found).toMatchObject({ methods: [method], faults });
  });
});
