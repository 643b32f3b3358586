import type { Scene } from '../engine/scene';
import type { Catalog } from '../engine/types';
import type { SceneDocument } from './document';
import { methodsOf } from './plan';
import type { Player } from './player';
import { startToKeep, withSavedFigure } from './saved-figure';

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
  return { ...saved, view: Object.fromEntries(entries.filter(([, value]) => value !== undefined)) };
}

/** One lane's present moment, as a scene from which every method starts. */
export async function saveLane(
  player: Player,
  lane: number,
  document: SceneDocument,
): Promise<Scene> {
  return withView(await player.host.call('saveLane', lane), document);
}

/** The present moment, as a scene from which each method goes on from its own state. */
export async function saveFigure(
  player: Player,
  document: SceneDocument,
  catalog: Catalog,
): Promise<Scene> {
  const { plan, edited } = player;
  const { scene, saved } = await player.host.call('save');
  // Rewound to before the last edit to a body, the run has not come from the document's beginning.
  const start = saved.tick < document.startTick ? undefined : startToKeep(document.beginning);
  const { pacing } = plan;
  const { startTick } = document;
  const figure = { ...saved, pacing, start, startTick: start ? startTick : saved.tick, edited };
  return withSavedFigure(
    withView(scene, document, start && document.view.sliders),
    figure,
    catalog,
  );
}
