import type { Refinement } from '../engine/types';
import type { Figure } from '../playback/figure';
import type { Context } from '../ui/context';
import { h, setText } from '../ui/dom';
import { formatNumber, withUnit } from '../ui/format';
import { textButton } from '../ui/icons';
import { lineOf, timeAxis } from './over-time';
import type { Column, Panel } from './panel';
import { type Mark, Plot } from './plot/plot';
import { grownSpan, spanOf } from './study/span';
import { progressBar, StudyWatcher, say } from './study/watcher';

/** The first look costs about this many pair forces in the three runs: some seconds. */
const FIRST_LOOK = 1e9;
/** From this many bodies on, one body's path says little about the whole. */
const CROWD = 100;
const FEWEST_STEPS = 4;
/** In ms. */
const PATIENCE = 100;

function firstSpan(figure: Figure): number {
  const { scene, run } = figure;
  const steps = Math.max(FEWEST_STEPS, Math.floor(FIRST_LOOK / run.weight.work));
  return Math.min(spanOf(figure), steps * Math.abs(scene.dt));
}

function cause(context: Context, result: Refinement): [string, string] {
  const { figure, t } = context;
  const at = (time: number): string => withUnit(time, figure.scene.units?.time, t);
  const { partTime, finePartTime, collisionTime, stopped, time } = result;
  const end = at(time[time.length - 1]);
  const parting =
    partTime === null
      ? t('The runs agree up to t = {0}.', end)
      : finePartTime === null
        ? t('The run at Δt parts from the others at t = {0}.', at(partTime))
        : t(
            'The run at Δt parts from the others at t = {0}, and those two part at t = {1}.',
            at(partTime),
            at(finePartTime),
          );
  const story = (...sentences: string[]): string =>
    [stopped ? say(context, stopped) : parting, ...sentences].join(' ');
  switch (result.verdict) {
    case 'converged':
      return [t('Physics.'), story(t('A smaller step would show the same motion.'))];
    case 'round-off':
      return [t('Physics.'), story(t('They differ by round-off alone.'))];
    case 'step-too-large':
      return [
        t('Numerics.'),
        story(t('From then on you are seeing the step: use a smaller Δt or a better method.')),
      ];
    case 'chaos':
      return [
        t('Chaos.'),
        story(
          t(
            'The motion itself magnifies a tiny change {0} times, so a smaller step only delays the parting. Trust its character, but not its details.',
            formatNumber(result.amplification, 1),
          ),
        ),
      ];
    case 'collision':
      return [
        t('A collision.'),
        story(
          collisionTime === null
            ? t('Bodies all but meet there.')
            : t(
                'The first is by t = {0}. Each falls between two steps, and adds an error that shrinks only in proportion to Δt.',
                at(collisionTime),
              ),
        ),
      ];
  }
}

function orderSentence({ t }: Context, { order, expectedOrder, verdict }: Refinement): string {
  if (order === null) return '';
  const measured = t(
    'The measured order is {0}, and the method’s is {1}.',
    formatNumber(order, 2),
    expectedOrder,
  );
  if (Math.abs(order - expectedOrder) <= 0.5) return measured;
  if (verdict === 'chaos') return `${measured} ${t('Chaos is why it is off.')}`;
  if (verdict === 'collision') return `${measured} ${t('The collision is why it is off.')}`;
  return `${measured} ${t('This Δt is too long for the true order to show.')}`;
}

/** "Physics or numerics?": how runs at Δt, Δt/2 and Δt/4 draw apart, and why. */
export function refinementPanel(context: Context): Panel {
  const { figure, t } = context;
  const plot = new Plot(context);
  const [headline, reason] = [h('b'), h('span')];
  const reach = (): number => figure.view.choices?.refinement?.reach ?? 1;
  let shownSpan = 0;
  const further = textButton(t('Look twice as far'), () =>
    figure.choose('refinement', { reach: 2 * reach() }).catch(figure.report),
  );
  const progress = progressBar(context);
  const node = h(
    'div',
    { class: 'column' },
    h('p', { class: 'verdict', role: 'status' }, headline, ' ', reason),
    h('div', { class: 'fields' }, progress, further),
    plot.node,
  );

  const present = (): Refinement | undefined => watch.answers[0]?.result;

  /** An early parting would be lost in the whole span, so the plot opens on it and grows. */
  const spanToShow = ({ time, partTime, finePartTime }: Refinement): number => {
    const whole = Math.abs(time[time.length - 1] - time[0]);
    const parting = Math.abs((finePartTime ?? partTime ?? Number.POSITIVE_INFINITY) - time[0]);
    const least = Math.max(4 * parting, 40 * Math.abs(time[1] - time[0]) || 0);
    return least < whole ? grownSpan(figure, least, whole / least) : whole;
  };

  const show = (): void => {
    const result = present();
    const looks = context.looks();
    const unit = figure.scene.units?.length;
    shownSpan = result ? spanToShow(result) : 0;
    const x =
      result?.time.filter((at) => Math.abs(at - result.time[0]) <= shownSpan * (1 + 1e-9)) ?? [];
    const columns = result ? [result.coarseSeparation, result.fineSeparation] : [];
    const names = [t('Δt from Δt/2'), t('Δt/2 from Δt/4')];
    const marks: Mark[] = result ? [{ y: result.tolerance, label: t('visibly apart') }] : [];
    if (result?.partTime != null) marks.push({ x: result.partTime, label: t('the runs part') });
    plot.show({
      title: t('Separation'),
      x: timeAxis(context),
      y: { label: unit ? t(unit) : '', scale: 'log' },
      lines: columns.map((y, i) => lineOf({ look: looks[i], x, y: y.subarray(0, x.length) })),
      legend: columns.map((_, i) => ({ look: looks[i], text: names[i] })),
      marks,
    });
    const [word, why] = result ? cause(context, result) : ['', watch.problem];
    setText(headline, word);
    const crowded = result?.partTime != null && figure.run.count >= CROWD;
    const sentences = [
      why,
      result && orderSentence(context, result),
      crowded && t('This is the body that differs most. The crowd as a whole may still be right.'),
    ];
    setText(reason, sentences.filter(Boolean).join(' '));
  };
  const watch: StudyWatcher<'refinement'> = new StudyWatcher(context, node, show, PATIENCE);
  watch.bar = progress;

  return {
    node,
    draw(): void {
      const { opening, frame, time } = figure.run;
      const options = {
        method: opening.lanes[0].method,
        dt: frame.dt,
        duration: reach() * firstSpan(figure),
        samples: figure.run.count > 8 ? 600 : 4000,
      };
      watch.ask([{ look: context.looks()[0], name: 'refinement', options }]);
      const result = present();
      further.hidden = watch.busy || !result || result.partTime !== null || result.stopped !== null;
      if (result && shownSpan !== spanToShow(result)) show();
      plot.setCursor(time);
    },
    summary: () => `${headline.textContent} ${reason.textContent}`.trim() || t('Working…'),
    data(): Column[] {
      const { time, length } = figure.scene.units ?? {};
      const result = present();
      return [
        { name: 'time', unit: time, values: result?.time ?? [] },
        { name: 'separation of Δt and Δt/2', unit: length, values: result?.coarseSeparation ?? [] },
        { name: 'separation of Δt/2 and Δt/4', unit: length, values: result?.fineSeparation ?? [] },
      ];
    },
  };
}
