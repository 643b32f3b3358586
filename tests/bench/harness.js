import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const wallClock = () => performance.now();

function processorClock() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

async function timeOnce(contestant, clock) {
  if (contestant.measure) return contestant.measure();
  const { setup, run } = typeof contestant === 'function' ? { run: contestant } : contestant;
  const input = await setup?.();
  const start = clock();
  await run(input);
  return clock() - start;
}

const digits = (value) =>
  Number(value.toPrecision(3)).toLocaleString('en', { maximumSignificantDigits: 3 });

/** A function that runs a Python file with JSON on standard input and output. */
const runner =
  (python) =>
  (script, input = {}) =>
    JSON.parse(
      execFileSync(python, [script instanceof URL ? fileURLToPath(script) : script], {
        input: JSON.stringify(input),
        stdio: ['pipe', 'pipe', 'inherit'],
        maxBuffer: Number.POSITIVE_INFINITY,
      }),
    );

/** What a benchmark file receives. */
export class Bench {
  /** @type {string[][]} */
  rows = [];

  /** `rebound` and `scipy` are interpreters that have those packages, if their rows were asked for. */
  constructor({ rebound, scipy, plot = false } = {}) {
    /** Whether to redraw the plots in docs/. */
    this.plot = plot;
    this.rebound = rebound ? runner(rebound) : null;
    this.scipy = scipy ? runner(scipy) : null;
  }

  /**
   * The best time of each contestant, in milliseconds. They take turns, so that a change in the
   * machine's load falls on all alike, after untimed rounds in which WebAssembly and JavaScript
   * reach their optimising compilers.
   *
   * A contestant is a function; or `{ setup, run }`, where only `run(setup())` is timed; or
   * `{ measure }`, which times itself and returns milliseconds. `cpu` counts processor time, which
   * leaves out the time that other programs take.
   */
  async race(contestants, { rounds = 7, warmups = 3, cpu = false } = {}) {
    const best = {};
    for (let round = -warmups; round < rounds; round++) {
      for (const [name, contestant] of Object.entries(contestants)) {
        const time = await timeOnce(contestant, cpu ? processorClock : wallClock);
        if (round >= 0) best[name] = Math.min(time, best[name] ?? time);
      }
    }
    return best;
  }

  /** Adds a ratio to the table, with its target if it has one. */
  ratio(name, value, options = {}) {
    this.figure(name, value, '×', options);
  }

  /** Adds any other measurement. */
  figure(name, value, unit = '', { atLeast, atMost, detail = '' } = {}) {
    if (!Number.isFinite(value)) throw new Error(`"${name}" measured ${value}`);
    const show = (number) => `${digits(number)}${unit === '×' ? '' : ' '}${unit}`.trim();
    const targets = [];
    if (atLeast !== undefined) targets.push(`≥ ${show(atLeast)}`);
    if (atMost !== undefined) targets.push(`≤ ${show(atMost)}`);
    const verdict = value < atLeast || value > atMost ? 'missed' : 'met';
    this.rows.push([name, show(value), targets.join(', '), targets.length ? verdict : '', detail]);
  }

  /** The rows so far, as Markdown. */
  table() {
    const head = ['Benchmark', 'Measured', 'Target', 'Result', 'Detail'];
    const widths = head.map((_, i) =>
      Math.max(...[head, ...this.rows].map((row) => row[i].length)),
    );
    return [head, widths.map((width) => '-'.repeat(width)), ...this.rows]
      .map((row) => `| ${row.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`)
      .join('\n');
  }
}
