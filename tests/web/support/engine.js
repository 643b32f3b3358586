import { load } from 'orbitlab';
import { onTestFinished } from 'vitest';
import { sharedEngine } from '../../../web/src/engine/module';

export const lab = await load();
export const engine = await sharedEngine();
export const methodIds = lab.methods.map(({ id }) => id);

/** A scene with G = 1 from rows of `m x y z vx vy vz [radius]`. */
export function sceneOf(rows, settings = {}) {
  const bodies = rows.map(([mass, x, y, z, vx, vy, vz, radius]) => ({
    mass,
    position: [x, y, z],
    velocity: [vx, vy, vz],
    radius,
  }));
  return { version: 1, dt: 0.01, bodies, ...settings };
}

/** Disposes of a simulation or a run when the test ends. */
export function owned(run) {
  onTestFinished(() => run.dispose());
  return run;
}

export const simulate = (source, overrides) => owned(lab.simulation(source, overrides));

export const startRun = (scene) => owned(engine.run(scene));

/** All that can be seen of a run. `toEqual` compares its numbers bit for bit. */
export function observe(run) {
  return {
    time: run.time,
    ids: run.ids(),
    masses: run.masses(),
    radii: run.radii(),
    positions: run.positions(),
    velocities: run.velocities(),
    diagnostics: run.diagnostics(),
  };
}

export const throughJson = (value) => JSON.parse(JSON.stringify(value));

export function largestDifference(first, second) {
  if (first.length !== second.length) return Number.POSITIVE_INFINITY;
  return Math.max(0, ...Array.from(first, (value, i) => Math.abs(value - second[i])));
}

/** The methods that the engine accepts for a scene. */
export function methodsFor(scene) {
  const run = engine.run({ ...scene, method: 'rk4' });
  const { methods } = run.describe();
  run.dispose();
  return methodIds.filter((id) => methods[id].applies);
}

/** A preset with few enough bodies for a quick test. */
export function smallPreset(id) {
  const scene = lab.scene(id);
  if (scene.generator) scene.generator.count = 60;
  return scene;
}
