import type { Context } from '../ui/context';
import { energyWords } from './energy-words';
import { overTime, percentages } from './over-time';
import type { Panel } from './panel';

export function energyPanel(context: Context): Panel {
  const { figure, t } = context;
  return overTime(context, {
    title: () => t(energyWords(figure).title),
    name: () => energyWords(figure).column,
    unit: () => '%',
    remark: () => (figure.run.can.conservesEnergy ? '' : t('true losses included')),
    scale: 'wide',
    inOrbits: true,
    ahead: (forecast) => ({
      y: percentages(forecast.energyError),
      low: percentages(forecast.energyErrorMin),
      high: percentages(forecast.energyErrorMax),
    }),
    live: (records) => percentages(records.map(({ energyError }) => energyError)),
  });
}
