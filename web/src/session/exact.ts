import type { Run } from '../engine/run';
import type { Description } from '../engine/types';

const PATH_POINTS = 720;

/** The true motion from one start, which it owns. */
export class ExactSolution {
  private constructor(private readonly origin: Run) {}

  /** Undefined if none is known. It works on a copy of the run. */
  static of(run: Run): ExactSolution | undefined {
    return run.describe().capabilities.exact ? new ExactSolution(run.clone()) : undefined;
  }

  /** Its period is the true one, where a lane's is that of wherever its method has strayed. */
  describe(): Description {
    return this.origin.describe();
  }

  at(time: number): Float64Array | null {
    return this.origin.exactPositions(time - this.origin.time);
  }

  /** The positions over one period. */
  path(): Float64Array[] {
    const { period } = this.describe();
    const times = Array.from({ length: period > 0 ? PATH_POINTS + 1 : 0 }, (_, i) => i);
    return times.flatMap((i) => this.origin.exactPositions((period * i) / PATH_POINTS) ?? []);
  }

  dispose(): void {
    this.origin.dispose();
  }
}
