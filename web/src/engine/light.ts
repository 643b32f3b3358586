// A figure starts on the light module if that can play its scene, and downloads the whole one when
// it first needs more. Both are linked from the same code, and give the same bits.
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

/** Whether a catalogue describes all of a scene. The light engine's has no generator or system. */
export function serves(catalog: Catalog | undefined, scene: Scene): boolean {
  return (
    catalog !== undefined && (catalog.systems.length > 0 || !(scene?.system || scene?.generator))
  );
}
