import type { Camera } from '../engine/scene';
import type { FigureRun } from './run';
import { indexOfId } from './track';

/** The id of the body that this one has merged into, or its own if it has not merged. */
export async function survivorOf(run: FigureRun, id: number): Promise<number> {
  if (indexOfId(run.tracks[0].latest.roster, id) >= 0) return id;
  return (await run.inspect(0, id))?.id ?? id;
}

/** The same camera, unless a body that it follows or turns with has merged. */
export async function cameraOnSurvivors(run: FigureRun, camera: Camera): Promise<Camera> {
  const { follow, rotateWith } = camera;
  const heir = typeof follow === 'number' ? await survivorOf(run, follow) : follow;
  const [first, second] = await Promise.all((rotateWith ?? []).map((id) => survivorOf(run, id)));
  if (heir === follow && first === rotateWith?.[0] && second === rotateWith?.[1]) return camera;
  return { ...camera, follow: heir, rotateWith: first === second ? undefined : [first, second] };
}
