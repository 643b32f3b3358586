import type { Engine } from '../engine/engine';
import { checkPresentation } from '../engine/presentation';
import type { Body, Camera, Scene, Units, Vector } from '../engine/scene';
import { checkName } from './limits';
import type { Report } from './report';
import type { Task } from './task';
import type { ImportOptions, UnitChoice } from './types';
import { COMMON_UNITS, gravitationalConstant, unitOf } from './units';

/** The options, once they have been checked. */
export interface ImportSettings extends ImportOptions {
  units: UnitChoice;
}

export interface PlacedBody extends Body {
  position: Vector;
  velocity: Vector;
}

/** What a reader found, before a time step and a view are chosen. */
export interface ImportDraft extends Pick<Scene, 'epoch' | 'source' | 'softening'> {
  bodies: PlacedBody[];
  units: Units;
  G: number;
  assumedG?: boolean;
  dt?: number;
  /** Of the view, about the origin. */
  radius?: number;
  placeOf(body: number): Report;
}

const LARGE_SCENE = 2000;
const LONGEST_TITLE = 200;
const LABELLED_SCENE = 40;
const PAUSE_EVERY = 4096;
/** How far, in powers of ten, the G that would make the orbits circles may be from a unit system's. */
const LIKELY_DECADES = 1.3;

/** Checks the bodies one by one, and packs them as the engine takes them: m x y z vx vy vz. */
function* pack({ bodies, placeOf }: ImportDraft, softening: number): Task<Float64Array> {
  const packed = new Float64Array(7 * bodies.length);
  // Most bodies differ in x already, and need no key for the whole position.
  const byX = new Map<number, number>();
  const byPosition = new Map<string, number>();
  for (const [i, { mass, position, velocity }] of bodies.entries()) {
    if (i % PAUSE_EVERY === 0) yield;
    const values = [mass, ...position, ...velocity];
    if (!values.every(Number.isFinite))
      throw placeOf(i).error('A value is too large for these units.');
    checkName(bodies[i].name, () => placeOf(i));
    packed.set(values, 7 * i);
    if (softening > 0) continue;
    const first = byX.get(position[0]);
    if (first === undefined) {
      byX.set(position[0], i);
      continue;
    }
    const key = position.join();
    const twin = key === bodies[first].position.join() ? first : byPosition.get(key);
    if (twin === undefined) byPosition.set(key, i);
    else if (mass !== 0 || bodies[twin].mass !== 0) {
      const label = (j: number) => bodies[j].name ?? `#${j + 1}`;
      throw placeOf(i).ask(
        'softening',
        'The bodies {0} and {1} are at the same point. Move one, or set the option "softening".',
        label(twin),
        label(i),
      );
    }
  }
  return packed;
}

function doubtG(circularG: number, heaviest: number, report: Report): void {
  const plausible = circularG === 0 ? heaviest < 1e15 : circularG > 0.01 && circularG < 10;
  if (plausible) return;
  const misses = COMMON_UNITS.map((units) => {
    const [length, time, mass] = units.split(',');
    const G = gravitationalConstant(
      unitOf('length', length),
      unitOf('time', time),
      unitOf('mass', mass),
    );
    return Math.abs(Math.log10(circularG / G));
  });
  const likely = COMMON_UNITS[misses.indexOf(Math.min(LIKELY_DECADES, ...misses))];
  if (likely) {
    report.warn(
      'No units are given, so G is 1, but the values look like {0}. Set the option "units" or "G".',
      likely,
    );
  } else {
    report.warn(
      'No units are given, so G is 1, but the values suggest otherwise. Set the option "units" or "G".',
    );
  }
}

/** Makes a scene of the draft, with the time step and the view that the engine suggests. */
export function* finish(
  draft: ImportDraft,
  report: Report,
  options: ImportSettings,
  engine: Engine,
): Task<Scene> {
  const { bodies, units, G, epoch, source } = draft;
  const softening = options.softening ?? draft.softening ?? 0;
  const givenDt = options.dt ?? draft.dt;
  if (G < 0 || softening < 0 || givenDt === 0) {
    throw draft.placeOf(0).error('G and the softening cannot be negative, and dt cannot be 0.');
  }
  const scales = engine.scales(yield* pack(draft, softening), G, softening);
  const negative = bodies.findIndex(({ mass }) => mass < 0);
  if (negative >= 0)
    draft.placeOf(negative).warn('A mass is negative, so the scene runs under the direct sum.');
  const heaviest = bodies.reduce((most, { mass }) => Math.max(most, mass), 0);
  if (draft.assumedG) doubtG(scales.circularG, heaviest, report);

  let camera: Camera;
  if (draft.radius && draft.radius > 0) camera = { radius: draft.radius };
  else if (negative >= 0 || heaviest === 0)
    camera = { radius: scales.radius, center: scales.center };
  else camera = { radius: scales.radius, follow: 'center-of-mass' };
  // Ten labels that all say "pin" tell nothing apart.
  const names = bodies.length <= LABELLED_SCENE ? bodies.flatMap(({ name }) => name ?? []) : [];
  const labels = names.length > 0 && new Set(names).size > 0.6 * names.length;

  Object.assign(report.preview, { units, G, count: bodies.length });
  const scene: Scene = {
    version: 1,
    ...(report.place.file
      ? { title: report.place.file.split(/[/\\]/).at(-1)?.slice(0, LONGEST_TITLE) }
      : {}),
    ...(source ? { source } : {}),
    ...(Object.keys(units).length > 0 ? { units } : {}),
    ...(epoch === undefined ? {} : { epoch }),
    G,
    ...(softening > 0 ? { softening } : {}),
    dt: givenDt ?? scales.dt,
    // A step that is given is meant for a method that takes it.
    ...(scales.adaptive && givenDt === undefined ? { method: 'gauss-radau' } : {}),
    solver: bodies.length > LARGE_SCENE && negative < 0 ? 'auto' : 'direct',
    bodies,
    view: { speed: scales.speed, trail: scales.trail, camera, labels },
  };
  report.blame(() => checkPresentation(scene, engine.catalog));
  return scene;
}
