import type { Engine } from '../engine/engine';
import type { Run } from '../engine/run';
import type { Scene } from '../engine/scene';
import type { Listing, Trace } from '../engine/types';

const SAMPLES = 2000;
/** In about ns. A costlier true path ends early. */
const OUTLINE_WORK = 3e7;
/** An outline covers at most this many of the scene's steps. */
const MOST_STEPS = 1e7;

/** The picture of typed equations, whose axes are formulas. */
export interface Graph {
  listing: Listing;
  axes: readonly string[];
  /** The axes are lengths in one space. */
  toScale: boolean;
  /** Three formulas for each point that moves. */
  drawn: string[];
  /** The true motion from the start: its times, and a column for each of `drawn`. */
  time: Float64Array;
  path: Float64Array[];
  /** The time that it was to cover. */
  span: number;
  /** Half the range of the variable that moves furthest in it. */
  size: number;
}

export function drawnBy(
  { picture }: Listing,
  { view }: Scene,
): Pick<Graph, 'axes' | 'toScale' | 'drawn'> {
  const { axes = picture.axes } = view ?? {};
  const usual = String(axes) === String(picture.axes);
  const points = usual ? picture.points : [axes];
  return {
    axes,
    toScale: picture.toScale && axes.every((axis) => picture.axes.includes(axis)),
    drawn: points.flatMap(([x, y, z = '0']) => [x, y, z]),
  };
}

const spreadOf = (column: Float64Array): number => Math.max(...column) - Math.min(...column);

/** Whether many of its samples are far from the one before, beside its range. */
function isJagged(column: Float64Array): boolean {
  const far = spreadOf(column) / 5;
  const leaps = column.filter((value, i) => Math.abs(value - column[i - 1]) > far);
  return far > 1e-9 * Math.abs(column[0]) && leaps.length > SAMPLES / 20;
}

function trueTrace(engine: Engine, run: Run, formulas: string[], duration: number): Trace {
  // The reference goes by the scene's step only to space its outputs.
  const interval = Math.max(Math.min(Math.abs(run.dt), duration / SAMPLES), duration / MOST_STEPS);
  const study = engine.study('trace', run, {
    formulas,
    method: 'rk4',
    dt: Math.sign(run.dt) * interval,
    duration,
    samples: SAMPLES,
    truth: true,
    work: OUTLINE_WORK,
  });
  try {
    study.advance(Number.POSITIVE_INFINITY);
    return study.result();
  } finally {
    study.dispose();
  }
}

/** Samples of the true motion that are close enough together to be joined by lines. */
function outlineOf(
  trace: (duration: number) => Trace,
  span: number,
): Pick<Trace, 'time' | 'values'> {
  let whole = trace(span);
  // Of very many swings, it has the first ones.
  for (let part = 4; part <= 64 && whole.values.some(isJagged); part *= 4)
    whole = trace(span / part);
  if (whole.reference !== 'radau-iia' || whole.time.length < 2) return whole;
  // A stiff motion often has its widest swing before the second sample.
  const early = trace(Math.abs(whole.time[1] - whole.time[0]));
  const joined = (first: Float64Array, rest: Float64Array): Float64Array =>
    Float64Array.of(...first, ...rest.subarray(2));
  return {
    time: joined(early.time, whole.time),
    values: whole.values.map((column, i) => joined(early.values[i], column)),
  };
}

export function graphOf(
  engine: Engine,
  run: Run,
  listing: Listing,
  scene: Scene,
  span: number,
): Graph {
  const picture = drawnBy(listing, scene);
  const variables = listing.quantities
    .slice(0, listing.stateSize)
    .flatMap(({ formula }) => (formula.includes("'") ? [] : formula));
  const formulas = [...picture.drawn, ...variables];
  const { time, values } = outlineOf(
    (duration) => trueTrace(engine, run, formulas, duration),
    span,
  );
  const ranges = values.splice(picture.drawn.length).map(spreadOf);
  return { ...picture, listing, time, path: values, span, size: Math.max(...ranges) / 2 || 1 };
}
