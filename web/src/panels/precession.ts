import type { Context } from '../ui/context';
import { phrase } from '../ui/words';
import { overTime } from './over-time';
import type { Panel } from './panel';

export function precessionPanel(context: Context): Panel {
  const { t } = context;
  return overTime(context, {
    title: () => t('False precession'),
    name: () => 'precession',
    unit: () => phrase('degrees'),
    remark: () => t('the true ellipse does not turn'),
    ahead: ({ precession }) => precession && { y: precession },
    absence: () => t('This needs two bodies, with no softening, on an orbit that is not a circle.'),
  });
}
