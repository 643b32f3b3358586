import type { CustomMethod, Scene } from './scene';
import type { Catalog, MethodInfo, StepListing } from './types';

/** The engine refuses a longer list. */
export const MOST_CUSTOM_METHODS = 8;

type CustomInfo = MethodInfo & { listing?: StepListing };

/** Read before the scene is validated, so nothing about it is taken on trust. */
export function customMethodsOf(scene: Pick<Scene, 'customMethods'>): CustomMethod[] {
  const list = Array.isArray(scene?.customMethods) ? scene.customMethods : [];
  return list.filter((each) => typeof each?.id === 'string');
}

/** Of the built-in methods, and then of the scene's own. */
export function methodIds(scene: Pick<Scene, 'customMethods'>, { methods }: Catalog): string[] {
  const builtIn = methods.filter(({ purpose }) => purpose !== 'custom');
  return [...builtIn, ...customMethodsOf(scene)].map(({ id }) => id);
}

/** The lines of a custom method, as the engine read them. */
export function listingOf({ methods }: Catalog, method: string): StepListing | undefined {
  return (methods as CustomInfo[]).find(({ id }) => id === method)?.listing;
}

/** The engine's catalogue, with the scene's own methods after the rest. */
export function catalogFor(
  engine: { catalog: Catalog; stepListing(text: string): StepListing },
  scene: Pick<Scene, 'customMethods'>,
): Catalog {
  const custom = customMethodsOf(scene).slice(0, MOST_CUSTOM_METHODS);
  if (custom.length === 0) return engine.catalog;
  const infos = custom.map(({ id, name, text }): CustomInfo => {
    // A bad one is refused, by its place in the scene, when the run opens.
    const listing = engine.stepListing(typeof text === 'string' ? text : '');
    const { order, symplectic, symmetric, forceEvaluations } = listing;
    const fixed = { adaptive: false, hasTolerance: false, implicit: false };
    const measured = { order, symplectic, symmetric, forceEvaluations };
    return { id, name: name || id, purpose: 'custom', ...fixed, ...measured, listing };
  });
  return { ...engine.catalog, methods: [...engine.catalog.methods, ...infos] };
}
