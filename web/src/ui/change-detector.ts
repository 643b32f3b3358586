/** Gives a test of whether any of its arguments differs from the last time. */
export function changeDetector(): (...values: unknown[]) => boolean {
  let last: unknown[] | undefined;
  return (...values) => {
    const changed = !last || values.some((value, i) => value !== last?.[i]);
    last = values;
    return changed;
  };
}
