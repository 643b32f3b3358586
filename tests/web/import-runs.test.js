import { inspect } from 'node:util';
import { readRun } from 'orbitlab/import';
import { describe, expect, test } from 'vitest';
import { LOOPS, longTable, momentsOf, TRIPLE } from './loops/loops.js';
import { diagnose, runOf } from './support/examine.js';

const MOMENTS = momentsOf(
  LOOPS.verlet,
  { ...TRIPLE, bodies: TRIPLE.bodies.slice(0, 2) },
  { steps: 30 },
);
const CLEAN = longTable(MOMENTS, 17);
const numbersOf = ({ x, v }) => [...x, ...v];
const read = (data, options) => readRun([{ name: 'out.csv', data }], options);
const lines = (...rows) => `${rows.flat().join('\n')}\n`;
const long = (row) =>
  MOMENTS.flatMap((moment) => moment.bodies.map((body, i) => row(moment, body, i)));
const wide = (header) =>
  lines(
    header,
    MOMENTS.map(({ t, bodies }) => [t, ...bodies.flatMap(numbersOf)].join()),
  );
const withLine = (number, change) =>
  CLEAN.split('\n')
    .flatMap((line, i) => (i + 1 === number ? change(line) : line))
    .join('\n');

/** Each body's x, y, vx and vy at each moment. */
function motionOf({ names, tracks }) {
  const valuesOf = (body, coordinate) =>
    tracks.find((track) => track.body === body && track.coordinate === coordinate)?.values ?? [];
  return MOMENTS.map((_, row) =>
    names.map((_, body) => [0, 1, 3, 4].map((coordinate) => valuesOf(body, coordinate)[row])),
  );
}

