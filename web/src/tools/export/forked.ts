import type { View } from '../../engine/scene';
import type { Context } from '../../ui/context';

/** The context of a copy of the figure at `tick`, which nothing done to the figure can change. */
export async function forked(
  context: Context,
  tick: number,
  changes: Partial<View>,
  signal: AbortSignal,
): Promise<Context> {
  const looks = context.looks();
  return {
    ...context,
    looks: () => looks,
    figure: await context.figure.fork(tick, changes, signal),
  };
}
