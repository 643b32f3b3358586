import type { Context } from '../../ui/context';
import { h, setText } from '../../ui/dom';
import { textButton } from '../../ui/icons';
import css from './formulas.css';
import { stepCode } from './step-code';

/** A method's step function, and a button that copies it. */
export class CodeBox {
  readonly node = h('div', { class: 'code-box' });
  private readonly code = h('code');
  private readonly outcome = h('span', { class: 'panel-note', role: 'status' });

  constructor(private readonly context: Context) {
    context.addStyle(css);
  }

  private async copy(): Promise<void> {
    const { t } = this.context;
    try {
      await navigator.clipboard.writeText(this.code.textContent ?? '');
      setText(this.outcome, t('Copied'));
    } catch {
      // A frame or a page that is not served securely may forbid the clipboard.
      getSelection()?.selectAllChildren(this.code);
      setText(this.outcome, t('Selected: now copy it'));
    }
  }

  /** `remark` is a line of code or a comment to put first. */
  show(method: string, remark = ''): void {
    const { figure, t } = this.context;
    const code = stepCode(figure.run.description, method);
    const text = `${remark && `${remark}\n`}${code ?? ''}`;
    if (this.node.firstChild && text === this.code.textContent) return;
    setText(this.code, text);
    setText(this.outcome, code ? '' : t('This method is too long to copy as one function.'));
    const copy = textButton(t('Copy the code'), () => this.copy());
    this.node.replaceChildren(h('div', { class: 'fields' }, code && copy, this.outcome));
    if (code) this.node.append(h('pre', { tabindex: 0 }, this.code));
  }
}
