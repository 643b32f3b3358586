import { type Bindings, unwrap } from './boundary';
import { checkObject } from './checks';
import { LabError } from './error';
import type { Run } from './run';
import type { Studies, StudyName } from './types';

/** A long computation that is done in slices. */
export interface Study<Result> {
  /** Works for about this long, and gives the fraction done: 1 when `result` is ready. */
  advance(milliseconds: number): number;
  /** Some studies have one before their end, which is true as far as it goes. */
  hasResult(): boolean;
  result(): Result;
  dispose(): void;
}

export function openStudy<Name extends StudyName>(
  bindings: Bindings,
  name: Name,
  run: Run,
  options: Studies[Name]['options'],
): Study<Studies[Name]['result']> {
  checkObject(options as unknown, 'options');
  const handle = new bindings.Study();
  const live = () => {
    if (handle.isDeleted()) throw new LabError('bad-input', 'This study has been disposed of.');
    return handle;
  };
  try {
    unwrap(handle.open(String(name), run.handle, options));
  } catch (error) {
    handle.delete();
    throw error;
  }
  return {
    advance(milliseconds) {
      const deadline = performance.now() + milliseconds;
      let fraction: number;
      do fraction = unwrap(live().advance());
      while (fraction < 1 && performance.now() < deadline);
      return fraction;
    },
    hasResult: () => live().hasResult(),
    result: () => unwrap(live().result()),
    dispose() {
      if (!handle.isDeleted()) handle.delete();
    },
  };
}
