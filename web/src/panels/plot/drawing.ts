import type { Look } from '../../ui/method-style';
import type { LegendEntry } from '../heading';
import type { Axis } from './axis';
import type { Samples } from './envelope';

/** NaN is a gap. */
export interface Line extends Samples {
  look: Look;
  /** The opacity with which a closed outline is filled. */
  fill?: number;
  /** In CSS pixels. */
  width?: number;
  /** A dot for each point: solid for true, and a ring for false. */
  dots?: boolean[];
  /** Its points are not joined, and each is a speck `width` across. */
  scattered?: boolean;
  opacity?: number;
}

/** A labelled rule across the plot, at one value of either axis. */
export interface Mark {
  x?: number;
  y?: number;
  label: string;
  /** Puts the label on the rule's left, where there is room. */
  before?: boolean;
  /** The lines that it is true of, if not all. Each gets a dot before the label. */
  looks?: Look[];
}

export interface Drawing {
  title: string;
  /** The label of `y` is set beside the title, where it can be read without turning the head. */
  x: Axis;
  y: Axis;
  lines: Line[];
  /** What the pointer and the keys read, where `lines` only outlines it. */
  values?: Line[];
  /** The lines turn back on themselves, so that one point is read at a time. */
  loops?: boolean;
  /** Sets each line's name beside it. */
  named?: boolean;
  marks?: Mark[];
  legend?: LegendEntry[];
  /** A few words, on the line of the x axis's label. */
  footnote?: string;
  note?: string;
}
