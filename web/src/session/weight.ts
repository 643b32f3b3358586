import type { Scene } from '../engine/scene';
import type { Catalog } from '../engine/types';
import type { LoggedEdit } from './history';
import { COST_STANDARD, type Plan, REFINED_STEPS } from './lanes';

// Work is counted in exact pair forces, of which a current core does about 300,000 in 1 ms.
const LIGHT_TICK = 1e6;
const BEARABLE_TICK = 6e7;
/** What one body costs in a tree. */
const TREE_PAIRS_PER_BODY = 1000;
/** Past this, a single step of Gauss–Radau's own would hold up the page. */
export const MOST_BODIES_TO_STUDY = 200;

export interface Weight {
  lanes: number;
  /** Over all lanes. */
  bodies: number;
  /** Of one tick, in pair forces. */
  work: number;
  /** Some step has a cost that cannot be known beforehand. */
  adaptive: boolean;
  /** A tick may not fit in a frame. */
  wantsWorker: boolean;
  /** A tick would freeze the page. */
  needsWorker: boolean;
}

/** The number of bodies that a save holds as columns, or 0. */
export function savedCount({ resume }: Scene): number {
  return Number((resume as { count?: unknown } | undefined)?.count) || 0;
}

/** Read before the scene is validated, so nothing about it is taken on trust. */
export function bodyCount(scene: Scene, catalog: Catalog): number {
  const listed = Array.isArray(scene.bodies) ? scene.bodies.length : 0;
  const generated =
    scene.generator?.count ??
    catalog.generators
      .find(({ id }) => id === scene.generator?.type)
      ?.parameters.find(({ key }) => key === 'count')?.fallback;
  return listed + (Number(generated) || 0) + savedCount(scene);
}

/** An estimate from before the scene is opened, to choose where it runs. */
export function weigh(
  { scene, methods, pacing, resumed, studiesAll }: Plan,
  catalog: Catalog,
): Weight {
  const states = (resumed?.lanes ?? []).map(({ state }) => ({ ...scene, ...state }));
  const count = Math.max(...[scene, ...states].map((each) => bodyCount(each, catalog)));
  const exactPairs = count ** 2 / 2;
  const direct = (scene.solver ?? 'direct') === 'direct';
  const pairs = direct ? exactPairs : Math.min(exactPairs, count * TREE_PAIRS_PER_BODY);
  const infos = catalog.methods.filter(({ id }) => methods.includes(id));
  const standard = catalog.methods.find(({ id }) => id === COST_STANDARD)?.forceEvaluations ?? 1;
  const steps = pacing === 'refining' ? REFINED_STEPS : [1];
  let work = 0;
  for (const { forceEvaluations, implicit } of infos) {
    // A Jacobian has a column for each coordinate, and its matrix costs about as much again.
    const jacobian = implicit && count <= MOST_BODIES_TO_STUDY ? 9 * count : 0;
    const evaluations = Math.max(
      forceEvaluations + jacobian,
      pacing === 'equal-cost' ? standard : 0,
    );
    for (const each of steps) work += pairs * evaluations * each;
  }
  const lanes = infos.length * steps.length;
  const adaptive = infos.some((info) => info.adaptive);
  return {
    lanes,
    bodies: count * lanes,
    work,
    adaptive,
    wantsWorker:
      adaptive || work > LIGHT_TICK || (studiesAll === true && count > MOST_BODIES_TO_STUDY),
    needsWorker: work > BEARABLE_TICK,
  };
}

/** The most that a plan weighs at any time, under these edits. */
export function heaviest(plan: Plan, edits: readonly LoggedEdit[], catalog: Catalog): Weight {
  let { scene } = plan;
  let most = weigh(plan, catalog);
  for (const { edit } of edits) {
    if (edit.kind !== 'settings') continue;
    scene = { ...scene, ...edit.settings };
    const weight = weigh({ ...plan, scene }, catalog);
    if (weight.work > most.work) most = weight;
  }
  return most;
}
