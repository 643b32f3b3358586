import { simulate } from './engine.js';

export const typed = (text, keys) => ({
  version: 1,
  dt: 0.01,
  system: { type: 'equations', text },
  ...keys,
});

/** The values of some formulas at a time. */
export function valuesAt(scene, time, formulas) {
  const sim = simulate(scene);
  sim.advanceTo(time);
  return formulas.map((formula) => sim.evaluate(formula));
}

/** From perihelion, in au and years, with no relativity. */
export const MERCURY = {
  version: 1,
  G: 4 * Math.PI ** 2,
  dt: 1e-4,
  method: 'verlet',
  bodies: [
    { name: 'Sun', mass: 1, position: [0, 0], velocity: [0, 0] },
    { name: 'Mercury', mass: 0, position: [0.3075, 0], velocity: [0, 12.44] },
  ],
};
