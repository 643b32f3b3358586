import type { Figure } from '../../playback/figure';
import { usualSpan } from '../../playback/plan';

/** When the run outlasts a plot, its span doubles, up to this many times its first length. */
const MOST_GROWTH = 16;

/** The simulated time that a study of the whole run covers. */
export function spanOf(figure: Figure): number {
  return figure.view.duration ?? usualSpan(figure.document.opened);
}

/**
 * The opening Δt, the way that the run now goes. A search over steps hangs from it, so that its
 * result outlives a change of Δt.
 */
export function openingStep({ document, scene }: Figure): number {
  return Math.sign(scene.dt) * Math.abs(document.opened.dt);
}

/** The span, doubled until it holds the present moment. */
export function grownSpan(figure: Figure, span = spanOf(figure), most = MOST_GROWTH): number {
  const { tick, dt } = figure.run.frame;
  const doublings = Math.ceil(Math.log2(Math.max(1, (tick * Math.abs(dt)) / span)));
  return span * Math.min(2 ** doublings, most);
}

/** One period, or a stretch of a motion that has none, short enough that chaos has not set in. */
export function shortSpanOf(figure: Figure): number {
  const { period } = figure.run.description;
  const span = spanOf(figure);
  return period > 0 && period < 10 * span ? period : span / 10;
}
