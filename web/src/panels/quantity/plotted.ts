import type { PanelChoices } from '../../engine/scene';
import type { QuantityChoice } from '../../engine/types';
import type { Column } from '../panel';
import type { Axis } from '../plot/axis';
import type { Drawing } from '../plot/drawing';

/** In place of y, with `each` in x: how many bodies have each value. */
export const COUNT = 'count';

type Chosen = NonNullable<PanelChoices['plot']>;

/** The panel's choices, with nothing left to default. */
export type Plotted = Required<Chosen>;

/** What a way of plotting gives the panel. */
export interface Content
  extends Pick<Drawing, 'lines' | 'values' | 'loops' | 'named' | 'legend' | 'footnote' | 'note'> {
  x?: Partial<Axis>;
  y?: Partial<Axis>;
  summary: string;
  /** Given the names and units of x and y. */
  columns(x: Omit<Column, 'values'>, y: Omit<Column, 'values'>): Column[];
}

export function isOverBodies(formula: string): boolean {
  return /(?<![\p{L}\p{N}_"'])each(?![\p{L}\p{N}_])/u.test(formula);
}

export function withDefaults(chosen: Chosen = {}, choices: QuantityChoice[]): Plotted {
  const {
    x = 't',
    y = choices[1]?.formula ?? 't',
    logX = false,
    logY = false,
    section = '',
  } = chosen;
  return { x, y, logX, logY, section };
}

/** One axis changed, and the other too where the two would not go together. */
export function withAxis(
  { x, y }: Plotted,
  axis: 'x' | 'y',
  formula: string,
  choices: QuantityChoice[],
): Chosen {
  if (!formula) return { x: undefined, y: undefined };
  const other = axis === 'x' ? y : x;
  if (formula === COUNT) {
    return {
      x: isOverBodies(x) ? x : choices.find(({ overBodies }) => overBodies)?.formula,
      y: COUNT,
    };
  }
  const wasOverBodies = isOverBodies(other) || other === COUNT;
  if (isOverBodies(formula) && !wasOverBodies) return { x: formula, y: COUNT };
  const isSingle = choices.some((choice) => choice.formula === formula && !choice.overBodies);
  return { ...(isSingle && wasOverBodies && { x: undefined, y: undefined }), [axis]: formula };
}
