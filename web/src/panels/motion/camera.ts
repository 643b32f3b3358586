import type { Figure } from '../../playback/figure';
import type { FigureRun } from '../../playback/run';
import { type FullCamera, viewAxes } from './projection';

const fittedRadii = new WeakMap<FigureRun, number>();

/** A radius that holds nine bodies in ten, for a scene that names none. It is found once a run. */
function fittedRadius(run: FigureRun): number {
  let radius = fittedRadii.get(run);
  if (radius === undefined) {
    const { positions } = run.tracks[0].latest;
    const count = positions.length / 3;
    const distances = Float64Array.from({ length: Math.min(count, 2000) }, (_, i) => {
      const at = 3 * Math.floor(i * Math.max(1, count / 2000));
      return Math.hypot(positions[at], positions[at + 1], positions[at + 2]);
    }).sort();
    radius = 1.5 * distances[Math.ceil(0.9 * (distances.length - 1))] || 1;
    fittedRadii.set(run, radius);
  }
  return radius;
}

export function cameraOf({ view, run }: Figure): FullCamera {
  const { radius = fittedRadius(run), center = [0, 0, 0], yaw = 0, tilt = 0 } = view.camera ?? {};
  return { ...view.camera, radius, center, yaw, tilt };
}

/** By these lengths to the right and upwards. */
export function panned(camera: FullCamera, right: number, up: number): FullCamera {
  const [across, upwards] = viewAxes(camera);
  const center = [0, 1, 2].map(
    (k) => (camera.center[k] ?? 0) + right * across[k] + up * upwards[k],
  );
  return { ...camera, center };
}

/** Keeps still the point at these lengths from the middle. A factor above 1 comes closer. */
export function zoomed(camera: FullCamera, factor: number, right = 0, up = 0): FullCamera {
  const radius = camera.radius / factor;
  if (!(radius > 1e-30 && radius < 1e30)) return camera;
  // What is followed stays in the middle.
  const shift = camera.follow === undefined ? 1 - 1 / factor : 0;
  return { ...panned(camera, right * shift, up * shift), radius };
}

export function orbited(camera: FullCamera, yaw: number, tilt: number): FullCamera {
  return {
    ...camera,
    yaw: (camera.yaw + yaw) % 360,
    tilt: Math.max(0, Math.min(180, camera.tilt + tilt)),
  };
}
