import type { Panel } from '../panels/panel';
import type { Figure } from '../playback/figure';
import type { Context, Part } from '../ui/context';
import type { IconName } from '../ui/icons';

export interface ToolContext extends Context {
  /** The panels on show. */
  panels(): { name: string; title: string; panel: Panel }[];
}

export interface ToolType {
  /** Its name in `controls`. */
  id: string;
  /** In English. */
  title: string;
  icon: IconName;
  suits?(figure: Figure): boolean;
  /** Whether it has a button while it is closed. It is then opened from elsewhere too. */
  hasButton?(figure: Figure): boolean;
  load(): Promise<(context: ToolContext) => Part>;
}
