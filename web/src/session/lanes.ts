import type { Engine } from '../engine/engine';
import type { Scene } from '../engine/scene';
import type { Baseline, Message } from '../engine/types';
import type { Clock } from './clock';

/** How the steps of the lanes relate to the scene's Δt. `refining` is one method at three steps. */
export const PACINGS = ['equal-dt', 'equal-cost', 'refining'] as const;
export type Pacing = (typeof PACINGS)[number];

/** At equal cost every method spends on a tick what this one does. */
export const COST_STANDARD = 'rk4';
export const REFINED_STEPS: readonly number[] = [1, 2, 4];

/**
 * One of the runs being compared. A tick is the scene's Δt, and a lane takes `steps` steps in
 * every `ticks` ticks.
 */
export interface Lane {
  method: string;
  steps: number;
  ticks: number;
}

/** With the scene's settings, all that a lane needs to go on from one moment. */
export interface SavedLane extends Lane {
  /** The steps that it has taken. */
  step: number;
  /** Left out if a total is too large for JSON to hold. */
  baseline?: Baseline;
  stopped?: Message;
  /** The first lane has none, since the scene itself holds its state. */
  state?: Pick<Scene, 'bodies' | 'resume'>;
}

/** Every lane at one tick. */
export interface SavedLanes {
  tick: number;
  clock: Clock;
  lanes: SavedLane[];
  /** Whether the exact solution from the start still holds. */
  exact: boolean;
}

/** What a session runs. */
export interface Plan {
  scene: Scene;
  methods: readonly string[];
  pacing: Pacing;
  /** Its studies may run any method, and not only these. */
  studiesAll?: boolean;
  /** The time that the picture of typed equations is to frame. */
  span?: number;
  /** The moment that `scene` was saved at. `origin` is the start whose exact solution it follows. */
  resumed?: SavedLanes & { origin?: Scene; edited: boolean };
}

/** The step that a lane must reach to be at or past this tick. */
export function stepAt(lane: Lane, tick: number): number {
  return Math.ceil((tick * lane.steps) / lane.ticks);
}

export function laneDt(lane: Lane, dt: number): number {
  return (dt * lane.ticks) / lane.steps;
}

/** How many times tighter a refined lane's tolerance is: what makes steps of order 5 that much shorter. */
export function tightening(lane: Lane): number {
  return lane.steps ** 5;
}

export function sameLane(a: Lane, b: Lane): boolean {
  return a.method === b.method && a.steps === b.steps && a.ticks === b.ticks;
}

function commonDivisor(a: number, b: number): number {
  return b === 0 ? a : commonDivisor(b, a % b);
}

/** At equal cost they follow what each method costs on this very scene. */
export function lanesOf({ scene, methods, pacing }: Plan, engine: Engine): Lane[] {
  if (pacing === 'refining') {
    return REFINED_STEPS.map((steps) => ({ method: methods[0], steps, ticks: 1 }));
  }
  if (pacing === 'equal-dt') return methods.map((method) => ({ method, steps: 1, ticks: 1 }));
  const probe = engine.run({ ...scene, method: COST_STANDARD });
  const behaviours = probe.describe().methods;
  probe.dispose();
  const standard = behaviours[COST_STANDARD].forceEvaluations;
  return methods.map((method) => {
    const { adaptive, forceEvaluations } = behaviours[method];
    const cost = adaptive ? standard : forceEvaluations;
    const divisor = commonDivisor(standard, cost);
    return { method, steps: standard / divisor, ticks: cost / divisor };
  });
}
