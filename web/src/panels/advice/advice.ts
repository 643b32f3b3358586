import type { Advice, Recommendation, Studies } from '../../engine/types';
import type { Context } from '../../ui/context';
import { h, setText } from '../../ui/dom';
import { formatNumber, roundBelow, withUnit } from '../../ui/format';
import { textButton } from '../../ui/icons';
import { type Look, methodLook, swatch } from '../../ui/method-style';
import { CodeBox } from '../formulas/code-box';
import { stepCode } from '../formulas/step-code';
import { Heading, labelled } from '../heading';
import { cameraOf } from '../motion/camera';
import type { Column, Panel } from '../panel';
import { spanOf } from '../study/span';
import { progressBar, StudyWatcher, say } from '../study/watcher';
import css from './advice.css';
import { Field } from './field';

/** The error that is allowed at first, as a share of the picture's radius. */
const USUAL_ERROR = 0.01;
/** In ms. */
const PATIENCE = 200;
const FRAMES_A_SECOND = 60;

/** As a programmer would type it, which also keeps a column narrow. */
function compact(value: number, digits: number): string {
  return value > 0 && value < 1e-3 ? value.toExponential(digits - 1) : formatNumber(value, digits);
}

/** The methods that meet an accuracy, each at its largest step, cheapest first. */
export function advicePanel(context: Context): Panel {
  const { figure, theme, t } = context;
  const heading = new Heading(context, t('Step advice'));
  context.addStyle(css);
  const duration = new Field(t('Duration'));
  const allowed = new Field(t('Allowed position error'));
  const button = textButton('', () => (watch.busy ? cancel() : start()));
  const progress = progressBar(context);
  const verdict = h('p', { class: 'verdict', role: 'status' });
  const results = h('div');
  const code = new CodeBox(context);
  const node = h(
    'div',
    { class: 'column' },
    heading.node,
    h('div', { class: 'fields' }, duration.node, allowed.node, button, progress),
    verdict,
    results,
    code.node,
  );
  let opened: unknown;
  let rows: { choice: Recommendation; button: HTMLElement }[] = [];
  /** Whether the next answer is to the button, and not to a slider that the reader is holding. */
  let awaited = false;

  const lookOf = (method: string): Look => methodLook(method, figure.catalog, theme, t);
  const isAdaptive = ({ method }: Recommendation): boolean =>
    figure.run.description.methods[method].adaptive;
  const inSeconds = (): boolean => figure.scene.units?.time === 's';

  const request = (): Studies['advice']['options'] | undefined => {
    const { duration: span, positionError } = figure.view.choices?.advice ?? {};
    const framesPerSecond = inSeconds() ? FRAMES_A_SECOND : undefined;
    return span && positionError ? { duration: span, positionError, framesPerSecond } : undefined;
  };
  const ask = (span?: number, positionError?: number): void => {
    figure
      .choose('advice', { duration: span, positionError, method: undefined })
      .catch(figure.report);
  };

  const clear = (message: string): void => {
    watch.clear();
    rows = [];
    results.replaceChildren();
    setText(verdict, message);
    context.redraw();
  };

  const cancel = (): void => {
    ask();
    clear(t('Cancelled.'));
  };

  const start = (): void => {
    const fields = [duration, allowed];
    for (const field of fields) field.input.ariaInvalid = String(!field.valid);
    const wrong = fields.find((field) => !field.valid);
    awaited = !wrong;
    if (wrong) ask();
    else ask(duration.value, allowed.value);
    clear(wrong ? t('{0}: “{1}” is not a number above zero.', wrong.label, wrong.input.value) : '');
  };
  for (const { input } of [duration, allowed]) {
    input.addEventListener('keydown', ({ key }) => key === 'Enter' && start());
  }

  const stepsInFrame = ({ method }: Recommendation): number | undefined =>
    watch.answers[0]?.result.frameSteps.find((each) => each.method === method)?.steps;

  /** The step of the code that is shown, which in a game divides the frame. */
  const stepOf = (choice: Recommendation): number => {
    const steps = stepsInFrame(choice);
    return steps ? 1 / (FRAMES_A_SECOND * steps) : choice.dt;
  };

  const apply = (choice: Recommendation): void => {
    const { method } = choice;
    const { scene, view } = figure.intended.withView({ methods: [method], equalCost: false });
    const choices = { ...view.choices, advice: { ...view.choices?.advice, method } };
    const dt = Math.sign(scene.dt) * stepOf(choice);
    figure.restart({ method, dt, view: { ...view, choices } }).catch(figure.report);
    showCode();
    code.node.firstElementChild?.scrollIntoView({ block: 'nearest' });
  };

  const showCode = (): void => {
    const method = figure.intended.view.choices?.advice?.method;
    const applied = rows.find(({ choice }) => choice.method === method)?.choice;
    code.node.hidden = !applied;
    if (!applied) return;
    const steps = stepsInFrame(applied);
    code.show(
      applied.method,
      steps
        ? `const stepsPerFrame = ${steps}; // at ${FRAMES_A_SECOND} frames a second\nconst dt = 1 / (${FRAMES_A_SECOND} * stepsPerFrame);`
        : `const dt = ${applied.dt};`,
    );
  };

  const table = (choices: Recommendation[]): HTMLElement => {
    const { time, length } = figure.scene.units ?? {};
    const headings = [
      t('Method'),
      labelled(context, 'Δt', time),
      ...(inSeconds() ? [t('Steps a frame at {0} Hz', FRAMES_A_SECOND)] : []),
      t('Force evaluations'),
      labelled(context, t('Error'), length),
    ];
    rows = choices.map((choice) => {
      const look = lookOf(choice.method);
      return {
        choice,
        button: h('button', { type: 'button' }, swatch(look), look.label),
      };
    });
    const lines = rows.map(({ choice, button: name }) =>
      h(
        'tr',
        { click: () => apply(choice) },
        h('th', { scope: 'row' }, name),
        h('td', {}, isAdaptive(choice) ? t('adaptive') : compact(choice.dt, 3)),
        inSeconds() && h('td', {}, formatNumber(stepsInFrame(choice) ?? Number.NaN)),
        h('td', {}, formatNumber(choice.forceEvaluations)),
        h('td', {}, compact(choice.error, 2)),
      ),
    );
    return h(
      'table',
      { class: 'numbers ranking' },
      h('thead', {}, h('tr', {}, ...headings.map((text) => h('th', { scope: 'col' }, text)))),
      h('tbody', {}, ...lines),
    );
  };

  const conclusion = ({ choices: [best], stopped }: Advice): string => {
    const { time, length } = figure.scene.units ?? {};
    const { options } = watch.answers[0];
    const asked = [withUnit(options.positionError, length, t), withUnit(options.duration, time, t)];
    if (stopped) return `${t('The true motion could not be found.')} ${say(context, stopped)}`;
    if (!best) {
      return t(
        'No method stays within {0} for {1} at a cost that can be tried. Allow more error or a shorter time.',
        ...asked,
      );
    }
    return t(
      '{0} is the cheapest way to stay within {1} for {2}. Choose a row to run it and see its code.',
      lookOf(best.method).label,
      ...asked,
    );
  };

  const watch: StudyWatcher<'advice'> = new StudyWatcher(
    context,
    node,
    () => {
      const advice = watch.answers[0]?.result;
      if (!advice) {
        const { problem } = watch;
        ask();
        return clear(problem);
      }
      const { choices, leftOut } = advice;
      const copyable = choices.find(({ method }) => stepCode(figure.run.description, method));
      const aside =
        copyable && copyable !== choices[0]
          ? t('The cheapest that is short enough to copy is {0}.', lookOf(copyable.method).label)
          : '';
      setText(verdict, `${conclusion(advice)} ${aside}`.trim());
      results.replaceChildren(...(choices.length > 0 ? [table(choices)] : []));
      if (awaited) node.scrollIntoView({ block: 'nearest' });
      awaited = false;
      if (leftOut.length === 0) return;
      const reasons = leftOut.map(({ method, reason }) =>
        h('p', { class: 'panel-note' }, `${lookOf(method).label}: ${say(context, reason)}`),
      );
      const title = h('summary', {}, t('Methods left out: {0}', leftOut.length));
      results.append(h('details', { class: 'left-out' }, title, ...reasons));
    },
    PATIENCE,
  );
  watch.bar = progress;

  const draw = (): void => {
    const options = request();
    if (opened !== figure.document.opened) {
      opened = figure.document.opened;
      const { time = '', length = '' } = figure.scene.units ?? {};
      duration.reset(options?.duration ?? spanOf(figure), t(time));
      allowed.reset(
        options?.positionError ?? roundBelow(USUAL_ERROR * cameraOf(figure).radius),
        t(length),
      );
      clear(
        t(
          'Finds, by real runs, the largest step with which each method stays this close to the true motion.',
        ),
      );
    }
    if (options) watch.ask([{ look: lookOf('verlet'), name: 'advice', options }]);
    if (options && watch.answers.length === 0) setText(verdict, t('Trying every method…'));
    setText(button, watch.busy ? t('Cancel') : t('Find the cheapest'));
    showCode();
    const { opening, frame } = figure.run;
    for (const { choice, button: name } of rows) {
      const running =
        opening.lanes[0].method === choice.method &&
        [choice.dt, stepOf(choice)].includes(Math.abs(frame.dt));
      name.ariaPressed = String(running);
    }
  };

  draw();
  return {
    node,
    draw,
    summary: () => verdict.textContent ?? '',
    data(): Column[] {
      const { time, length } = figure.scene.units ?? {};
      const choices = watch.answers[0]?.result.choices ?? [];
      return [
        { name: 'method', values: choices.map(({ method }) => lookOf(method).label) },
        { name: 'time step', unit: time, values: choices.map(({ dt }) => dt) },
        { name: 'force evaluations', values: choices.map((choice) => choice.forceEvaluations) },
        { name: 'position error', unit: length, values: choices.map(({ error }) => error) },
      ];
    },
  };
}
