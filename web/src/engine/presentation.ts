import type { Check } from './checks';
import { customMethodsOf, methodIds } from './custom-methods';
import {
  PRESENTATION_KEYS as KEYS,
  type PresentationKey,
  presentationKeys,
} from './presentation-keys';
import type { Scene } from './scene';
import type { Catalog } from './types';

/** The keys of a scene that say how it is shown. The module never sees them. */
export type Presentation = Pick<Scene, PresentationKey>;

const checksByCatalog = new WeakMap<Catalog, Record<PresentationKey, Check>>();

/** Throws an error that names the key at fault. The element checks the names of panels. */
export function checkPresentation(
  scene: Presentation & Pick<Scene, 'customMethods'>,
  catalog: Catalog,
): void {
  const isUsual = customMethodsOf(scene).length === 0;
  const checks =
    (isUsual && checksByCatalog.get(catalog)) ||
    presentationKeys(methodIds(scene, catalog), [
      'dt',
      'tolerance',
      ...catalog.settings.filter(({ kind }) => kind === 'number').map(({ key }) => key),
    ]);
  if (isUsual) checksByCatalog.set(catalog, checks);
  for (const key of KEYS) {
    if (scene[key] !== undefined) checks[key](scene[key], key);
  }
}

/** The presentation is a copy, which later changes to the scene leave alone. */
export function splitScene(scene: Scene): { physics: Scene; presentation: Presentation } {
  const physics = { ...scene };
  const given = KEYS.filter((key) => key in scene);
  const shown = scene.version === 1 ? given.map((key) => [key, scene[key]]) : [];
  for (const key of given) delete physics[key];
  // A figure's save also holds its other methods, which are no part of this run.
  if ((scene.resume as { figure?: unknown } | null)?.figure !== undefined) {
    physics.resume = { ...(scene.resume as object), figure: undefined };
  }
  return { physics, presentation: JSON.parse(JSON.stringify(Object.fromEntries(shown))) };
}

/** A saved run, with its keys in reading order. */
export function withPresentation(saved: Scene, presentation: Presentation): Scene {
  const { version, bodies, resume, ...settings } = saved;
  const { view, ...heading } = structuredClone(presentation);
  if (view?.sliders) {
    // A save holds the bodies as they are now, so sliders for how they began have nothing to move.
    view.sliders = view.sliders.filter(({ path }) => !/^(bodies|generator)\./.test(path));
    const dropped = (id: string) =>
      presentation.view?.sliders?.some((slider) => slider.id === id) &&
      !view.sliders?.some((slider) => slider.id === id);
    if (view.controls) view.controls = view.controls.filter((id) => !dropped(id));
  }
  return {
    version,
    ...heading,
    ...settings,
    ...(bodies && { bodies }),
    ...(view && { view }),
    resume,
  };
}
