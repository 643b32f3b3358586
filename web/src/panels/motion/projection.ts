import type { Camera } from '../../engine/scene';
import type { Triple } from '../../engine/types';
import { indexOfId, type Moment } from '../../playback/track';
import type { Roster } from '../../session/frame';
import type { Box } from '../../ui/label-space';

/** A camera with nothing left to default but what it follows. */
export type FullCamera = Camera & Required<Pick<Camera, 'radius' | 'center' | 'yaw' | 'tilt'>>;

/** Three orthonormal rows. */
type Axes = [Triple, Triple, Triple];

/** The eye's distance from the centre, in camera radii: a mild perspective. */
const EYE_DISTANCE = 4;
/** What comes this close to the eye, as a share of that distance, is not drawn. */
const NEAR_PLANE = 0.1;
const WORLD_AXES: Axes = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const RADIANS = Math.PI / 180;

const dot = (a: readonly number[], b: readonly number[]): number =>
  a[0] * b[0] + a[1] * b[1] + a[2] * (b[2] ?? 0);
const each = (value: (axis: number) => number): Triple => [value(0), value(1), value(2)];
const mix = (axes: Axes, by: readonly number[]): Triple =>
  each((k) => by[0] * axes[0][k] + by[1] * axes[1][k] + (by[2] ?? 0) * axes[2][k]);

export function positionAt({ positions }: Moment, index: number): Triple {
  return each((axis) => positions[3 * index + axis]);
}

const centers = new WeakMap<Moment, Triple>();

function centerOfMass(moment: Moment): Triple {
  let center = centers.get(moment);
  if (!center) {
    const { positions, roster } = moment;
    let [mass, x, y, z] = [0, 0, 0, 0];
    for (let i = 0; i < roster.masses.length; i++) {
      const m = roster.masses[i];
      mass += m;
      x += m * positions[3 * i];
      y += m * positions[3 * i + 1];
      z += m * positions[3 * i + 2];
    }
    center = mass === 0 ? [0, 0, 0] : [x / mass, y / mass, z / mass];
    centers.set(moment, center);
  }
  return center;
}

/** The camera without any body to follow or turn with that is not there. */
export function cameraFor<Kind extends Camera>(camera: Kind, roster: Roster): Kind {
  const isThere = (id: number | string): boolean =>
    typeof id === 'string' || indexOfId(roster, id) >= 0;
  const { follow, rotateWith } = camera;
  return {
    ...camera,
    follow: follow !== undefined && isThere(follow) ? follow : undefined,
    rotateWith: rotateWith?.every(isThere) ? rotateWith : undefined,
  };
}

/**
 * The masses that the frame of reference rests on, or undefined if one of their bodies is not there.
 * Where they change, by a merger or an edit, the frame jumps.
 */
export function frameMasses({ follow, rotateWith }: Camera, roster: Roster): number[] | undefined {
  const ids = [...(typeof follow === 'number' ? [follow] : []), ...(rotateWith ?? [])];
  const indices = ids.map((id) => indexOfId(roster, id));
  if (indices.includes(-1)) return undefined;
  const total =
    follow === 'center-of-mass' ? [roster.masses.reduce((sum, mass) => sum + mass, 0)] : [];
  return [...total, ...indices.map((index) => roster.masses[index])];
}

/** The frame of reference at one moment: it rides on what is followed, and turns with a pair. */
function referenceFrame(camera: Camera, moment: Moment): { origin: Triple; axes: Axes } {
  let origin: Triple = [0, 0, 0];
  let axes = WORLD_AXES;
  const [first, second] = (camera.rotateWith ?? []).map((id) => indexOfId(moment.roster, id));
  if (first >= 0 && second >= 0) {
    const from = positionAt(moment, first);
    const line = each((axis) => moment.positions[3 * second + axis] - from[axis]);
    const length = Math.hypot(...line);
    const level = Math.hypot(line[0], line[1]);
    const { masses } = moment.roster;
    const share = masses[second] / (masses[first] + masses[second]) || 0;
    origin = each((axis) => from[axis] + share * line[axis]);
    if (level > 0) {
      const x = each((axis) => line[axis] / length);
      const y: Triple = [-line[1] / level, line[0] / level, 0];
      axes = [x, y, [-x[2] * y[1], x[2] * y[0], level / length]];
    }
  }
  if (camera.follow === 'center-of-mass') origin = centerOfMass(moment);
  const followed = typeof camera.follow === 'number' ? indexOfId(moment.roster, camera.follow) : -1;
  return { origin: followed >= 0 ? positionAt(moment, followed) : origin, axes };
}

