import type { Run } from './run';
import type { Scene } from './scene';
import type { Diagnostics } from './types';

/** The garbage collector cannot see into the module, so it is told what a simulation owns there. */
const forgotten = new FinalizationRegistry<Run>((run) => run.dispose());

/** One scene advanced by one method. Arrays are copies, with the bodies in scene order. */
export class Simulation {
  readonly #run: Run;

  /** @internal */
  constructor(run: Run) {
    this.#run = run;
    forgotten.register(this, run);
  }

  get time(): number {
    return this.#run.time;
  }

  get dt(): number {
    return this.#run.dt;
  }

  /** The number of bodies, which mergers lower. */
  get count(): number {
    return this.#run.count;
  }

  /** Takes whole steps of `dt`. An adaptive method treats `dt` as its output interval. */
  step(count = 1): void {
    this.#run.step(count);
  }

  /** Lands exactly on `time`, forwards or backwards, by shortening the last step. */
  advanceTo(time: number): void {
    this.#run.advanceTo(time);
  }

  /** x y z for each body. */
  positions(): Float64Array {
    return this.#run.positions();
  }

  /** x y z for each body. */
  velocities(): Float64Array {
    return this.#run.velocities();
  }

  /** x y z for each body. Costs a force evaluation, which is not counted. */
  accelerations(): Float64Array {
    return this.#run.accelerations();
  }

  masses(): Float64Array {
    return this.#run.masses();
  }

  radii(): Float64Array {
    return this.#run.radii();
  }

  /** Each body's index at the start, which it keeps through mergers. */
  ids(): Uint32Array {
    return this.#run.ids();
  }

  /** Costs about a force evaluation, which is not counted. */
  diagnostics(): Diagnostics {
    return this.#run.diagnostics();
  }

  /** A JSON-safe scene from which the run goes on bit for bit. */
  save(): Scene {
    return this.#run.save();
  }

  /** Frees the run's memory without waiting for the collector. Calling it again does nothing. */
  dispose(): void {
    this.#run.dispose();
  }
}
