import type { Figure } from '../playback/figure';
import type { Context, Part } from '../ui/context';

export interface Column {
  name: string;
  unit?: string;
  values: ArrayLike<number | string | null>;
}

export interface Panel extends Part {
  /** What it shows now, in a sentence or two, for those who cannot see it. */
  summary(): string;
  /** The numbers behind it, for export. */
  data?(): Column[];
}

/** `argument` is what follows the colon in a name such as `reading:separation`. */
export type MakePanel = (context: Context, argument: string) => Panel;

export interface PanelType {
  /** In English. */
  title: string | ((figure: Figure) => string);
  /** On its tab, if the title is too long for that. */
  tab?: string;
  /** The height that it needs, in plots. The default is 1. */
  room?: number;
  /** As tall as its text, where a plot takes a share of what is left. */
  fitsContent?: boolean;
  /** Whether it shows the same, whatever the run does. */
  still?: boolean;
  /** Whether the settings offer it for this scene. */
  suits?(figure: Figure): boolean;
  /** For a panel that takes an argument: those on offer, with their English titles. */
  variants?(figure: Figure): { argument: string; title: string }[];
  /** Before the first scene has opened, there is no figure to give. */
  load(figure?: Figure): Promise<MakePanel>;
}
