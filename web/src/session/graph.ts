import type { Engine } from '../engine/engine';
import type { Run } from '../engine/run';
import type { Scene } from '../engine/scene';
import type { Listing } from '../engine/types';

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
  // The reference goes by the scene's step only to space its outputs.
  const dt =
    Math.sign(run.dt) * Math.max(Math.min(Math.abs(run.dt), span / SAMPLES), span / MOST_STEPS);
  const study = engine.study('trace', run, {
    formulas: [...picture.drawn, ...variables],
    method: 'rk4',
    dt,
    duration: span,
    samples: SAMPLES,
    truth: true,
    work: OUTLINE_WORK,
  });
  try {
    study.advance(Number.POSITIVE_INFINITY);
    const { time, values } = study.result();
    const ranges = values
      .splice(picture.drawn.length)
      .map((column) => Math.max(...column) - Math.min(...column));
    return { ...picture, listing, time, path: values, span, size: Math.max(...ranges) / 2 || 1 };
  } finally {
    study.dispose();
  }
}
