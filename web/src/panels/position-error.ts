import type { Context } from '../ui/context';
import { overTime } from './over-time';
import type { Panel } from './panel';

export function positionErrorPanel(context: Context): Panel {
  const { figure, t } = context;
  return overTime(context, {
    title: () => t('Position error'),
    name: () => 'position error',
    unit: () => figure.scene.units?.length,
    remark: () =>
      figure.run.can.exact ? t('against the exact solution') : t('against Gauss–Radau'),
    scale: 'log',
    needsReference: true,
    ahead: ({ positionError }) => positionError && { y: positionError },
    live: (records) =>
      records.at(-1)?.positionError == null
        ? null
        : records.map(({ positionError }) => positionError ?? Number.NaN),
    absence: () => t('With this many bodies, a reference run costs too much.'),
  });
}
