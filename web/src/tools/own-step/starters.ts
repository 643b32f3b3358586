import type { Catalog, Description } from '../../engine/types';
import { routineOf } from '../../panels/formulas/routine';
import { stepText } from '../../panels/formulas/step-text';
import { phrase } from '../../ui/words';

export interface Starter {
  id: string;
  /** In English. */
  name: string;
  text: string;
}

const POSITION_VERLET: Starter = {
  id: 'position-verlet',
  name: phrase('Position Verlet'),
  text: `previous(0) = x - v*dt + a(x)*dt^2/2
next = 2*x - previous + a(x)*dt^2
previous = x
x = next`,
};

/** Each explicit method that applies, as the text of the step that it takes in this scene. */
export function startersFor(catalog: Catalog, { methods, capabilities }: Description): Starter[] {
  const builtIn = catalog.methods.flatMap(({ id, name, purpose }) => {
    const routine =
      purpose !== 'custom' && methods[id].applies && routineOf(methods[id].operations);
    return routine ? { id, name, text: stepText(routine, capabilities.velocityDependent) } : [];
  });
  return capabilities.firstOrder ? builtIn : [...builtIn, POSITION_VERLET];
}
