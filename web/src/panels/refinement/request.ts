import type { Figure } from '../../playback/figure';

/** For a figure whose reader has just asked "Physics or numerics?": how long it had run by then. */
export const askedAfter = new WeakMap<Figure, number>();
