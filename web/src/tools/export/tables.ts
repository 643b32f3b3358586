import { breathe } from '../../engine/breathe';
import { columnsCsv, momentHeader, momentRows } from '../../formats/csv';
import { accountColumns } from '../../panels/accounts';
import type { Column } from '../../panels/panel';
import type { Figure } from '../../playback/figure';
import type { Measures } from '../../session/frame';
import { laneDt } from '../../session/lanes';
import type { Context } from '../../ui/context';
import { forked } from './forked';
import type { Job } from './progress';

/** A spreadsheet holds a little over a million rows. */
const MAX_ROWS = 500_000;
const MAX_INTERVALS = 2000;
const MAX_ENERGY_INTERVALS = 1200;
/** A run of more pair forces than this, which is some seconds' work, is not replayed for its energy. */
const MOST_REPLAYED_WORK = 1e9;

export function plotTable(columns: Column[]): string {
  return columnsCsv(columns.map(({ name, ...rest }) => ({ label: name, ...rest })));
}

function headerOf({ scene, run }: Figure): string {
  return momentHeader(
    scene,
    run.opening.graph?.listing.quantities.map(({ formula }) => formula),
  );
}

/** One row for each body of each method, with the settings that are in force. */
async function presentRows({ run, scene }: Figure): Promise<Blob> {
  const { dt } = run.frame;
  const rows = (await run.moments()).flatMap((moment, i) => [
    ...momentRows({ ...scene, dt: laneDt(run.tracks[i].lane, dt) }, moment),
  ]);
  return new Blob(rows);
}

/** Takes a copy of a run from where it is to `last`, and stops at most `intervals` + 1 times. */
async function* replay(
  copy: Figure,
  last: number,
  intervals: number,
  job: Job,
): AsyncGenerator<void> {
  const first = copy.run.frame.tick;
  const stride = Math.ceil((last - first) / intervals);
  for (let tick = first; ; tick = Math.min(last, tick + stride)) {
    await copy.seek(tick);
    yield;
    if (tick >= last) return;
    job.onProgress((tick - first) / (last - first));
    await breathe();
    job.signal.throwIfAborted();
  }
}

export async function bodiesTable(figure: Figure): Promise<BlobPart[]> {
  return [headerOf(figure), await presentRows(figure)];
}

/** From the start of the timeline to the present: every step of a short run, and else every nth. */
export async function trajectoriesTable(figure: Figure, job: Job): Promise<BlobPart[]> {
  const { run } = figure;
  const last = run.target;
  const copy = await figure.fork(0, { trail: 0 }, job.signal);
  const rows = Math.max(
    ...[run, copy.run].map(({ tracks }) =>
      tracks.reduce((sum, track) => sum + track.latest.roster.ids.length, 0),
    ),
  );
  const intervals = Math.max(1, Math.min(MAX_INTERVALS, Math.floor(MAX_ROWS / rows) - 1));
  const pieces: BlobPart[] = [headerOf(copy)];
  for await (const _ of replay(copy, last, intervals, job)) pieces.push(await presentRows(copy));
  return pieces;
}

/** At even steps of a replay. A heavy run gives the moments at which it was measured as it played. */
export async function energyTable(context: Context, job: Job): Promise<string> {
  const { target, weight, opening, tracks } = context.figure.run;
  if ((target - opening.firstTick) * weight.work > MOST_REPLAYED_WORK) {
    return plotTable(accountColumns(context));
  }
  const copy = await forked(context, 0, { trail: 0 }, job.signal);
  const byLane = tracks.map((): Measures[] => []);
  for await (const _ of replay(copy.figure, target, MAX_ENERGY_INTERVALS, job)) {
    for (const [i, { measures }] of copy.figure.run.tracks.entries())
      byLane[i].push(measures as Measures);
  }
  return plotTable(accountColumns(copy, byLane));
}
