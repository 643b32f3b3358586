import type { Measures } from '../session/frame';
import type { Translate } from '../ui/words';

type EnergyRecord = Pick<Measures, 'time' | 'energyError' | 'collisions'>;

/** A side of zero counts once the energy error has reached this on it. */
const NOTICEABLE = 0.01;
const ROUND_OFF = 1e-9;

function extent(errors: number[]): [low: number, high: number] {
  return [Math.min(...errors), Math.max(...errors)];
}

/** Whether it has gone up and down more than once, within the same bounds in each half of the run. */
function swings(errors: number[]): boolean {
  const [low, high] = extent(errors);
  const above = errors.map((error) => error > (low + high) / 2);
  const turns = above.filter((side, i) => i > 0 && side !== above[i - 1]).length;
  const half = errors.length >> 1;
  const [early, late] = [extent(errors.slice(0, half)), extent(errors.slice(half))];
  return turns >= 4 && early.every((bound, k) => Math.abs(bound - late[k]) < 0.2 * (high - low));
}

/** What a method has done to the energy, told from its records alone. */
export function energyLesson(
  name: string,
  all: EnergyRecord[],
  t: Translate,
  at: (time: number) => string,
): string {
  const records = all.filter(({ energyError }) => Number.isFinite(energyError));
  const errors = records.map(({ energyError }) => energyError);
  const changes = records.slice(1).map((to, i) => ({
    from: records[i].time,
    to: to.time,
    size: Math.abs(to.energyError - errors[i]),
    collided: to.collisions > records[i].collisions,
  }));
  const inFlight = changes.filter(({ collided }) => !collided);
  if (
    inFlight.length > 0 &&
    inFlight.length < changes.length &&
    inFlight.every(({ size }) => size < ROUND_OFF)
  ) {
    return t(
      '{0} keeps the energy between collisions, and changes it at them. The physics would not.',
      name,
    );
  }
  if (swings(errors)) {
    return t(
      '{0} makes the energy swing up and down, so far without drifting. The physics keeps it level.',
      name,
    );
  }

  const [low, high] = extent(errors);
  const now = errors[errors.length - 1];
  let fact = t('{0} has changed the energy, which the physics would keep.', name);
  if (now > high / 2 && low > -NOTICEABLE) {
    fact = t('{0} has gained energy that the physics never gave it.', name);
  } else if (now < low / 2 && high < NOTICEABLE) {
    fact = t('{0} has lost energy that the physics would keep.', name);
  } else {
    const rebounded =
      now > -low && errors.indexOf(low) < errors.findIndex((error) => error > NOTICEABLE);
    if (rebounded)
      return t(
        '{0} first lost energy, and then gained more than it had lost. The physics does neither.',
        name,
      );
    return fact;
  }
  const sudden = changes.find(({ size }) => size > (high - low) / 2);
  if (!sudden) return `${fact} ${t('The errors of its steps add up.')}`;
  // While the energy is still running away, the latest change is always the largest.
  if (sudden === changes.at(-1)) return fact;
  return `${fact} ${t('Most of that came between t = {0} and t = {1}.', at(sudden.from), at(sudden.to))}`;
}
