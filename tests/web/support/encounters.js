// Random scenes that are hard for a reference: each is rows for `sceneOf`, with G = 1.
import fc from 'fast-check';
import { fineRun } from './fine-run.js';

export const between = (min, max) =>
  fc.noBias(fc.integer({ min: 0, max: 1e6 })).map((n) => min + ((max - min) * n) / 1e6);
export const decades = (min, max) => between(min, max).map((power) => 10 ** power);
const angle = between(0, 2 * Math.PI);

/** A probe passes a small asteroid at speed, at t = 0.5. */
const flyby = fc
  .record({ mass: decades(-9, -6), miss: decades(-2.7, -2), speed: between(0.2, 0.5), angle })
  .map(({ mass, miss, speed, angle }) => {
    const [c, s] = [Math.cos(angle), Math.sin(angle)];
    const meeting = [
      [1, 0, 0, 0, 0, 0, 0],
      [mass, 1, 0, 0, 0, 1, 0],
      [0, 1 + miss, 0, 0, 0, 1 + speed * c, speed * s],
    ];
    return { rows: fineRun(meeting, -0.5, 500)(-0.5).rows, duration: 1, steps: 8000 };
  });

/** A satellite whose lowest point is just above or just below a surface of radius 1. */
const lowOrbit = fc
  .record({ clearance: decades(-4, -1.5), hits: fc.boolean(), e: between(0.04, 0.5), angle })
  .map(({ clearance, hits, e, angle }) => {
    const lowest = 1 + (hits ? -clearance : clearance);
    const highest = (lowest * (1 + e)) / (1 - e);
    const speed = Math.sqrt((1 - e) / highest);
    const [c, s] = [Math.cos(angle), Math.sin(angle)];
    const rows = [
      [1, 0, 0, 0, 0, 0, 0, 1],
      [1e-9, highest * c, 0, highest * s, 0, speed, 0, 0],
      [1e-6, 0, 30, 0, -0.18, 0, 0, 0],
    ];
    return { rows, duration: 15, steps: 8000, survivors: hits ? 2 : 3 };
  });

/** Two planets collide off centre, in a star's tide. */
const merger = fc
  .record({ mass: decades(-4, -2), offset: between(-0.02, 0.02), gap: between(0.1, 0.2) })
  .map(({ mass, offset, gap }) => {
    const rows = [
      [1, 0, 0, 0, 0, 0, 0, 0.05],
      [mass, 1, 0, 0, 0, 1, 0, 0.02],
      [mass / 3, 1 + offset, gap, 0, 0, 0.3, 0, 0.03],
    ];
    return { rows, duration: 1.5, steps: 6000, survivors: 2 };
  });

/** The same encounter, met by a run that goes backwards in time or forwards. */
function eitherWay(encounter) {
  return fc.tuple(encounter, fc.constantFrom(1, -1)).map(([{ rows, ...rest }, sign]) => ({
    ...rest,
    sign,
    rows: rows.map((row) => row.map((value, k) => (k >= 4 && k < 7 ? sign * value : value))),
  }));
}

export const ENCOUNTERS = {
  flybys: eitherWay(flyby),
  'low and grazing orbits': eitherWay(lowOrbit),
  mergers: eitherWay(merger),
};
