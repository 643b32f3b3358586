import { LabError } from '../../engine/error';
import type { Prediction } from '../../engine/types';
import { cameraOf } from '../../panels/motion/camera';
import type { Layer } from '../../panels/motion/picture';
import { Projection, positionAt } from '../../panels/motion/projection';
import { speedOf } from '../../playback/plan';
import { indexOfId, type Moment } from '../../playback/track';
import type { Roster } from '../../session/frame';
import { type BodyDraft, type Editor, editOf } from './editor';
import { distance } from './vectors';

/** A prediction has to keep up with a drag, so it takes at most this many steps and pair forces. */
const MAX_STEPS = 20_000;
const MAX_PAIRS = 1.5e8;
/** In periods of the circular orbit at that place. */
const LONGEST = 6;
/** In seconds of play, for a body with nothing to go round. */
const UNBOUND_SECONDS = 4;
/** The centre of mass is tracked for at most this many bodies, and else taken to be still. */
const MAX_TRACKED = 32;
/** Canvases are slow to dash lines that run far outside them. */
const FAR = 2000;

/** Where one body is going, with the bodies that the camera's frame of reference needs. */
export interface Path {
  id: number;
  moments: Moment[];
  /** Whether each moment can give its own frame of reference. */
  framed: boolean;
}

/** About one orbit: a speed of s times the circular one makes it (2 − s²)^−1.5 times as long. */
function durationFor({ body, placement }: BodyDraft, speed: number): number {
  if (placement.period === null) return UNBOUND_SECONDS * speed;
  const share = distance(body.velocity, placement.rest) / placement.speed;
  return placement.period * Math.min(LONGEST, Math.max(0, 2 - share * share) ** -1.5);
}

function momentsOf({ time, paths }: Prediction, masses: Float64Array): Moment[] {
  const ids = Uint32Array.from(paths, ({ id }) => id);
  const roster: Roster = { ids, masses, radii: new Float64Array(), colors: new Uint32Array() };
  return Array.from(time, (now, k) => {
    const positions = new Float64Array(3 * ids.length);
    for (const [i, path] of paths.entries()) {
      positions.set(path.positions.subarray(3 * k, 3 * k + 3), 3 * i);
    }
    return { time: now, positions, roster };
  });
}

/** Takes the run's own steps, on a copy that has the draft in it if it is `pending`. */
export async function predict(
  editor: Editor,
  draft: BodyDraft,
  pending: boolean,
): Promise<Path | undefined> {
  const { figure } = editor.context;
  const { roster } = editor.moment;
  const { id } = draft.placement;
  const steps = Math.min(MAX_STEPS, Math.floor((2 * MAX_PAIRS) / (roster.ids.length + 1) ** 2));
  if (steps < 2) return undefined;
  const duration = Math.min(
    steps * Math.abs(figure.run.frame.dt),
    durationFor(draft, speedOf(figure.scene)),
  );
  const { follow, rotateWith = [] } = cameraOf(figure);
  const few = roster.ids.length <= MAX_TRACKED;
  const others = [...roster.ids].filter(
    (other) => few || other === follow || (rotateWith as readonly number[]).includes(other),
  );
  const ids = [...new Set([...others, id])].sort((a, b) => a - b);
  const masses = Float64Array.from(ids, (each) => roster.masses[indexOfId(roster, each)] ?? 0);
  try {
    const edit = pending ? editOf(draft) : undefined;
    const prediction = await editor.ask('path', { duration, ids }, { edit });
    return {
      id,
      moments: momentsOf(prediction, masses),
      framed: few || follow !== 'center-of-mass',
    };
  } catch (error) {
    // A draft that the engine refuses has no path. Letting go of it will say why.
    if (error instanceof LabError) return undefined;
    throw error;
  }
}

/** Each point is seen from the frame of reference of its own moment, as on a trail. */
export function paintPath(pen: CanvasRenderingContext2D, layer: Layer, path: Path): void {
  const { camera, box } = layer.projection;
  let joined = false;
  pen.beginPath();
  for (const moment of path.moments) {
    const projection = path.framed ? new Projection(camera, box, moment) : layer.projection;
    const [x, y] = projection.point(positionAt(moment, indexOfId(moment.roster, path.id)));
    const near = projection.contains(x, y, FAR);
    if (near && joined) pen.lineTo(x, y);
    else if (near) pen.moveTo(x, y);
    joined = near;
  }
  pen.setLineDash([5, 5]);
  pen.lineDashOffset = 0;
  pen.stroke();
  pen.setLineDash([]);
}