describe('the same motion is read from', () => {
  const headed = (name) =>
    `t,${['sun', 'earth'].flatMap((body, i) => ['x', 'y', 'vx', 'vy'].map((part) => name(part, body, i)))}`;
  test.each([
    ['a long table', CLEAN],
    ['one with a byte-order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
    ['semicolons and decimal commas', CLEAN.replaceAll(',', ';').replaceAll('.', ',')],
    ['an empty last column', CLEAN.replace('\n', ',note\n')],
    ['quoted cells', CLEAN.replace(/[^,\n]+/g, '"$&"')],
    [
      'a Markdown table',
      CLEAN.replaceAll(',', ' | ')
        .replace(/^.+$/gm, '| $& |')
        .replace('\n', '\n|---|---|---|---|---|---|---|\n'),
    ],
    ['aligned columns under a comment', `# my run, dt = 0.02\n# ${CLEAN.replaceAll(',', '   ')}`],
    [
      'settings above, and a remark below',
      `Simulation of 2 bodies\n1.5 0.02\n${CLEAN}Done in 3 ms\n`,
    ],
    [
      'pandas’ row numbers',
      lines(
        ',t,body,m,x,y,vx,vy',
        CLEAN.trim()
          .split('\n')
          .slice(1)
          .map((row, i) => `${i},${row}`),
      ),
    ],
    [
      'rows with no names',
      lines(
        'time x y vx vy',
        long(({ t }, body) => [t, ...numbersOf(body)].join(' ')),
      ),
    ],
    [
      'numbered bodies and steps',
      lines(
        'step,i,x,y,u,v',
        long(({ step }, body, i) => [step, i, ...numbersOf(body)].join()),
      ),
    ],
    [
      'one body after the other',
      lines(
        't,body,m,x,y,vx,vy',
        ['A', 'B'].flatMap((name) => CLEAN.split('\n').filter((row) => row.includes(`,${name},`))),
      ),
    ],
    ['x0', wide(headed((part, _, i) => part + i))],
    ['x[0]', wide(headed((part, _, i) => `${part}[${i}]`))],
    ['x_sun', wide(headed((part, body) => `${part}_${body}`))],
    [
      'sun.vel.x',
      wide(headed((part, body) => `${body}.${part.length > 1 ? 'vel' : 'pos'}.${part.at(-1)}`)),
    ],
    ['sunVx', wide(headed((part, body) => body + part[0].toUpperCase() + part.slice(1)))],
    ['r1x', wide(headed((part, _, i) => `${part.length > 1 ? 'v' : 'r'}${i + 1}${part.at(-1)}`))],
    ['headers that come again', wide(headed((part) => part))],
    ['no header', wide([])],
    [
      'NumPy’s arrays',
      lines(
        MOMENTS.map(
          ({ t, bodies }) =>
            `${t} ${bodies.map(({ x, v }) => `[ ${x.join(' ')}] [${v.join('  ')} ]`).join(' ')}`,
        ),
      ),
    ],
    [
      'labels',
      lines(
        long(
          ({ t }, { x, v }, i) => `${'AB'[i]}: t=${t} pos=(${x.join(', ')}) vel=(${v.join(', ')})`,
        ),
      ),
    ],
    [
      'a heading for each step',
      lines(
        MOMENTS.flatMap(({ step, bodies }) => [
          `Step ${step}:`,
          ...bodies.map(
            ({ x, v }, i) => `  ${'AB'[i]}: x=${x[0]}, y=${x[1]}, vx=${v[0]}, vy=${v[1]}`,
          ),
        ]),
      ),
    ],
    [
      'objects as Node logs them',
      lines(
        'G = 1.5, dt = 0.02',
        long(({ t }, { x, v }, id) => inspect({ t, id, x: x[0], y: x[1], vx: v[0], vy: v[1] })),
      ),
    ],
    [
      'JSON lines',
      lines(long(({ t }, { x, v }, id) => JSON.stringify({ t, id, position: x, velocity: v }))),
    ],
  ])('%s', async (_, data) => {
    expect(motionOf(await runOf(data))).toEqual(MOMENTS.map(({ bodies }) => bodies.map(numbersOf)));
  });
});

test('a wide table gives names and masses, though m_earth could be a unit', async () => {
  const rows = MOMENTS.map(({ t, bodies }) =>
    [t, ...bodies.flatMap(({ m, x }) => [m, ...x])].join(),
  );
  const run = await runOf(lines('t,m_sun,x_sun,y_sun,m_earth,x_earth,y_earth', rows));
  expect([run.names, [...run.masses.values]]).toEqual([
    ['sun', 'earth'],
    [2, 0.7],
  ]);
});

test('velocities in other units than the positions and the time are converted', async () => {
  const rows = long(({ t }, { m, x, v }, i) =>
    [t, i, m, ...x, ...v.map((speed) => (speed / 3.6).toPrecision(7))].join(),
  );
  const found = await diagnose(lines('t (h),id,m,x (km),y (km),vx (m/s),vy (m/s)', rows));
  expect(found).toMatchObject({ methods: ['verlet'], faults: [], dt: 0.02, G: 1.5 });
});

test.each([
  [(value) => value.toPrecision(6), { digits: 6 }],
  [(value) => value.toExponential(5), { digits: 6 }],
  [(value) => Number(value.toPrecision(6)).toFixed(12), { digits: 6 }],
  [(value) => value.toFixed(3), { decimals: 3 }],
])('the digits are counted from the numbers (%#)', async (print, expected) => {
  const run = await runOf(
    lines(
      't,x,y',
      MOMENTS.map(({ t, bodies }) => [t, ...bodies[1].x.map(print)].join()),
    ),
  );
  expect(run.tracks[1]).toMatchObject(expected);
});

test('a time with too few digits to change does not make more bodies', async () => {
  const run = await runOf(
    lines(
      't,x,y',
      MOMENTS.map(({ t, bodies }) => [t.toFixed(1), ...bodies[1].x].join()),
    ),
  );
  expect([run.names.length, run.tracks[0].values.length]).toEqual([1, 31]);
});

test.each([
  [
    'a word for a number',
    (line) => line.replace(/[^,]*$/, 'oops'),
    'line 20: vy must be a finite number, not "oops".',
  ],
  [
    'a cut row',
    (line) => line.split(',').slice(0, 5).join(),
    'line 20: The value of vx is missing.',
  ],
  ['a cell too many', (line) => `${line},1`, 'line 20: This row has 8 cells'],
  ['a missing row', () => [], 'line 20: No row gives "A" at this moment'],
  ['a row twice', (line) => [line, line], 'line 21: No row gives "B"'],
  ['one NaN', (line) => line.replace(/[^,]*$/, 'NaN'), 'line 20: A number here is not finite'],
])('%s is refused by its line', async (_, change, cause) => {
  await expect(read(withLine(20, change))).rejects.toThrow(`out.csv, ${cause}`);
});

test('a labelled row that lacks a value is refused by its line', async () => {
  const rows = MOMENTS.map(
    ({ t, bodies }, i) => `t=${t} x=${bodies[1].x[0]}${i === 9 ? '' : ' v=1'}`,
  );
  await expect(read(lines(rows))).rejects.toThrow('line 10: The value of v is missing.');
  const { warnings } = await read(lines(rows.with(9, 'segmentation fault')));
  expect(warnings).toEqual([expect.stringContaining('line 10: This line is not a row')]);
});

test('two columns with no header are a clock and a position', async () => {
  const { run, warnings } = await read(
    lines(MOMENTS.map(({ t, bodies }) => `${t} ${bodies[1].x[0]}`)),
  );
  expect([run.tracks[0].coordinate, warnings]).toEqual([
    0,
    [expect.stringContaining('read as t x.')],
  ]);
});

test('two runs in one file are refused where the second begins', async () => {
  await expect(read(CLEAN + CLEAN)).rejects.toThrow('line 65: Here t goes back');
});

test.each([
  [
    `${CLEAN}0.62,A,2,nan,-nan(ind),inf,1\n0.62,B,0.7,nan,nan,nan,nan\n`,
    'line 64: From here on the numbers are not finite',
  ],
  [`${CLEAN}0.62,A,2,1,1,1,1\n`, 'line 64: The last moment lacks "B"'],
])('a run that ends badly is read up to there (%#)', async (data, warning) => {
  const { run, warnings } = await read(data);
  expect(run).toEqual(await runOf(CLEAN));
  expect(warnings).toEqual([expect.stringContaining(warning)]);
});

test('where the numbers do not show what the columns are, it asks', async () => {
  const data = lines(MOMENTS.map(({ t, bodies }) => [t, ...bodies[1].x].join(' ')));
  await expect(read(data)).rejects.toMatchObject({ option: 'columns' });
  expect(
    (await runOf(data, { columns: 't,x,y' })).tracks.map(({ coordinate }) => coordinate),
  ).toEqual([0, 1]);
});

test.each([
  ['name,mass,x,y,vx,vy\nA,1,0,0,0,0\nB,1,1,0,0,1\n', 'No column was recognised as t.'],
  ['hello\nworld\n', 'This is not a table of numbers.'],
  [
    lines(
      't,id,x',
      Array.from({ length: 130 }, (_, i) => [i < 65 ? 0 : 1, `b${i % 65}`, i].join()),
    ),
    'At most 64 bodies',
  ],
])('what is no run is refused (%#)', async (data, cause) => {
  await expect(read(data)).rejects.toThrow(cause);
});
