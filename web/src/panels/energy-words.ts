import type { Figure } from '../playback/figure';
import { phrase } from '../ui/words';

/** Where the physics itself loses energy, as to drag, the change is not the method's error. */
export function energyWords({ run }: Figure): { title: string; column: string; sentence: string } {
  return run.can.conservesEnergy
    ? { title: phrase('Energy error'), column: 'energy error', sentence: '{0}: energy error {1}.' }
    : {
        title: phrase('Change in energy'),
        column: 'change in energy',
        sentence: run.can.typed
          ? '{0}: the energy has changed by {1}.'
          : '{0}: the energy has changed by {1}, true losses included.',
      };
}
