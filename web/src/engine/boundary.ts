import { LabError } from './error';
import type { Failure, Result } from './types';

export type { MainModule as Bindings, Run as RunHandle } from '../../generated/engine.js';

/** The result of a call into the module. Throws if that is a failure. */
export function unwrap<T>(result: Result<T>): T {
  const failure = (result as Partial<Failure> | null)?.failure;
  if (failure) throw new LabError(failure.kind, failure.text, ...failure.values);
  return result as T;
}