/** Right, up and towards the eye, in the frame of reference. */
export function viewAxes({ yaw, tilt }: FullCamera): Axes {
  const [cy, sy] = [Math.cos(yaw * RADIANS), Math.sin(yaw * RADIANS)];
  const [ct, st] = [Math.cos(tilt * RADIANS), Math.sin(tilt * RADIANS)];
  return [
    [cy, sy, 0],
    [-sy * ct, cy * ct, st],
    [sy * st, -cy * st, ct],
  ];
}

/** For a graph: the point in the middle, and by how much each axis is stretched about it. */
export interface Stretch {
  middle: Triple;
  factors: Triple;
}

/** From world space at one moment to CSS pixels in one box. */
export class Projection {
  /** The point in the middle of the box. */
  readonly center: Triple;
  /** Right, up and towards the eye, in world space. */
  readonly axes: Axes;
  /** Pixels for a unit of length at the centre's depth. */
  readonly scale: number;
  readonly middleX: number;
  readonly middleY: number;

  constructor(
    readonly camera: FullCamera,
    readonly box: Box,
    moment: Moment,
    readonly stretch?: Stretch,
  ) {
    const frame = referenceFrame(camera, moment);
    const offset = mix(frame.axes, camera.center);
    this.center = each((axis) => frame.origin[axis] + offset[axis]);
    this.axes = viewAxes(camera).map((axis) => mix(frame.axes, axis)) as Axes;
    if (stretch) {
      const { middle, factors } = stretch;
      this.center = each((axis) => middle[axis] + (offset[axis] / factors[axis] || 0));
      this.axes = this.axes.map((row) => each((axis) => row[axis] * factors[axis])) as Axes;
    }
    this.scale = Math.min(box.width, box.height) / 2 / camera.radius;
    this.middleX = box.x + box.width / 2;
    this.middleY = box.y + box.height / 2;
  }

  /**
   * Writes x, y and nearness for each position, from `out[at]` on. Nearness is the enlargement by
   * perspective: 1 at the centre's depth, and NaN, like x and y, behind the eye.
   */
  project(positions: ArrayLike<number>, out: Float32Array | number[], at = 0): void {
    // A trail calls this for each of its moments, and unpacking as lists would be most of the cost.
    const { axes, center, scale, middleX, middleY } = this;
    const { 0: rx, 1: ry, 2: rz } = axes[0];
    const { 0: ux, 1: uy, 2: uz } = axes[1];
    const { 0: ex, 1: ey, 2: ez } = axes[2];
    const { 0: cx, 1: cy, 2: cz } = center;
    const perDepth = 1 / (EYE_DISTANCE * this.camera.radius);
    for (let i = 0; i < positions.length; i += 3) {
      const x = positions[i] - cx;
      const y = positions[i + 1] - cy;
      const z = positions[i + 2] - cz;
      const distance = 1 - (x * ex + y * ey + z * ez) * perDepth;
      const nearness = distance > NEAR_PLANE ? 1 / distance : Number.NaN;
      out[at + i] = middleX + (x * rx + y * ry + z * rz) * scale * nearness;
      out[at + i + 1] = middleY - (x * ux + y * uy + z * uz) * scale * nearness;
      out[at + i + 2] = nearness;
    }
  }

  point(position: readonly number[]): Triple {
    const out: Triple = [0, 0, 0];
    this.project([position[0], position[1], position[2] ?? 0], out);
    return out;
  }

  /** A vector's parts to the right and downwards, with no scale or perspective. */
  direction(vector: readonly number[]): [number, number] {
    return [dot(this.axes[0], vector), -dot(this.axes[1], vector)];
  }

  /** The point under a pixel: in the plane at height z, or at the centre's depth if that is edge-on. */
  unproject(x: number, y: number, z = 0): Triple {
    const offset = mix(this.axes, [
      (x - this.middleX) / this.scale,
      (this.middleY - y) / this.scale,
    ]);
    const level = each((axis) => this.center[axis] + offset[axis]);
    const eye = each(
      (axis) => this.center[axis] + EYE_DISTANCE * this.camera.radius * this.axes[2][axis],
    );
    const along = (eye[2] - z) / (eye[2] - level[2]);
    if (Math.abs(this.axes[2][2]) < 0.2 || !(along > NEAR_PLANE && along < 10)) return level;
    return [eye[0] + along * (level[0] - eye[0]), eye[1] + along * (level[1] - eye[1]), z];
  }

  contains(x: number, y: number, margin = 0): boolean {
    const { box } = this;
    return (
      Math.abs(x - this.middleX) <= box.width / 2 + margin &&
      Math.abs(y - this.middleY) <= box.height / 2 + margin
    );
  }
}
