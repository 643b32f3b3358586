import { Transport } from '../controls/transport';
import { downloaded } from '../engine/error';
import { toolTypes } from '../tools/registry';
import type { ToolContext } from '../tools/tool';
import { h } from '../ui/dom';
import { iconButton } from '../ui/icons';
import type { Drawer, Opener } from './drawer';

/** The bar under the picture: play and the timeline, and the buttons that open the drawer. */
export class ToolBar {
  readonly node: HTMLElement;
  readonly draw: () => void;
  private readonly transport: Transport;
  private readonly openers: Record<string, Opener> = {};
  private readonly fullscreen: HTMLElement;

  constructor(
    private readonly context: ToolContext,
    private readonly drawer: Drawer,
    settings: HTMLElement,
  ) {
    const { host, figure, t } = context;
    const add = (id: string, button: HTMLElement, load: Opener['load']): HTMLElement => {
      this.openers[id] = { button, load };
      button.addEventListener('click', () => (this.isOpen(id) ? drawer.close() : this.open(id)));
      button.ariaExpanded = 'false';
      button.dataset.control = id;
      return button;
    };
    this.fullscreen = iconButton('fullscreen', t('Full screen'), () => {
      (host.matches(':fullscreen') ? document.exitFullscreen() : host.requestFullscreen()).catch(
        figure.report,
      );
    });
    this.fullscreen.dataset.control = 'fullscreen';
    this.transport = new Transport(context);
    this.draw = this.transport.draw;
    this.node = h(
      'div',
      { class: 'bar', part: 'toolbar' },
      this.transport.node,
      ...toolTypes.map(({ id, icon, title, load }) =>
        add(id, iconButton(icon, t(title)), () => downloaded(load())),
      ),
      add('settings', iconButton('settings', t('Settings')), async () => () => ({
        node: settings,
      })),
      this.fullscreen,
    );
  }

  /** Opens a tool or the settings, whether or not its button is shown. */
  open(id: string): void {
    if (!this.isOpen(id)) this.context.figure.attempt(() => this.drawer.open(this.openers[id]));
  }

  isOpen(id: string): boolean {
    return this.drawer.opener === this.openers[id];
  }

  offers(id: string): boolean {
    return !this.openers[id].button.hidden;
  }

  update(hasSettings: boolean): void {
    const { context, node } = this;
    const offer = (id: string, offered: boolean): void => {
      // A tool whose button has gone no longer suits the scene.
      const withdrawn = !offered && this.offers(id) && this.isOpen(id);
      this.openers[id].button.hidden = !offered;
      if (withdrawn) this.drawer.close();
    };
    this.transport.update();
    for (const { id, suits, hasButton } of toolTypes) {
      const listed = this.isOpen(id) || hasButton?.(context.figure) !== false;
      offer(id, listed && context.shows(id) && suits?.(context.figure) !== false);
    }
    offer('settings', hasSettings);
    this.fullscreen.hidden = !context.shows('fullscreen') || !document.fullscreenEnabled;
    node.hidden = node.querySelector('button:not([hidden]), input:not([hidden])') === null;
  }
}
