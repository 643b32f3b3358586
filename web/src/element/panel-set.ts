import { arrange } from '../controls/settings';
import type { Panel } from '../panels/panel';
import { findPanel, titleOf } from '../panels/registry';
import { panelsOf } from '../playback/plan';
import { type Context, narrowed } from '../ui/context';
import { h, setText } from '../ui/dom';

interface Slot {
  node: HTMLElement;
  summary: HTMLElement;
  life: AbortController;
  loaded: Promise<void>;
  panel?: Panel;
}

/** The panels that the view names: the motion in the main place, and the rest beside or below it. */
export class PanelSet {
  readonly main = h('div', { class: 'main' });
  readonly side = h('div', { class: 'side' });
  private readonly slots = new Map<string, Slot>();

  constructor(private readonly context: Context) {}

  get loaded(): Promise<unknown> {
    return Promise.all([...this.slots.values()].map((slot) => slot.loaded));
  }

  list(): { name: string; title: string; panel: Panel }[] {
    return [...this.slots].flatMap(([name, { panel }]) =>
      panel ? [{ name, title: this.titleOf(name), panel }] : [],
    );
  }

  private titleOf(name: string): string {
    const { figure, t } = this.context;
    const { type, argument } = findPanel(name);
    const variant = type.variants?.(figure).find((each) => each.argument === argument);
    return t(variant?.title ?? titleOf(type, figure));
  }

  private make(name: string): Slot {
    const { figure } = this.context;
    const { type, argument } = findPanel(name);
    const summary = h('p', { class: 'unseen summary' });
    const node = h(
      'div',
      {
        class: `panel${type.fitsContent ? ' fits' : ''}`,
        part: 'panel',
        role: 'group',
        'data-panel': name,
      },
      summary,
    );
    const [context, life] = narrowed(this.context);
    const load = async (): Promise<void> => {
      const make = await type.load(figure);
      if (context.signal.aborted) return;
      slot.panel = make(context, argument);
      node.prepend(slot.panel.node);
      setText(summary, slot.panel.summary());
      context.redraw();
    };
    const slot: Slot = { node, summary, life, loaded: load().catch(figure.report) };
    return slot;
  }

  update(): void {
    const names = panelsOf(this.context.figure.scene);
    for (const [name, slot] of this.slots) {
      if (names.includes(name)) continue;
      slot.life.abort();
      this.slots.delete(name);
    }
    for (const name of names) if (!this.slots.has(name)) this.slots.set(name, this.make(name));
    for (const [name, { node }] of this.slots) node.ariaLabel = this.titleOf(name);
    const nodes = (inMain: boolean): HTMLElement[] =>
      names
        .filter((name) => (name === 'motion') === inMain)
        .map((name) => (this.slots.get(name) as Slot).node);
    arrange(this.main, nodes(true));
    arrange(this.side, nodes(false));
  }

  draw(now: number): void {
    for (const { panel } of this.slots.values()) panel?.draw?.(now);
  }

  summarize(): void {
    for (const { panel, summary } of this.slots.values())
      if (panel) setText(summary, panel.summary());
  }
}
