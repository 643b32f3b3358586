import type { Triple } from '../../engine/types';
import type { Figure } from '../../playback/figure';
import type { Track } from '../../playback/track';
import type { Graph } from '../../session/graph';
import type { Box } from '../../ui/label-space';
import { extentOf } from '../plot/axis';
import type { Picture } from './picture';
import type { Stretch } from './projection';

export type Range = [low: number, high: number];

/** In CSS pixels: the room that the numbers and the buttons take. */
const INSET = { left: 52, right: 22, top: 34, bottom: 36 };
/** A method that strays may widen the picture by this share of the true motion's range, each way. */
const LEEWAY = 0.25;
/** Half the side of the box round a graph in three dimensions, in camera radii. */
const CUBE = 0.56;

const trueRanges = new WeakMap<Graph, Range[]>();

function rangesOf(track: Track, time: number): Range[] {
  const ranges = [0, 1, 2].map((): Range => [Infinity, -Infinity]);
  for (const { positions } of [...track.trail, track.at(time)]) {
    for (let i = 0; i < positions.length; i++) {
      const range = ranges[i % 3];
      if (positions[i] < range[0]) range[0] = Math.max(positions[i], -1e100);
      if (positions[i] > range[1]) range[1] = Math.min(positions[i], 1e100);
    }
  }
  return ranges;
}

/** What each axis must hold: the true motion, and after that the run that keeps closest. */
export function graphRanges({ run }: Figure): Range[] {
  const graph = run.opening.graph as Graph;
  const known =
    trueRanges.get(graph) ??
    [0, 1, 2].map((axis) => extentOf(graph.path.filter((_, i) => i % 3 === axis)));
  trueRanges.set(graph, known);
  const start = graph.time[0] ?? run.opening.clock.time;
  const elapsed = Math.abs(run.time - start);
  const pastTruth = !(elapsed <= Math.abs((graph.time.at(-1) ?? start) - start));
  const seen = run.tracks.map((track) => rangesOf(track, run.time));
  return known.map(([low, high], axis): Range => {
    if (graph.axes[axis] === 't') {
      const ends = [Math.max(0, elapsed - graph.span), Math.max(elapsed, graph.span)];
      return extentOf([ends.map((end) => start + Math.sign(run.frame.dt) * end)]);
    }
    const widened = seen.map((ranges) => extentOf([ranges[axis], [low, high]]));
    // A run that has blown up shows nothing of where the motion is.
    const [closest = [low, high]] = widened
      .filter((_, lane) => !run.tracks[lane].stopped || run.tracks[lane].endedAt !== undefined)
      .sort((a, b) => a[1] - a[0] - (b[1] - b[0]));
    const [from, to] = pastTruth || !(low <= high) ? closest : [low, high];
    const [lowest, highest] = extentOf(widened);
    const room = LEEWAY * (to - from);
    if (!(from <= to)) return [-1, 1];
    if (room > 1e-13 * Math.abs(to))
      return [Math.max(lowest, from - room), Math.min(highest, to + room)];
    const half = Math.abs(to) / 10 || 1;
    return [to - half, to + half];
  });
}

export function graphStretch(box: Box, { figure, bare }: Picture): Stretch {
  const { axes, toScale } = figure.run.opening.graph as Graph;
  const ranges = graphRanges(figure);
  const unit = Math.min(box.width, box.height) / 2;
  const inset = bare ? { left: 16, right: 16, top: 16, bottom: 16 } : INSET;
  const room = [box.width - inset.left - inset.right, box.height - inset.top - inset.bottom];
  const deep = axes.length === 3;
  const fits = axes.map(
    (_, axis) =>
      (deep ? 2 * CUBE : Math.max(20, room[axis]) / unit) / (ranges[axis][1] - ranges[axis][0]),
  );
  const factors = [0, 1, 2].map((axis) =>
    axis >= fits.length ? 0 : toScale ? Math.min(...fits) : fits[axis],
  );
  const shifts = deep ? [0, 0] : [inset.right - inset.left, inset.top - inset.bottom];
  const middle = ranges.map(
    ([low, high], axis) => (low + high) / 2 + (shifts[axis] / 2 / unit / factors[axis] || 0),
  );
  return { middle: middle as Triple, factors: factors as Triple };
}
