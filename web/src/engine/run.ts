import { type Bindings, type RunHandle, unwrap } from './boundary';
import { checkInteger, checkNumber, checkObject, text } from './checks';
import { LabError } from './error';
import { checkPresentation, type Presentation, splitScene, withPresentation } from './presentation';
import type { Scene } from './scene';
import type {
  Baseline,
  BodyReport,
  Catalog,
  Description,
  Diagnostics,
  Drift,
  Edit,
  ForceError,
  OrbitElements,
  QuantityChoice,
  Reading,
  Result,
  Survey,
} from './types';

const LARGEST_UINT32 = 0xffffffff;

/** A body's name or id. */
export type BodyReference = string | number;

/**
 * One scene advanced by one method: the owner of one handle into the module. Arrays are copies,
 * with x y z for each body where they hold vectors.
 */
export class Run {
  #handle: RunHandle | null;
  readonly #bindings: Bindings;
  readonly #presentation: Presentation;

  constructor(
    bindings: Bindings,
    presentation: Presentation,
    fill: (handle: RunHandle) => Result<void>,
  ) {
    const handle = new bindings.Run();
    try {
      unwrap(fill(handle));
    } catch (error) {
      handle.delete();
      throw error;
    }
    this.#handle = handle;
    this.#bindings = bindings;
    this.#presentation = presentation;
  }

  get handle(): RunHandle {
    if (!this.#handle) throw new LabError('bad-input', 'This simulation has been disposed of.');
    return this.#handle;
  }

  get time(): number {
    return this.handle.time();
  }

  get dt(): number {
    return this.handle.dt();
  }

  get count(): number {
    return this.handle.count();
  }

  get method(): string {
    return unwrap(this.handle.method());
  }

  /** Whether an event has stopped it. */
  get ended(): boolean {
    return unwrap(this.handle.ended());
  }

  step(count: number): void {
    checkInteger(count, 'steps', 0, Number.MAX_SAFE_INTEGER);
    unwrap(this.handle.step(count));
  }

  /** One step, unless an adaptive method needs more than about this many ns of work for it. */
  stepWithin(work: number): boolean {
    return unwrap(this.handle.stepWithin(work));
  }

  advanceTo(time: number): void {
    checkNumber(time, 'time');
    unwrap(this.handle.advanceTo(time));
  }

  positions(): Float64Array {
    return unwrap(this.handle.positions());
  }

  velocities(): Float64Array {
    return unwrap(this.handle.velocities());
  }

  accelerations(): Float64Array {
    return unwrap(this.handle.accelerations());
  }

  masses(): Float64Array {
    return unwrap(this.handle.masses());
  }

  radii(): Float64Array {
    return unwrap(this.handle.radii());
  }

  /** Ascending. */
  ids(): Uint32Array {
    return unwrap(this.handle.ids());
  }

  /** 0xRRGGBB, or 0xffffffff for none. */
  colors(): Uint32Array {
    return unwrap(this.handle.colors());
  }

  /** Costs about one force evaluation, once for each state. */
  diagnostics(): Diagnostics {
    return unwrap(this.handle.diagnostics());
  }

  /** What errors are measured from: the totals when it was first asked for, moved by each edit. */
  baseline(): Baseline {
    return unwrap(this.handle.baseline());
  }

  setBaseline(baseline: Baseline): void {
    unwrap(this.handle.setBaseline(baseline));
  }

  drift(): Drift {
    return unwrap(this.handle.drift());
  }

  /** By body id. */
  names(): Record<number, string> {
    return unwrap(this.handle.names());
  }

  readings(): Reading[] {
    return unwrap(this.handle.readings());
  }

  describe(): Description {
    return unwrap(this.handle.describe());
  }

  /** The true positions `elapsed` after this run's present moment, if they are known. */
  exactPositions(elapsed: number): Float64Array | null {
    checkNumber(elapsed, 'elapsed');
    return unwrap(this.handle.exactPositions(elapsed));
  }

  /** A refused edit changes nothing. */
  edit(edit: Edit): void {
    unwrap(this.handle.edit(edit));
  }

  /** The body with this id, or the one that it has merged into; null if it was removed. */
  inspect(id: number): BodyReport | null {
    checkInteger(id, 'id', 0, LARGEST_UINT32);
    return unwrap(this.handle.inspect(id));
  }

  forceError(samples: number): ForceError {
    checkInteger(samples, 'samples', 0, LARGEST_UINT32);
    return unwrap(this.handle.forceError(samples));
  }

  /** Six numbers for each cell: its low corner, then its high one. */
  treeCells(limit: number): Float64Array {
    checkInteger(limit, 'limit', 0, LARGEST_UINT32);
    return unwrap(this.handle.treeCells(limit));
  }

  /** One to three numbers for each formula. */
  evaluate(formulas: readonly string[]): Float64Array[] {
    for (const formula of formulas) text(Number.MAX_SAFE_INTEGER)(formula, 'formula');
    return unwrap(this.handle.evaluate(formulas));
  }

  /** Each formula for every body; null if none of them uses `each`. */
  evaluateEach(formulas: readonly string[]): Float64Array[] | null {
    return unwrap(this.handle.evaluateEach(formulas));
  }

  elements(body: BodyReference, around?: BodyReference | readonly BodyReference[]): OrbitElements {
    return unwrap(this.handle.elements({ body, around }));
  }

  /** Those that a menu offers. */
  quantities(): QuantityChoice[] {
    return unwrap(this.handle.quantities());
  }

  /** For typed equations: a step and a duration that suit them. */
  survey(): Survey {
    return unwrap(this.handle.survey());
  }

  /** From now on `drawn` gives these, three for each point, in place of the positions. */
  drawAs(formulas: readonly string[]): void {
    unwrap(this.handle.drawAs(formulas));
  }

  drawn(): Float64Array {
    return unwrap(this.handle.drawn());
  }

  /** The time and `drawn` at each of an adaptive method's own steps since the last call. */
  takeOwnSteps(): Float64Array {
    return unwrap(this.handle.takeOwnSteps());
  }

  clone(): Run {
    return new Run(this.#bindings, this.#presentation, (copy) => copy.copy(this.handle));
  }

  /** The present moment, settings and names included, for `restore` on a run of the same scene. */
  snapshot(): Uint8Array {
    return unwrap(this.handle.snapshot());
  }

  restore(snapshot: Uint8Array): void {
    unwrap(this.handle.restore(snapshot));
  }

  save(): Scene {
    return withPresentation(unwrap(this.handle.save()), this.#presentation);
  }

  dispose(): void {
    this.#handle?.delete();
    this.#handle = null;
  }
}

export function openRun(bindings: Bindings, catalog: Catalog, scene: Scene): Run {
  checkObject(scene, 'scene');
  // For any other version, the engine's refusal is the message that matters.
  if (scene.version === 1) checkPresentation(scene, catalog);
  const { physics, presentation } = splitScene(scene);
  const { bodies } = physics;
  return new Run(bindings, presentation, (handle) =>
    Array.isArray(bodies)
      ? handle.open({ ...physics, bodies: [] }, bodies)
      : handle.open(physics, []),
  );
}
