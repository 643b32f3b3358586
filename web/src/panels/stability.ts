import type { Context } from '../ui/context';
import { formatNumber } from '../ui/format';
import { stacked } from './columns';
import type { Panel } from './panel';
import { Plot } from './plot/plot';
import { type Answer, methodSubjects, StudyWatcher, stepMarks, subjectsOf } from './study/watcher';

/** The part of the curves in which methods differ. */
const GROWTH_SHOWN = [0, 2.5];

/** A spring's energy growth in one step against ωΔt, with each method's limit. */
export function stabilityPanel(context: Context): Panel {
  const { t } = context;
  const plot = new Plot(context);
  let shownSteps = '';
  const steps = (): string =>
    subjectsOf(context)
      .map(({ dt }) => dt)
      .join();

  const limitOf = ({ result: { limit, omegaDt } }: Answer<'stability'>): string =>
    limit === null ? `> ${formatNumber(omegaDt[omegaDt.length - 1])}` : formatNumber(limit);

  const describe = (answer: Answer<'stability'>): string => {
    const { look, options, result } = answer;
    if (result.limit === 0) return t('{0} is unstable at every Δt.', look.label);
    const dt = methodSubjects(context).find(({ method }) => method === options.method)?.dt ?? 0;
    return t(
      '{0} is stable up to ωΔt {1}, and runs at {2}.',
      look.label,
      result.limit === null ? limitOf(answer) : `= ${limitOf(answer)}`,
      formatNumber(result.omega * Math.abs(dt), 4),
    );
  };

  const show = (): void => {
    const { answers, problem } = watch;
    shownSteps = steps();
    const limits = answers.map((answer) => ({ look: answer.look, text: limitOf(answer) }));
    plot.show({
      title: t('Energy factor per step'),
      x: { label: t('ωΔt (rad)'), tight: true, include: [0] },
      y: { label: t('above 1 it blows up'), include: GROWTH_SHOWN, fixed: true, tight: true },
      lines: answers.map(({ look, result }) => ({ look, x: result.omegaDt, y: result.growth })),
      marks: answers.slice(0, 1).flatMap(({ result: { omega } }) =>
        stepMarks(context, (dt) => ({
          x: omega * dt,
          before: true,
          label: `ωΔt = ${formatNumber(omega * dt)}`,
        })),
      ),
      legend: limits.length > 0 ? [{ text: t('Limit') }, ...limits] : [],
      note: problem,
    });
  };
  const watch: StudyWatcher<'stability'> = new StudyWatcher(context, plot.node, show);

  return {
    node: plot.node,
    draw(): void {
      watch.ask(
        methodSubjects(context).map(({ look, method }) => ({
          look,
          name: 'stability',
          options: { method },
        })),
      );
      if (shownSteps !== steps()) show();
    },
    summary: () => watch.answers.map(describe).join(' ') || watch.problem || t('Working…'),
    data: () =>
      stacked(
        watch.answers.map(({ look, result }) => ({
          method: look.label,
          columns: [
            { name: 'ωΔt', unit: 'rad', values: result.omegaDt },
            { name: 'energy factor per step', values: result.growth },
          ],
        })),
      ),
  };
}
