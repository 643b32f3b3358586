import { load } from 'orbitlab';
import { readRun } from 'orbitlab/import';
import { LOOPS, longTable, momentsOf } from '../web/loops/loops.js';

const ROWS = [10_000, 100_000];
/** Ten times the rows: 10 is linear, and 100 would be quadratic. */
const LINEAR = 15;
const BINARY = {
  G: 1,
  bodies: [
    { m: 1, x: [-0.2, 0], v: [0, -0.2] },
    { m: 0.25, x: [0.8, 0], v: [0, 0.8] },
  ],
};
const CASES = [
  ['verlet', 17],
  ['verlet', 6],
  ['rk4', 6],
  ['moved-in-force-loop', 17],
];

export default async (bench) => {
  const lab = await load();
  for (const [loop, digits] of CASES) {
    const times = [];
    for (const rows of ROWS) {
      const moments = momentsOf(LOOPS[loop], BINARY, { dt: 0.01, steps: rows / 2 - 1 });
      const files = [{ name: loop, data: Buffer.from(longTable(moments, digits)) }];
      const { run } = await readRun(files);
      const { methods, faults } = await lab.examine(run);
      if (![...methods, ...faults].includes(loop)) throw new Error(`${loop} was not recognised.`);
      const ms = await bench.race(
        { read: () => readRun(files), examine: () => lab.examine(run) },
        { rounds: 5, warmups: 2 },
      );
      bench.ratio(
        `Examining against reading: ${loop}, ${digits} digits, ${rows} rows`,
        ms.examine / ms.read,
        {
          atMost: 3,
          detail: `${ms.examine.toFixed(0)} ms and ${ms.read.toFixed(0)} ms`,
        },
      );
      times.push(ms.examine);
    }
    bench.ratio(
      `Examining 100,000 rows against 10,000: ${loop}, ${digits} digits`,
      times[1] / times[0],
      { atMost: LINEAR },
    );
  }
};
