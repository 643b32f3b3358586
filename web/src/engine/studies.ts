import { breathe } from './breathe';
import { refuse } from './checks';
import type { Engine } from './engine';
import type { Run } from './run';
import type { Study } from './studies-handle';
import type { Studies, StudyName } from './types';

export interface StudyControls {
  /** Aborting it rejects the promise with the signal's reason. */
  signal?: AbortSignal;
  /** Called after each slice with the fraction done, which never falls and ends at 1. */
  onProgress?: (fraction: number) => void;
}

const SLICE_MILLISECONDS = 8;

/** Runs a study in slices. It is started before this returns. */
export async function finishStudy<Result>(
  start: () => Study<Result>,
  { signal, onProgress }: StudyControls = {},
): Promise<Result> {
  if (signal != null && typeof signal.throwIfAborted !== 'function') {
    refuse('{0} must be an AbortSignal.', 'signal');
  }
  if (onProgress != null && typeof onProgress !== 'function') {
    refuse('{0} must be a function.', 'onProgress');
  }
  signal?.throwIfAborted();
  const study = start();
  try {
    for (;;) {
      const fraction = study.advance(SLICE_MILLISECONDS);
      onProgress?.(fraction);
      if (fraction < 1) await breathe();
      signal?.throwIfAborted();
      if (fraction === 1) return study.result();
    }
  } finally {
    study.dispose();
  }
}

/** It copies the run before this returns, so the run may then be stepped or disposed of. */
export function runStudy<Name extends StudyName>(
  engine: Engine,
  name: Name,
  run: Run,
  options: Studies[Name]['options'],
  controls?: StudyControls,
): Promise<Studies[Name]['result']> {
  return finishStudy(() => engine.study(name, run, options), controls);
}
