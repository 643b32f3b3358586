import type { ToolContext } from '../tools/tool';
import { narrowed, type Part } from '../ui/context';
import { h } from '../ui/dom';
import { iconButton } from '../ui/icons';

/** Where the settings or a tool unfold, one at a time. */
export class Drawer {
  readonly node: HTMLElement;
  private readonly title = h('strong');
  private readonly body = h('div', { class: 'drawer-body' });
  private current?: { button: HTMLElement; life: AbortController; part?: Part };

  constructor(private readonly context: ToolContext) {
    const close = (): void => {
      this.current?.button.focus();
      this.close();
    };
    this.node = h(
      'div',
      {
        class: 'drawer',
        part: 'drawer',
        role: 'group',
        tabindex: -1,
        hidden: true,
        keydown: (event: KeyboardEvent) => event.key === 'Escape' && close(),
      },
      h(
        'div',
        { class: 'drawer-head' },
        this.title,
        iconButton('close', context.t('Close'), close),
      ),
      this.body,
    );
  }

  async toggle(
    button: HTMLElement,
    load: () => Promise<(context: ToolContext) => Part>,
  ): Promise<void> {
    const wasOpen = this.current?.button === button;
    this.close();
    if (wasOpen) return;
    const [context, life] = narrowed(this.context);
    const current: Drawer['current'] = { button, life };
    this.current = current;
    button.ariaExpanded = 'true';
    this.title.textContent = button.title;
    this.node.ariaLabel = button.title;
    this.node.hidden = false;
    this.node.focus({ preventScroll: true });
    this.reveal();
    const make = await load();
    if (context.signal.aborted) return;
    current.part = make(context);
    this.body.replaceChildren(current.part.node);
    context.redraw();
  }

  /** On a phone the drawer is below the picture, and may have opened off the screen. */
  private reveal(): void {
    const view = this.node.parentElement;
    if (!view || this.node.offsetLeft > 0) return;
    view.scrollIntoView({ block: view.clientHeight > innerHeight ? 'start' : 'nearest' });
  }

  /** A tool whose button has gone no longer suits the scene. */
  update(): void {
    if (this.current?.button.hidden) this.close();
  }

  private close(): void {
    if (!this.current) return;
    this.current.life.abort();
    this.current.button.ariaExpanded = 'false';
    this.current = undefined;
    this.body.replaceChildren();
    this.node.hidden = true;
    this.context.redraw();
  }

  draw(now: number): void {
    this.current?.part?.draw?.(now);
  }
}
