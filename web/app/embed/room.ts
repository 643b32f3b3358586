import type { Scene } from 'orbitlab/element';
import { panelsInSight } from '../../src/playback/plan';
import { h } from '../../src/ui/dom';

/** A figure's height in each of its layouts, and the width below which it is narrow, in pixels. */
export interface Room {
  wide: number;
  narrow: number;
  breakpoint: number;
}

/** As in the element's layout.css. */
const BREAKPOINT = 600;
const USUAL_WIDTHS = { wide: 680, narrow: 360 };

/** Asks an element, which knows its height at once and is gone before it can load. */
export function measureRoom(scene: Scene): Room {
  const sample = h('orbit-lab', { panels: panelsInSight(scene).join(' ') });
  sample.style.position = 'fixed';
  document.body.append(sample);
  const [wide, narrow] = [USUAL_WIDTHS.wide, USUAL_WIDTHS.narrow].map((width) => {
    sample.style.width = `${width}px`;
    return sample.offsetHeight;
  });
  sample.remove();
  return { wide, narrow, breakpoint: BREAKPOINT };
}
