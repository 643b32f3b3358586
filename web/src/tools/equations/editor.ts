import { axisControls } from '../../controls/equation-controls';
import type { Engine } from '../../engine/engine';
import { equationsIn } from '../../engine/equations';
import { wholeEngine } from '../../engine/light';
import type { Listing, TextMistake } from '../../engine/types';
import typesetStyle from '../../panels/formulas/formulas.css';
import { typeset } from '../../panels/formulas/typeset';
import { say } from '../../panels/study/watcher';
import { isAbort } from '../../session/host';
import { changeDetector } from '../../ui/change-detector';
import type { Part } from '../../ui/context';
import { h, setText } from '../../ui/dom';
import { plainNumber } from '../../ui/format';
import { textButton } from '../../ui/icons';
import { makeWidget } from '../../ui/widgets';
import type { ToolContext } from '../tool';
import toolStyle from '../tool.css';
import style from './editor.css';
import { MarkedText } from './marked-text';
import { withEquations } from './rewrite';

/** After the last key, in ms. */
const TYPING_PAUSE = 300;
/** A longer draft is past every limit, and is not kept in the document. */
const LONGEST_DRAFT = 20_000;
const LONGEST_FIX = 40;

function helpOf({ t }: ToolContext): HTMLElement {
  const entries = [
    ["x'' = -k*x - c*x'", t('An equation, of first or second order')],
    ["x(0) = 1; x'(0) = 0", t('Its start')],
    ['k = 4', t('A number, which gets a slider')],
    ["energy = x'^2/2 + k*x^2/2", t('A quantity to use or plot')],
    ["r'' = -r/|r|^3; r(0) = [1, 0]", t('A vector, with parts r.x and r.y')],
    ["when y < 0: y' = -0.8*y'", t('An event. It can also say stop')],
    ['t pi sin cos exp log sqrt abs if(c, a, b)', t('The time, and some of the functions')],
  ];
  return h(
    'details',
    {},
    h('summary', {}, t('What can be written')),
    h(
      'dl',
      {},
      ...entries.flatMap(([code, meaning]) => [
        h('dt', {}, h('code', {}, code)),
        h('dd', {}, meaning),
      ]),
    ),
  );
}

/** Runs the text as it is typed. While that has a mistake, the last good run stays. */
class Editor implements Part {
  readonly node: HTMLElement;
  private readonly text: MarkedText;
  private readonly message = h('p', { role: 'status' });
  private readonly fixes = h('div', { class: 'tool-row' });
  private readonly lines: HTMLElement;
  private readonly axes: ReturnType<typeof makeWidget>[];
  private readonly runChanged = changeDetector();
  private timer?: ReturnType<typeof setTimeout>;
  /** The document's text or draft, as last seen or set here. */
  private known?: string;
  private opened?: unknown;

  constructor(
    private readonly context: ToolContext,
    private readonly engine: Engine,
  ) {
    const { figure, t } = context;
    context.addStyle(toolStyle + typesetStyle + style);
    this.text = new MarkedText(t('Equations'), () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.take(), TYPING_PAUSE);
    });
    this.lines = h('div', {
      class: 'equations',
      tabindex: 0,
      role: 'group',
      'aria-label': t('As it was read'),
    });
    this.axes = axisControls(context).map((control) => makeWidget(control, figure));
    const picture = h(
      'fieldset',
      {},
      h('legend', {}, t('Picture')),
      ...this.axes.map(({ node }) => node),
    );
    this.node = h(
      'div',
      { class: 'tool equation-editor' },
      this.text.node,
      this.message,
      this.fixes,
      this.lines,
      picture,
      helpOf(context),
    );
    // What was typed just before it closes still counts.
    context.signal.addEventListener('abort', () => {
      clearTimeout(this.timer);
      if (
        this.timer !== undefined &&
        context.host.isConnected &&
        figure.intended.opened === this.opened
      )
        this.take();
    });
    this.draw();
  }

  draw(): void {
    const { figure } = this.context;
    const { beginning, view, opened } = figure.intended;
    const text = equationsIn(beginning);
    if (text === undefined) return;
    const draft = view.choices?.equations?.draft;
    // A slider, another scene or the page's history has changed it.
    if ((draft ?? text) !== this.known) {
      clearTimeout(this.timer);
      this.timer = undefined;
      this.known = draft ?? text;
      this.text.show(this.known);
      this.showListing(this.engine.listing(text));
      if (draft !== undefined) this.showListing(this.engine.listing(this.text.input.value));
    }
    this.opened = opened;
    if (!this.runChanged(figure.run)) return;
    for (const [i, control] of axisControls(this.context).entries()) this.axes[i].show(control);
  }

  private tell(text: string, tone = ''): void {
    setText(this.message, text);
    this.message.className = tone;
  }

  private showMistake({ message, span, fixes }: TextMistake): void {
    const { t } = this.context;
    this.text.mark(span);
    const line =
      [...this.text.input.value].slice(0, span.from).filter((letter) => letter === '\n').length + 1;
    this.tell(
      `${t('Line {0}: {1}', line, say(this.context, message))} ${t('The last good run is still on show.')}`,
      'problem',
    );
    this.fixes.replaceChildren(
      ...fixes.map((fix) => {
        const written =
          fix.text.length > LONGEST_FIX
            ? `${fix.text.slice(0, LONGEST_FIX).trim()}…`
            : fix.text.trim();
        const label =
          fix.span.from === fix.span.to
            ? t('Add {0}', written)
            : written
              ? t('Write {0}', written)
              : t('Take it out');
        return textButton(label, () => {
          // The mark and its fixes are of the text as it was when they were made.
          if (this.timer === undefined) this.text.replace(fix.span, fix.text);
          this.take();
        });
      }),
    );
  }

  private showListing({ mistake, lines }: Listing): void {
    this.lines.classList.toggle('earlier', mistake !== null);
    if (mistake) {
      this.showMistake(mistake);
      return;
    }
    this.text.mark();
    this.tell('');
    this.fixes.replaceChildren();
    this.lines.replaceChildren(...lines.map(({ tex }) => typeset(tex)));
  }

  private async take(): Promise<void> {
    const { figure, words, t } = this.context;
    clearTimeout(this.timer);
    this.timer = undefined;
    const text = this.text.input.value;
    const { beginning } = figure.intended;
    const good = equationsIn(beginning);
    if (good === undefined) return;
    const listing = this.engine.listing(text);
    this.showListing(listing);
    try {
      if (listing.mistake || text === good) {
        const draft = listing.mistake && text.length <= LONGEST_DRAFT ? text : undefined;
        this.known = draft ?? good;
        await figure.choose('equations', { draft });
        return;
      }
      const { scene, rescaled } = withEquations(beginning, text, this.engine);
      this.known = text;
      if (rescaled)
        this.tell(
          t(
            'Δt is now {0}, and the plots cover {1}, to suit these equations.',
            plainNumber(scene.dt),
            plainNumber(scene.view?.duration ?? 0),
          ),
        );
      await figure.rewrite(scene, rescaled);
    } catch (error) {
      if (isAbort(error)) return;
      this.known = figure.intended.view.choices?.equations?.draft ?? good;
      this.tell(words.error(error), 'problem');
    }
  }
}

export async function loadEditor(): Promise<(context: ToolContext) => Part> {
  const engine = await wholeEngine();
  return (context) => new Editor(context, engine);
}
