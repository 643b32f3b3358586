// A figure starts on the light module if that can play its scene, and downloads the whole one when
// it first needs more. Both are linked from the same code, and give the same bits.
import { catalogFor } from './custom-methods';
import type { Engine } from './engine';
import { downloaded } from './error';
import { lightEngine } from './light-module';
import { once } from './once';
import { PRESENTATION_KEYS } from './presentation-keys';
import type { Scene } from './scene';
import type { Catalog } from './types';

/** Any other key may need code that the light module lacks. */
const LIGHT_KEYS = [...PRESENTATION_KEYS, 'version', 'G', 'softening', 'dt', 'bodies', 'method'];
/** Past these a scene is likely to want a worker, which runs the whole module. */
const LIGHT_METHODS = ['euler', 'semi-implicit-euler', 'verlet', 'rk4'];
const MOST_LIGHT_BODIES = 64;

let whole: Engine | undefined;

export const wholeEngine: () => Promise<Engine> = once(async () => {
  whole = await (await downloaded(import('./module'))).sharedEngine();
  return whole;
});

/** Read before the scene is validated, so nothing about it is taken on trust. */
function isLight(scene: Scene): boolean {
  return (
    Array.isArray(scene?.bodies) &&
    scene.bodies.length <= MOST_LIGHT_BODIES &&
    Object.entries(scene).every(
      ([key, value]) => value === undefined || LIGHT_KEYS.includes(key),
    ) &&
    [scene.view?.methods ?? [], scene.method ?? []].flat().every((id) => LIGHT_METHODS.includes(id))
  );
}

/** The engine for a scene on this thread. */
export async function engineFor(scene: Scene): Promise<Engine> {
  return whole ?? (isLight(scene) ? lightEngine() : wholeEngine());
}

/** The catalogue for a scene, if there is no need to wait. The light engine's describes few scenes. */
export function catalogAtHand(last: Catalog | undefined, scene: Scene): Catalog | undefined {
  if (last && whole) return catalogFor(whole, scene);
  return scene?.system || scene?.generator || scene?.customMethods ? undefined : last;
}

export async function loadCatalog(scene: Scene): Promise<Catalog> {
  return catalogFor(await engineFor(scene), scene);
}
