import type { Scene } from '../engine/scene';
import type { Catalog } from '../engine/types';
import type { SavedLanes } from '../session/lanes';
import { reworded, type SceneDocument } from './document';
import { methodsOf } from './plan';
import type { Player } from './player';
import { type SavedFigure, startToKeep, withSavedFigure } from './saved-figure';

/** The engine's save has only those sliders that need no start, so `sliders` may give it more. */
function withView(
  saved: Scene,
  { scene, view }: SceneDocument,
  sliders = saved.view?.sliders,
): Scene {
  // The saved lane may be a refined method that the view does not list.
  const [first] = methodsOf(scene);
  const methods = view.methods ?? (saved.method === first ? undefined : [first]);
  const entries = Object.entries({ ...view, methods, sliders });
  const { title, description } = scene;
  return {
    ...reworded(saved, { title, description }),
    view: Object.fromEntries(entries.filter(([, value]) => value !== undefined)),
  };
}

/** One lane's present moment, as a scene from which every method starts. */
export async function saveLane(
  player: Player,
  lane: number,
  document: SceneDocument,
): Promise<Scene> {
  return withView(await player.host.call('saveLane', lane), document);
}

/** The scene that the saved moment has come from, if that can be kept, and the tick at which it stands. */
function startOf(
  { plan, settings }: Player,
  { beginning, startTick }: SceneDocument,
  { tick, exact }: SavedLanes,
): Pick<SavedFigure, 'start' | 'startTick'> {
  const keep = (scene: Scene | undefined, at: number): Pick<SavedFigure, 'start' | 'startTick'> => {
    const start = scene && startToKeep(scene);
    return { start, startTick: start ? at : tick };
  };
  if (exact && startTick > 0) {
    // Rewound past every edit to a body, the true motion is that of the run's own start again.
    const origin = plan.resumed ? plan.resumed.origin : plan.scene;
    return keep(origin && { ...origin, ...settings }, 0);
  }
  return keep(tick < startTick ? undefined : beginning, startTick);
}

/** The present moment, as a scene from which each method goes on from its own state. */
export async function saveFigure(
  player: Player,
  document: SceneDocument,
  catalog: Catalog,
): Promise<Scene> {
  const { plan, edited } = player;
  const { scene, saved } = await player.host.call('save');
  const { start, startTick } = startOf(player, document, saved);
  const figure = { ...saved, pacing: plan.pacing, start, startTick, edited };
  return withSavedFigure(
    withView(scene, document, start && document.view.sliders),
    figure,
    catalog,
  );
}
