import type { ToolContext } from '../tools/tool';
import { narrowed, type Part } from '../ui/context';
import { h } from '../ui/dom';
import { iconButton } from '../ui/icons';

export interface Opener {
  button: HTMLElement;
  load(): Promise<(context: ToolContext) => Part>;
}

/** Where the settings or a tool unfold, one at a time. */
export class Drawer {
  readonly node: HTMLElement;
  private readonly title = h('strong');
  private readonly body = h('div', { class: 'drawer-body' });
  private current?: { opener: Opener; life: AbortController; part?: Part };

  constructor(
    private readonly context: ToolContext,
    private readonly onToggle: () => void,
  ) {
    const close = (): void => {
      this.opener?.button.focus();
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

  get opener(): Opener | undefined {
    return this.current?.opener;
  }

  get isOpen(): boolean {
    return this.current !== undefined;
  }

  async open(opener: Opener): Promise<void> {
    const { button, load } = opener;
    this.close();
    const [context, life] = narrowed(this.context);
    const current: Drawer['current'] = { opener, life };
    this.current = current;
    button.ariaExpanded = 'true';
    this.title.textContent = button.title;
    this.node.ariaLabel = button.title;
    this.node.hidden = false;
    this.onToggle();
    this.node.focus({ preventScroll: true });
    this.reveal();
    const make = await load().catch((error: unknown) => {
      if (this.current === current) this.close();
      throw error;
    });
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

  close(): void {
    if (!this.current) return;
    this.current.life.abort();
    this.current.opener.button.ariaExpanded = 'false';
    this.current = undefined;
    this.body.replaceChildren();
    this.node.hidden = true;
    this.onToggle();
  }

  draw(now: number): void {
    this.current?.part?.draw?.(now);
  }
}
