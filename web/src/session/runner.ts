import type { Engine } from '../engine/engine';
import { LabError } from '../engine/error';
import type { Run } from '../engine/run';
import type { Scene } from '../engine/scene';
import type { Edit, Message } from '../engine/types';
import { type LaneFrame, type Measures, type Sample, trailCapacity, type Wants } from './frame';
import type { RunnerCheckpoint } from './history';
import { type Lane, laneDt, type SavedLane, stepAt } from './lanes';

/** Of one tick of an adaptive method on the page's own thread, in about ns. */
const BEARABLE_WORK = 1e8;

/** Where a lane's timeline begins. */
export type LaneStart = Omit<SavedLane, keyof Lane>;

function largestDistance(a: Float64Array, b: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < a.length; i += 3) {
    largest = Math.max(largest, Math.hypot(a[i] - b[i], a[i + 1] - b[i + 1], a[i + 2] - b[i + 2]));
  }
  return largest;
}

/** Steps one lane, and gathers the samples that its picture needs on the way. */
export class Runner {
  run: Run;
  stopped?: Message;
  private step: number;
  private samples: Sample[] = [];
  private passed: Measures[] = [];
  private sampledStep = -1;
  /** The count in the last roster sent, or -1 when a new one is owed. */
  private rosterCount = -1;
  private stride = 1;
  private displaced?: number[];

  constructor(
    private engine: Engine,
    private readonly scene: Scene,
    readonly lane: Lane,
    private readonly first: LaneStart,
    /** Whether a step that would hold up the thread stops the run instead. */
    readonly guarded: boolean,
  ) {
    this.run = this.start();
    this.step = first.step;
    this.stopped = first.stopped;
  }

  private start(): Run {
    const { scene, lane, first } = this;
    // Anything but a number goes on as it is, for the engine to refuse.
    const dt = typeof scene.dt === 'number' ? laneDt(lane, scene.dt) : scene.dt;
    const state = first.state && { bodies: undefined, ...first.state };
    const run = this.engine.run({ ...scene, ...state, method: lane.method, dt });
    if (first.baseline) run.setBaseline(first.baseline);
    else run.baseline();
    return run;
  }

  moveTo(engine: Engine): void {
    const snapshot = this.run.snapshot();
    this.engine = engine;
    const run = this.start();
    run.restore(snapshot);
    this.run.dispose();
    this.run = run;
  }

  /** The first tick by which the lane has taken all its steps so far. */
  get reached(): number {
    return Math.ceil((this.step * this.lane.ticks) / this.lane.steps);
  }

  /** Steps to `tick`. Samples fall on the trail before `goal`, and on every step of its last tick. */
  advance(tick: number, goal: number, trail: number): void {
    const trailSteps = trail / Math.abs(this.run.dt);
    this.stride = Math.max(1, Math.ceil(trailSteps / trailCapacity(this.run.count)));
    const target = stepAt(this.lane, tick);
    const trailFrom = stepAt(this.lane, goal) - trailSteps - this.stride;
    const everyFrom = stepAt(this.lane, goal - 1) - (this.lane.ticks > 1 ? 1 : 0);
    while (this.step < target && !this.stopped) {
      const from = Math.max(this.step + 1, trailFrom);
      const nextOnTrail = Math.ceil(from / this.stride) * this.stride;
      const next = Math.min(target, nextOnTrail, Math.max(this.step + 1, everyFrom));
      const began = this.run.time;
      try {
        this.take(next - this.step);
        this.step = next;
      } catch (error) {
        if (!(error instanceof LabError)) throw error;
        this.stopped = { text: error.text, values: error.values };
        // Only the steps that were taken count, or a replay would depend on the size of a batch.
        this.step += Math.round((this.run.time - began) / this.run.dt);
      }
      if (next === nextOnTrail || next >= everyFrom) this.sample();
    }
  }

  private take(steps: number): void {
    if (!this.guarded) {
      this.run.step(steps);
      return;
    }
    for (let left = steps; left > 0; left--) {
      if (this.run.stepWithin(BEARABLE_WORK / this.lane.steps)) continue;
      throw new LabError(
        'too-large',
        'The next step would freeze this page without a worker, and none can start here. Use a smaller Δt, or allow workers in the page’s content security policy.',
      );
    }
  }

  /** Samples the present step, unless that has been done. */
  sample(): void {
    if (this.sampledStep === this.step) return;
    this.sampledStep = this.step;
    const { run } = this;
    const sample: Sample = {
      time: run.time,
      positions: run.positions(),
      onTrail: this.step % this.stride === 0,
      displaced: this.displaced,
    };
    this.displaced = undefined;
    if (this.rosterCount !== run.count) {
      this.rosterCount = run.count;
      sample.roster = {
        ids: run.ids(),
        masses: run.masses(),
        radii: run.radii(),
        colors: run.colors(),
      };
    }
    this.samples.push(sample);
  }

  edit(edit: Edit, tickDt: number): void {
    const forLane: Edit =
      edit.kind === 'settings'
        ? { ...edit, settings: { ...edit.settings, dt: laneDt(this.lane, tickDt) } }
        : edit;
    const id = edit.kind === 'change' ? edit.id : undefined;
    const place = (): string => String(id !== undefined && this.run.inspect(id)?.body.position);
    const placeBefore = place();
    this.run.edit(forLane);
    if (id !== undefined && place() !== placeBefore)
      this.displaced = [...(this.displaced ?? []), id];
    this.stopped = undefined;
    this.sampledStep = -1;
    this.rosterCount = -1;
  }

  checkpoint(): RunnerCheckpoint {
    const { step, stopped } = this;
    return { snapshot: this.run.snapshot(), step, stopped };
  }

  save(): { scene: Scene; lane: SavedLane } {
    const { run, lane, step, stopped } = this;
    const totals = run.baseline();
    const baseline = Object.values(totals).flat().every(Number.isFinite) ? totals : undefined;
    return { scene: run.save(), lane: { ...lane, step, baseline, stopped } };
  }

  /** Without a checkpoint, returns to the start. */
  restore(checkpoint?: RunnerCheckpoint): void {
    if (checkpoint) {
      this.run.restore(checkpoint.snapshot);
    } else {
      this.run.dispose();
      this.run = this.start();
    }
    ({ step: this.step, stopped: this.stopped } = checkpoint ?? this.first);
    this.samples = [];
    this.passed = [];
    this.displaced = undefined;
    this.sampledStep = -1;
    this.rosterCount = -1;
  }

  /** Keeps measures for the next frame to carry. */
  pass(measures: Measures): void {
    this.passed.push(measures);
  }

  measure(tick: number, exact: Float64Array | null): Measures {
    const positions = exact && this.run.positions();
    return {
      tick,
      time: this.run.time,
      diagnostics: this.run.diagnostics(),
      ...this.run.drift(),
      positionError:
        exact && positions?.length === exact.length ? largestDistance(positions, exact) : null,
      readings: this.run.readings(),
    };
  }

  takeFrame(wants: Wants): LaneFrame {
    this.sample();
    return {
      samples: this.samples.splice(0),
      passed: this.passed.splice(0),
      everyStep: this.stride === 1,
      velocities: wants.velocities ? this.run.velocities() : undefined,
      accelerations: wants.accelerations ? this.run.accelerations() : undefined,
      stopped: this.stopped,
    };
  }
}
