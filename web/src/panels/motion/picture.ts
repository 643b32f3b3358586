import type { Figure } from '../../playback/figure';
import type { Moment, Track } from '../../playback/track';
import type { Box } from '../../ui/label-space';
import type { Look } from '../../ui/method-style';
import type { Theme } from '../../ui/theme';
import type { Words } from '../../ui/words';
import type { Projection } from './projection';

/** All that painting needs. It holds no element, so that an export paints the same way. */
export interface Picture {
  readonly figure: Figure;
  readonly theme: Theme;
  readonly words: Words;
  /** Sharpness matters more than speed, as in an export. */
  readonly still?: boolean;
  /** Without the scale bar, the clock and the markers, as a thumbnail. */
  readonly bare?: boolean;
  /** What buttons and text lie over, which labels keep clear of. */
  readonly covered?: readonly Box[];
}

/** One lane, placed in its tile for one frame. */
export interface Layer {
  lane: number;
  track: Track;
  moment: Moment;
  projection: Projection;
  /** Set in a comparison, where colour tells methods apart and not bodies. */
  look?: Look;
}

/** Up to this many bodies are followed one by one: with a marker on the edge, or by drawing back. */
export const FEW_BODIES = 3;

/** Above this many bodies, a lane is drawn as light in an image and not as shapes. */
const MAX_SHAPES = 150;

export function isCrowd({ moment }: Layer): boolean {
  return moment.roster.ids.length > MAX_SHAPES;
}
