import { MethodChips } from '../controls/method-chips';
import { SettingsPanel } from '../controls/settings';
import { Transport } from '../controls/transport';
import { showPanel } from '../controls/view-controls';
import { askedAfter } from '../panels/refinement/request';
import type { Figure } from '../playback/figure';
import { onNextFrame } from '../playback/frame-loop';
import { isRefining } from '../playback/plan';
import { toolTypes } from '../tools/registry';
import type { ToolContext } from '../tools/tool';
import { throttled } from '../ui/context';
import { adoptStyle, h } from '../ui/dom';
import { iconButton, textButton } from '../ui/icons';
import { laneLooks } from '../ui/method-style';
import type { Theme } from '../ui/theme';
import type { Words } from '../ui/words';
import { Drawer } from './drawer';
import { Notices } from './notices';
import { PanelSet } from './panel-set';
import { isRelevant } from './relevance';
import { guardSliders } from './touch-guard';

/** Everything that a running figure shows, in one language and one theme. */
export class FigureView {
  readonly node: HTMLElement;
  readonly context: ToolContext;
  readonly panels: PanelSet;
  private readonly life = new AbortController();
  private readonly transport: Transport;
  private readonly drawer: Drawer;
  private readonly drawSlowParts: () => void;
  private onScreen = false;
  private dirty = true;
  private changed = true;
  private readonly update: () => void;

  constructor(
    host: HTMLElement,
    private readonly figure: Figure,
    readonly words: Words,
    readonly theme: Theme,
  ) {
    const { t } = words;
    const { signal } = this.life;
    const context: ToolContext = {
      figure,
      words,
      t,
      theme,
      signal,
      ownsScreen: () => host.matches(':fullscreen, [fill]'),
      shows: (control) =>
        (figure.view.controls?.includes(control) ?? true) && isRelevant(control, figure.scene),
      looks: () => laneLooks(figure.run.opening.lanes, figure.catalog, theme, t),
      redraw: () => this.redraw(),
      addStyle: (css) => adoptStyle(host.shadowRoot as ShadowRoot, css),
      panels: () => this.panels.list(),
    };
    this.context = context;
    this.panels = new PanelSet(context);
    this.transport = new Transport(context);
    this.drawer = new Drawer(context);
    const chips = new MethodChips(context);
    const settings = new SettingsPanel(context);
    const notices = new Notices(context);

    const opener = (
      id: string,
      button: HTMLElement,
      load: Parameters<Drawer['toggle']>[1],
    ): HTMLElement => {
      button.addEventListener('click', () => this.drawer.toggle(button, load).catch(figure.report));
      button.ariaExpanded = 'false';
      button.dataset.control = id;
      return button;
    };
    const tools = toolTypes.map((tool) =>
      opener(tool.id, iconButton(tool.icon, t(tool.title)), tool.load),
    );
    const unfold = opener('settings', iconButton('settings', t('Settings')), async () => () => ({
      node: settings.folded,
    }));
    const check = textButton(t('Physics or numerics?'), () => {
      const asking = !isRefining(figure.intended.scene);
      const { frame, opening } = figure.run;
      if (asking) askedAfter.set(figure, Math.abs(frame.time - opening.clock.time));
      showPanel(context, 'refinement', asking).catch(figure.report);
    });
    check.dataset.control = 'refinement';
    const fullscreen = iconButton('fullscreen', t('Full screen'), () => {
      (host.matches(':fullscreen') ? document.exitFullscreen() : host.requestFullscreen()).catch(
        figure.report,
      );
    });
    fullscreen.dataset.control = 'fullscreen';

    const editButton = tools[toolTypes.findIndex(({ id }) => id === 'edit')];
    const invitation = textButton(t('Add bodies'), () => editButton.click());
    invitation.classList.add('invitation', 'primary');

    const bar = h(
      'div',
      { class: 'bar', part: 'toolbar' },
      this.transport.node,
      ...tools,
      unfold,
      fullscreen,
    );
    const top = h('div', { class: 'top' }, chips.node, check);
    const { main, side } = this.panels;
    this.node = h(
      'div',
      { class: 'face', lang: words.language },
      top,
      main,
      invitation,
      notices.node,
      bar,
      settings.quick,
      side,
      this.drawer.node,
    );

    guardSliders(this.node);

    let width = host.clientWidth;
    this.update = (): void => {
      this.panels.update();
      this.transport.update();
      chips.update();
      settings.update(width);
      notices.update();
      for (const [i, tool] of toolTypes.entries()) {
        tools[i].hidden = !context.shows(tool.id) || tool.suits?.(figure) === false;
      }
      invitation.hidden = editButton.hidden || figure.run.count > 0;
      unfold.hidden = !settings.hasFolded;
      fullscreen.hidden = !context.shows('fullscreen') || !document.fullscreenEnabled;
      check.hidden = !context.shows('refinement');
      check.ariaPressed = String(isRefining(figure.intended.scene));
      bar.hidden = bar.querySelector('button:not([hidden]), input:not([hidden])') === null;
      top.hidden = check.hidden && chips.node.childElementCount === 0;
      this.drawer.update();
      this.node.classList.toggle('busy', figure.loading);
    };
    this.drawSlowParts = throttled(context, 500, () => {
      notices.update();
      this.panels.summarize();
    });

    const change = (): void => {
      this.changed = true;
      this.redraw();
    };
    const resizing = new ResizeObserver(([entry]) => {
      width = entry.contentRect.width;
      change();
    });
    resizing.observe(this.node);
    signal.addEventListener('abort', () => resizing.disconnect());
    let { description } = figure.run;
    figure.on('change', change, signal);
    figure.on(
      'frame',
      () => {
        this.changed ||= description !== figure.run.description;
        description = figure.run.description;
        this.redraw();
      },
      signal,
    );
    this.refresh();
  }

  /** Brings the controls and the set of panels up to date at once. */
  refresh(): void {
    this.changed = false;
    this.update();
  }

  /** A figure that cannot be seen neither steps nor draws, and misses the time between. */
  setOnScreen(onScreen: boolean): void {
    if (onScreen === this.onScreen) return;
    this.onScreen = onScreen;
    if (onScreen) this.redraw();
    else this.figure.rest().catch(this.figure.report);
  }

  private redraw(): void {
    this.dirty = true;
    if (this.onScreen) onNextFrame(this.onFrame);
  }

  private readonly onFrame = async (now: number, budget: number): Promise<void> => {
    const { figure } = this;
    if (!this.onScreen || this.life.signal.aborted) return;
    const moving = figure.playing && !figure.run.stopped;
    if (moving) {
      onNextFrame(this.onFrame);
      const stepping = figure.animate(now, budget);
      // On the main thread this settles before the browser paints.
      if (!figure.run.inWorker) await stepping;
    }
    if (this.changed) this.refresh();
    if (!this.dirty && !(moving && figure.run.blend < 1)) return;
    this.dirty = false;
    this.panels.draw(now);
    this.drawer.draw(now);
    this.transport.draw();
    this.drawSlowParts();
  };

  dispose(): void {
    this.life.abort();
    this.node.remove();
  }
}
