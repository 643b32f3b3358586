import type { Scene } from './scene';

/** The text of a scene of typed equations. It is read before the scene is validated. */
export function equationsIn(scene: Pick<Scene, 'system'>): string | undefined {
  const text = scene?.system?.type === 'equations' ? scene.system.text : undefined;
  return typeof text === 'string' ? text : undefined;
}
