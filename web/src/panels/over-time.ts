import type { Forecast } from '../engine/types';
import type { Measures } from '../session/frame';
import { type Context, throttled } from '../ui/context';
import { withUnit } from '../ui/format';
import type { Look } from '../ui/method-style';
import { stacked } from './columns';
import { labelled } from './heading';
import type { Panel } from './panel';
import { type Axis, extentOf } from './plot/axis';
import { envelopeOf, type Samples } from './plot/envelope';
import { type Line, Plot } from './plot/plot';
import { grownSpan } from './study/span';
import { type Question, StudyWatcher, say, subjectsOf } from './study/watcher';

/** Something that can be plotted against time for each method. */
export interface Quantity {
  title(): string;
  /** Its column's name in an export, in English. */
  name(): string;
  unit(live: boolean): string | undefined;
  /** Said beside the title, after the unit. */
  remark?(): string;
  /** `wide` is linear until the values grow too large for that to show anything. */
  scale?: 'log' | 'wide';
  /** The axis need not reach zero. */
  floats?: boolean;
  /** Null where the scene has no such quantity. */
  ahead(forecast: Forecast): Omit<Samples, 'x'> | null;
  /** How to read it from a lane's records, where it can be. */
  live?(records: Measures[]): number[] | null;
  needsReference?: boolean;
  /** Why a method's line ends early, if it does. */
  gap?(forecast: Forecast): string;
  /** Said when there is nothing to plot. */
  absence?(): string;
}

interface Curve extends Samples {
  look: Look;
}

const SAMPLES = 2000;
/** In ms. */
const LIVE_INTERVAL = 120;
/** In ms. A forecast begun in the middle of a drag would be thrown away. */
const PATIENCE = 120;
const WIDEST_LINEAR = 1000;

export function timeAxis(context: Context, include: number[] = []): Axis {
  const { figure, t } = context;
  return { label: labelled(context, t('Time'), figure.scene.units?.time), tight: true, include };
}

export function lineOf(curve: Curve): Line {
  const band = envelopeOf(curve);
  return band ? { look: curve.look, ...band, fill: 0.2, width: 1.2 } : curve;
}

export function percentages(fractions: ArrayLike<number>): number[] {
  return Array.from(fractions, (fraction) => 100 * fraction);
}

/** The whole of `view.duration` at once with a cursor, or else the run so far. */
export function overTime(context: Context, quantity: Quantity): Panel {
  const { figure, t } = context;
  const plot = new Plot(context);
  let curves: Curve[] = [];
  let unit: string | undefined;
  let plotted: unknown;

  const show = (next: Curve[], note: string, span: number[] = []): void => {
    curves = next;
    const [low, high] = extentOf(curves.map(({ y }) => y));
    const wide = quantity.scale === 'wide' && Math.max(-low, high) > WIDEST_LINEAR;
    unit = quantity.unit(watch.answers.length === 0);
    plot.show({
      title: quantity.title(),
      x: timeAxis(context, span),
      y: {
        label: [unit && t(unit), quantity.remark?.(), wide && t('log scale')]
          .filter(Boolean)
          .join(', '),
        scale: quantity.scale === 'log' ? 'log' : wide ? 'signed-log' : undefined,
        include: quantity.floats ? [] : [0],
      },
      lines: curves.map(lineOf),
      note,
    });
  };

  const watch: StudyWatcher<'forecast'> = new StudyWatcher(
    context,
    plot.node,
    () => {
      const { answers, problem } = watch;
      const next = answers.flatMap(({ look, result }) => {
        const values = quantity.ahead(result);
        return values ? [{ look, x: result.time, ...values }] : [];
      });
      const stops = answers.flatMap(({ look, result }) => {
        const reason = result.stopped ? say(context, result.stopped) : quantity.gap?.(result);
        return reason ? [`${look.label}: ${reason}`] : [];
      });
      const span = answers.map(
        ({ options, result }) => result.time[0] + Math.sign(options.dt ?? 1) * options.duration,
      );
      const reached = withUnit(
        answers.at(-1)?.result.time.at(-1) ?? 0,
        figure.scene.units?.time,
        t,
      );
      const unfinished =
        watch.busy && t('The true motion is slow to work out. It has reached t = {0}.', reached);
      show(
        next,
        problem || stops[0] || unfinished || (next.length > 0 ? '' : (quantity.absence?.() ?? '')),
        span,
      );
    },
    PATIENCE,
  );

  const showLive = throttled(context, LIVE_INTERVAL, () => {
    const { tracks } = figure.run;
    const looks = context.looks();
    if (watch.busy || watch.answers.length > 0 || plotted === tracks[0].measures) return;
    plotted = tracks[0].measures;
    const next = tracks.map(({ records }, i) => ({
      look: looks[i],
      x: records.map(({ time }) => time),
      y: quantity.live?.(records) ?? [],
    }));
    show(next, '');
  });

  const questions = (edited: boolean): Question<'forecast'>[] => {
    return subjectsOf(context).map(({ look, method, dt }, lane) => ({
      look,
      name: 'forecast',
      lane: edited ? lane : undefined,
      // A reference can take any time.
      fillsIn: quantity.needsReference,
      options: {
        method,
        dt,
        duration: grownSpan(figure),
        samples: SAMPLES,
        positionError: quantity.needsReference ?? false,
      },
    }));
  };

  const describe = ({ look, x, y, low = y, high = y }: Curve): string => {
    const [least, greatest] = extentOf([low, high]);
    if (least > greatest) return t('{0}: nothing measured yet.', look.label);
    const amount = (value: number): string => withUnit(value, unit, t);
    return t(
      '{0}: between {1} and {2}, and {3} at t = {4}.',
      look.label,
      amount(least),
      amount(greatest),
      amount(y[y.length - 1]),
      withUnit(x[x.length - 1], figure.scene.units?.time, t),
    );
  };

  show([], '');
  return {
    node: plot.node,
    draw(): void {
      const { run } = figure;
      // After a change in mid-run, a forecast from the start no longer shows this run.
      const { edited } = run;
      const { measures } = run.tracks[0];
      const live = (edited || !figure.view.duration) && quantity.live?.(measures ? [measures] : []);
      plot.setCursor(live ? undefined : run.time);
      if (live) {
        watch.clear();
        showLive();
      } else {
        plotted = undefined;
        watch.ask(questions(edited));
      }
    },
    summary: () =>
      curves.map(describe).join(' ') ||
      watch.problem ||
      (watch.answers.length > 0 && quantity.absence?.()) ||
      t('Working…'),
    data: () =>
      stacked(
        curves.map(({ look, x, y }) => ({
          method: look.label,
          columns: [
            { name: 'time', unit: figure.scene.units?.time, values: x },
            { name: quantity.name(), unit, values: y },
          ],
        })),
      ),
  };
}
