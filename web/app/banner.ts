import { h } from '../src/ui/dom';
import { iconButton } from '../src/ui/icons';
import type { Page } from './page';

interface Message {
  /** Asked again when the language changes. */
  text(): string;
  retry?(): void;
}

/** Messages about the page itself, such as a damaged link or full storage: one on each topic. */
export class Banner {
  readonly node = h('div', { class: 'banner', role: 'alert' });
  private readonly messages = new Map<string, Message>();

  constructor(private readonly page: Page) {}

  /** Without a message, the topic is cleared. */
  show(topic: string, message?: Message): void {
    if (message) this.messages.set(topic, message);
    else if (!this.messages.delete(topic)) return;
    this.render();
  }

  render(): void {
    const { t } = this.page;
    const rows = [...this.messages].map(([topic, { text, retry }]) =>
      h(
        'p',
        {},
        h('span', {}, text()),
        retry && h('button', { type: 'button', click: retry }, t('Try again')),
        iconButton('close', t('Dismiss'), () => this.show(topic)),
      ),
    );
    this.node.replaceChildren(...rows);
  }
}
