import type { OneStep, Triple } from '../../engine/types';
import type { Look } from '../../ui/method-style';
import type { Translate } from '../../ui/words';
import { between, type Point, type Sheet } from './sheet';

export const CENTRE: Point = [0, 0];
export const START: Point = [0, 1];
const SUBSCRIPTS = '₁₂₃₄₅₆₇₈₉';

/** The engine's circle starts on its x axis, which the diagram points upwards. */
export function placeOf([x, y]: Triple, { radius }: OneStep): Point {
  return [y / radius, x / radius];
}

/** Where a velocity would lead from the start in the whole step. */
function reachOf(velocity: Triple, step: OneStep): Point {
  const [along, out] = placeOf(velocity, step);
  return [START[0] + along * step.dt, START[1] + out * step.dt];
}

export interface Construction {
  draw(sheet: Sheet, step: OneStep, look: Look, t: Translate): void;
  explain(t: Translate): string;
}

const tangent: Construction = {
  draw(sheet, step, look): void {
    const end = placeOf(step.end.position, step);
    const { muted } = sheet.theme;
    const corner = Math.min(0.06, end[0] / 2);
    sheet.line(
      [
        [0, 1 - corner],
        [corner, 1 - corner],
        [corner, 1],
      ],
      { color: muted },
    );
    sheet.line([CENTRE, end], { color: look.color });
    sheet.arrow(START, end, { ...look, width: 2 });
    sheet.label('vΔt', between(START, end), 'above', look.color);
    sheet.label('√(r² + v²Δt²)', between(CENTRE, end, 0.35), 'right', look.color);
  },
  explain: (t) =>
    t(
      'It follows the tangent, so its new distance is the long side of a right triangle: always more than r.',
    ),
};

function kickAndDrift(half: boolean): Construction {
  return {
    draw(sheet, step, look, t): void {
      const end = placeOf(step.end.position, step);
      const unkicked = reachOf(step.start.velocity, step);
      const { muted, text } = sheet.theme;
      sheet.arrow(START, unkicked, { color: muted });
      sheet.arrow(unkicked, end, { color: text, width: 1.4 });
      sheet.arrow(START, end, { ...look, width: 2 });
      sheet.label('vΔt', between(START, unkicked), 'above', muted);
      sheet.label(half ? t('½ kick') : t('kick'), between(unkicked, end, 0.3), 'right', text);
      sheet.label(t('drift'), between(START, end, 0.4), 'below', look.color);
      if (!half) return;
      const [along, out] = placeOf(step.evaluations[1].acceleration, step);
      const reach = step.dt ** 2 / 2;
      const turned: Point = [end[0] + along * reach, end[1] + out * reach];
      sheet.arrow(end, turned, { color: text, width: 1.4 });
      sheet.label(t('½ kick'), turned, 'below', text);
    },
    explain: (t) =>
      half
        ? t(
            'Half a kick turns the velocity, the body drifts, and the force where it lands gives the other half.',
          )
        : t(
            'The kick turns the velocity inwards first, and the body then drifts along the new one.',
          ),
  };
}

const slopes: Construction = {
  draw(sheet, step, look): void {
    const { muted, text } = sheet.theme;
    for (const [i, { position, velocity }] of step.evaluations.entries()) {
      const tip = reachOf(velocity, step);
      sheet.arrow(START, tip, { color: muted });
      if (i > 0) sheet.dot(placeOf(position, step), 2.5, text);
      // The third slope ends just short of the second, and above the step's own end.
      sheet.label(`k${SUBSCRIPTS[i]}`, tip, i === 2 ? 'above' : 'right', text);
    }
    sheet.arrow(START, placeOf(step.end.position, step), { ...look, width: 2 });
  },
  explain: (t) =>
    t(
      'Each slope k leads to a trial point, where the next is measured. The step is their weighted mean.',
    ),
};

const stations: Construction = {
  draw(sheet, step, look): void {
    const places = step.evaluations.map(({ position }) => placeOf(position, step));
    sheet.line([START, ...places, placeOf(step.end.position, step)], {
      color: look.color,
      width: 1.4,
    });
    for (const place of places) sheet.dot(place, 2.5, sheet.theme.text);
  },
  explain: (t) =>
    t('The dots are where it measures the force, joined in order. Some moves go backwards.'),
};

/** Of a custom step, the engine reports only where it finds the force. */
const ownStep: Construction = {
  draw: stations.draw,
  explain: (t) => t('The dots are where it measures the force, joined in order.'),
};

const alongOrbit: Construction = {
  draw(sheet, step, look): void {
    sheet.arc(0, Math.atan2(...placeOf(step.end.position, step)), { ...look, width: 2 });
  },
  explain: (t) => t('It follows the Kepler orbit itself, so with two bodies it makes no error.'),
};

/** The drawing that suits the moves that the method makes. */
export function constructionOf({ operations }: OneStep): Construction {
  const kinds = operations.map(({ kind }) => kind);
  if (kinds.every((kind) => kind === 'evaluate')) return ownStep;
  if (kinds.includes('stage')) return slopes;
  if (kinds.includes('orbit')) return alongOrbit;
  const moves = kinds.filter((kind) => kind === 'kick' || kind === 'drift').join();
  if (moves === 'drift,kick') return tangent;
  if (moves === 'kick,drift') return kickAndDrift(false);
  return moves === 'kick,drift,kick' ? kickAndDrift(true) : stations;
}
