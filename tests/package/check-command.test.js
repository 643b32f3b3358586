import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fromRoot } from '../../web/build/paths.ts';
import { LOOPS, longTable, momentsOf, TRIPLE } from '../web/loops/loops.js';

const STALE = longTable(momentsOf(LOOPS['stale-force'], TRIPLE), 6);

const check = (args, input) =>
  spawnSync(process.execPath, [fromRoot('dist/cli.js'), 'check', ...args], {
    input,
    encoding: 'utf8',
  });

test('it says what the program is, the evidence and the fix', () => {
  const { status, stdout, stderr } = check(['-'], STALE);
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/^This is Verlet, but a force is used after/);
  expect(stdout).toContain('all 150 steps to the digits printed');
  expect(stdout).toContain('Find the force again after moving');
});

test('--scene takes a file of equations, and JSON has the ids', () => {
  const folder = mkdtempSync(join(tmpdir(), 'orbitlab-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'growth.txt'), "y' = y*(1 - y)\ny(0) = 0.5\n");
  let table = 't y\n';
  for (let step = 0, y = 0.01; step < 40; step++, y += 0.25 * y * (1 - y))
    table += `${step / 4} ${y}\n`;
  const { stdout } = check(['-', '--scene', join(folder, 'growth.txt'), '--format', 'json'], table);
  expect(JSON.parse(stdout)).toMatchObject({
    methods: ['euler'],
    faults: [],
    dt: 0.25,
    G: null,
    warnings: [],
  });
});

test.each([
  [[], '', 'Name one file.'],
  [['missing.csv'], '', 'missing.csv: There is no such file.'],
  [['-', '--format', 'csv'], STALE, '--format must be text or json'],
  [['-', '--scene', 'keplr'], STALE, 'keplr: There is no such file or preset.'],
  [['-'], STALE.replace(/\n(0\.02\d*,B),/, '\n$1,x'), 'standard input, line 6: m must be'],
  [['-'], '1 5 2\n2 4 9\n', 'option --columns'],
])('%j is refused in one line (%#)', (args, input, cause) => {
  const { status, stdout, stderr } = check(args, input);
  expect([status, stdout, stderr.split('\n').length]).toEqual([1, '', 2]);
  expect(stderr).toContain(cause);
});
