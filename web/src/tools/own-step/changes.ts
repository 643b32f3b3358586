import { customMethodsOf } from '../../engine/custom-methods';
import type { CustomMethod, PanelChoices, Scene } from '../../engine/scene';
import { isRefining, methodsOf } from '../../playback/plan';

/** A scene's own methods, and the id of the one in the editor. */
export interface Steps {
  list: readonly CustomMethod[];
  open?: string;
  /** Text for that one which could not be taken. */
  draft?: string;
}

export function stepsOf(scene: Scene): Steps {
  const list = customMethodsOf(scene);
  const chosen = scene.view?.choices?.['own-step']?.method;
  return { list, open: (list.find(({ id }) => id === chosen) ?? list[0])?.id };
}

export function withOpen({ list, open }: Steps, parts: Partial<CustomMethod>): Steps {
  return { list: list.map((each) => (each.id === open ? { ...each, ...parts } : each)), open };
}

/** The lowest number that no id ends in. It gives the method its colour. */
export function freeNumber({ list }: Steps): number {
  let number = 1;
  while (list.some(({ id }) => id === `mine-${number}`)) number++;
  return number;
}

/** The keys that give a scene these steps. The open one runs, and nothing names one that has gone. */
export function changesFor(scene: Scene, { list, open, draft }: Steps): Partial<Scene> {
  const gone = customMethodsOf(scene).flatMap(({ id }) =>
    list.some((each) => each.id === id) ? [] : id,
  );
  const kept = (id?: string): string | undefined => (id && !gone.includes(id) ? id : undefined);
  const methods = [...new Set([...methodsOf(scene).filter(kept), ...(open ? [open] : [])])];
  const choices: PanelChoices = Object.fromEntries(
    Object.entries(scene.view?.choices ?? {}).map(([panel, chosen]) => [
      panel,
      chosen?.method ? { ...chosen, method: kept(chosen.method) } : chosen,
    ]),
  );
  choices['own-step'] = open ? { method: open, draft } : undefined;
  if (open && isRefining(scene)) choices.refinement = { ...choices.refinement, method: open };
  return {
    customMethods: list.length > 0 ? list : undefined,
    method: kept(scene.method),
    view: { ...scene.view, methods: methods.length > 0 ? methods : undefined, choices },
  };
}
