import { setImmediate as nextTurn } from 'node:timers/promises';
import { methodIds } from '../src/engine/custom-methods';
import type { Engine } from '../src/engine/engine';
import { equationsIn } from '../src/engine/equations';
import { LabError } from '../src/engine/error';
import { engineWithThreads } from '../src/engine/node-threads';
import type { Run } from '../src/engine/run';
import type { Scene } from '../src/engine/scene';
import { quantityNames } from '../src/formats/moment';
import { methodsOf } from '../src/playback/plan';
import { tell, warn } from './messages';
import { openInputs, presetIds } from './run-input';
import { HELP, type RunOptions, readOptions } from './run-options';
import { csvWriter, jsonWriter, type Output, type Writer } from './run-output';
import { ProgressBar } from './run-progress';
import { Lane, sampleTimes } from './run-schedule';
import { TrustWatch } from './run-trust';

const PAUSE_EVERY_MILLISECONDS = 100;
/** As a shell reports them: 128 and the signal's number. */
const SIGNAL_CODES = { SIGINT: 130, SIGTERM: 143 };

function startRuns(scene: Scene, methods: string[], engine: Engine): Run[] {
  const first = engine.run({ ...scene, method: methods[0] });
  const { maxBodies } = engine.catalog;
  if (first.count * methods.length > maxBodies) {
    throw new Error(
      `${first.count} bodies under ${methods.length} methods pass the limit of ${maxBodies}, which counts every method's.`,
    );
  }
  return [first, ...methods.slice(1).map((method) => engine.run({ ...scene, method }))];
}

/** Writes every sample, and gives the exit code. */
async function stream(
  lanes: Lane[],
  writer: Writer,
  output: Output,
  options: RunOptions,
): Promise<number> {
  const bar = new ProgressBar(process.stderr.isTTY && !options.quiet ? process.stderr : undefined);
  let signalCode = 0;
  // Each handler runs once, so that a second Ctrl+C ends even a very long step.
  for (const [signal, code] of Object.entries(SIGNAL_CODES)) {
    process.once(signal, () => {
      signalCode = code;
    });
  }
  const going = new Set(lanes);
  const writtenAt = new Map<Lane, number>();
  const write = async (lane: Lane, run: Run) => {
    if (process.stdout.isTTY) bar.clear();
    if (writtenAt.size === 0) await output.write(writer.begin());
    await output.write(writer.sample(run));
    writtenAt.set(lane, run.time);
    if (run !== lane.run) run.dispose();
  };
  /** The last state of a run that ends early, unless a sample has been written since. */
  const writeLast = async (lane: Lane) => {
    const written = writtenAt.get(lane);
    if (written === undefined || (lane.run.time - written) * lane.span > 0)
      await write(lane, lane.run);
  };
  let lastPause = performance.now();
  const pause = async () => {
    if (performance.now() - lastPause < PAUSE_EVERY_MILLISECONDS) return;
    await output.flush();
    // A bar would be drawn across a line of JSON, which ends only when the next begins.
    if (!process.stdout.isTTY || writtenAt.size === 0 || options.format === 'csv') {
      bar.show(
        lanes.reduce((sum, lane) => sum + (going.has(lane) ? lane.fraction : 1), 0) / lanes.length,
      );
    }
    await nextTurn();
    lastPause = performance.now();
  };

  const causes: string[] = [];
  const reach = async (lane: Lane, elapsed: number) => {
    try {
      for (const _ of lane.approach(elapsed)) {
        await pause();
        if (signalCode) return;
      }
      const run = lane.at(elapsed);
      // An event that says stop makes this sample the last.
      if (run.ended) going.delete(lane);
      await write(lane, run);
      await pause();
    } catch (error) {
      if (!(error instanceof LabError)) throw error;
      causes.push(lanes.length > 1 ? `${lane.run.method}: ${error.message}` : error.message);
      going.delete(lane);
      await writeLast(lane);
    }
  };

  try {
    for (const elapsed of sampleTimes(lanes[0].span, options.every)) {
      for (const lane of going) if (!signalCode) await reach(lane, elapsed);
      if (signalCode || going.size === 0) break;
    }
    if (signalCode) for (const lane of going) await writeLast(lane);
    await output.write(
      writer.end(signalCode ? 'interrupted' : causes.length > 0 ? 'stopped' : 'complete'),
    );
  } finally {
    bar.clear();
  }
  await output.flush();
  // An interrupted run ends at once, without the cost of another look.
  if (!signalCode)
    for (const lane of lanes) if (going.has(lane) || lane.run.ended) lane.trust.look();
  if (!options.quiet) warn(lanes.flatMap(({ trust }) => trust.warningsAtEnd()));
  if (causes.length > 0) tell(causes.join(' '));
  return signalCode || Math.min(1, causes.length);
}

/** `orbitlab run`. It gives the exit code. */
export async function runCommand(args: string[], output: Output): Promise<number> {
  const options = readOptions(args);
  if (options.help) return output.print(HELP);
  const engine = await engineWithThreads(options.threads);
  if (options.list) {
    // The list is also asked for after a name that was not found.
    const named = await openInputs(options).catch(() => undefined);
    const methods = methodIds(named?.scene ?? {}, engine.catalog);
    return output.print(
      `Presets:\n  ${presetIds().join('\n  ')}\nMethods:\n  ${methods.join('\n  ')}`,
    );
  }
  const { scene: opened, warnings, preview } = await openInputs(options);
  const scene: Scene = { ...opened, ...options.overrides };
  if (options.preview)
    return output.print(JSON.stringify({ ...preview, dt: scene.dt, warnings }, null, 2));

  const methods =
    options.methods.length > 0 ? options.methods : [...methodsOf({ ...scene, view: undefined })];
  const lanes = startRuns(scene, methods, engine).map(
    (run) => new Lane(run, options.end, new TrustWatch(run, engine.catalog.trustedEnergyError)),
  );
  if (!options.quiet) warn([...warnings, ...lanes.flatMap(({ trust }) => trust.warningsAtStart())]);
  const text = equationsIn(scene);
  const own =
    text === undefined ? [] : engine.listing(text).quantities.map(({ formula }) => formula);
  const formulas = [...new Set([...own, ...options.quantities])];
  // This also refuses a bad formula before anything is written.
  const names = quantityNames(lanes[0].run, formulas);
  const writer =
    options.format === 'csv'
      ? csvWriter(scene, formulas, names)
      : jsonWriter(scene, methods, formulas);
  return stream(lanes, writer, output, options);
}
