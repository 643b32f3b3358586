import { type Bindings, unwrap } from './boundary';
import { checkObject } from './checks';
import { LabError } from './error';
import type { RecordedRun } from './recording';
import type { Run } from './run';
import type { Examination, Studies, StudyName } from './types';

/** A long computation that is done in slices. */
export interface Study<Result> {
  /** Works for about this long, and gives the fraction done: 1 when `result` is ready. */
  advance(milliseconds: number): number;
  /** Some studies have one before their end, which is true as far as it goes. */
  hasResult(): boolean;
  result(): Result;
  dispose(): void;
}

type Handle = InstanceType<Bindings['Study']>;

function opened<Result>(bindings: Bindings, open: (handle: Handle) => void): Study<Result> {
  const handle = new bindings.Study();
  const live = () => {
    if (handle.isDeleted()) throw new LabError('bad-input', 'This study has been disposed of.');
    return handle;
  };
  try {
    open(handle);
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
    result: () => unwrap(live().result()) as Result,
    dispose() {
      if (!handle.isDeleted()) handle.delete();
    },
  };
}

export function openStudy<Name extends StudyName>(
  bindings: Bindings,
  name: Name,
  run: Run,
  options: Studies[Name]['options'],
): Study<Studies[Name]['result']> {
  checkObject(options as unknown, 'options');
  return opened(bindings, (handle) => unwrap(handle.open(String(name), run.handle, options)));
}

export function openExamination(
  bindings: Bindings,
  recorded: RecordedRun,
  against?: Run,
): Study<Examination> {
  return opened(bindings, (handle) =>
    unwrap(against ? handle.examineAgainst(recorded, against.handle) : handle.examine(recorded)),
  );
}
