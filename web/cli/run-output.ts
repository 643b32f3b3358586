import type { Writable } from 'node:stream';
import type { Run } from '../src/engine/run';
import type { Scene } from '../src/engine/scene';
import { momentHeader, momentRows } from '../src/formats/csv';
import { momentOf } from '../src/formats/moment';

export type Status = 'complete' | 'interrupted' | 'stopped';

/** One output format, as pieces of text. */
export interface Writer {
  begin(): Iterable<string>;
  sample(run: Run): Iterable<string>;
  end(status: Status): Iterable<string>;
}

const OUTPUT_VERSION = 1;
const CHUNK_LENGTH = 65_536;

export function csvWriter(scene: Scene, formulas: string[], names: string[]): Writer {
  return {
    begin: () => [momentHeader(scene, names)],
    sample: (run) => momentRows(scene, momentOf(run, formulas)),
    end: () => [],
  };
}

/** One document, with a line for each sample. */
export function jsonWriter(scene: Scene, methods: string[], formulas: string[]): Writer {
  const { title, units, epoch, dt } = scene;
  const G = scene.system ? undefined : (scene.G ?? 1);
  const opened = (object: object, list: string) =>
    `${JSON.stringify(object).slice(0, -1)},"${list}":[`;
  let separator = '';
  return {
    begin: () => [
      opened({ version: OUTPUT_VERSION, title, units, epoch, G, dt, methods }, 'samples'),
    ],
    *sample(run) {
      const [method, names] = [run.method, run.names()];
      const [masses, positions, velocities] = [run.masses(), run.positions(), run.velocities()];
      const values = run
        .evaluate(formulas)
        .map((parts, i) => [formulas[i], parts.length > 1 ? [...parts] : parts[0]]);
      const quantities = values.length > 0 ? Object.fromEntries(values) : undefined;
      const ended = run.ended || undefined;
      yield `${separator}\n${opened({ method, time: run.time, ended, ...run.diagnostics(), quantities }, 'bodies')}`;
      separator = ',';
      for (const [i, id] of run.ids().entries()) {
        const [position, velocity] = [positions, velocities].map((all) => [
          ...all.subarray(3 * i, 3 * i + 3),
        ]);
        const body = { id, name: names[id], mass: masses[i], position, velocity };
        yield `${i > 0 ? ',' : ''}${JSON.stringify(body)}`;
      }
      yield ']}';
    },
    end: (status) => [`\n],"status":"${status}"}\n`],
  };
}

/** The reader has gone, as `head` does when it has seen enough. */
export class PipeClosed extends Error {}

/** Writes in chunks and waits for each, so that a slow reader slows the run and memory stays level. */
export class Output {
  private pending = '';

  constructor(private readonly stream: Writable) {
    // The same error reaches the callback of the write.
    stream.on('error', () => {});
  }

  async write(pieces: Iterable<string>): Promise<void> {
    for (const piece of pieces) {
      this.pending += piece;
      if (this.pending.length >= CHUNK_LENGTH) await this.flush();
    }
  }

  /** Writes a command's whole answer, and gives the exit code for success. */
  async print(text: string): Promise<number> {
    await this.write([`${text}\n`]);
    await this.flush();
    return 0;
  }

  async flush(): Promise<void> {
    const chunk = this.pending;
    if (!chunk) return;
    this.pending = '';
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((written) =>
      this.stream.write(chunk, written),
    );
    if (error?.code === 'EPIPE' || error?.code === 'ECONNRESET') throw new PipeClosed();
    if (error) throw new Error(`The output could not be written: ${error.message}`);
  }
}
