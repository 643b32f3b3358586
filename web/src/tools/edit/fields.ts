import { LabError } from '../../engine/error';
import type { Body } from '../../engine/scene';
import type { BodyReport } from '../../engine/types';
import { h, setText } from '../../ui/dom';
import { parseNumber, plainNumber } from '../../ui/format';
import { refusalFor } from '../../ui/refusal';
import type { Editor } from './editor';

const DIGITS = 6;

export interface FieldSpec {
  key: string;
  label: string;
  unit?: string;
}

export type Values = Record<string, number>;

/** Numbers of a body that are sent together, and how they are read from it and written to it. */
export interface GroupSpec {
  fields: FieldSpec[];
  read(report: BodyReport): Values;
  write(values: Values, report: BodyReport): Partial<Body>;
}

/**
 * What is typed stays until it is accepted. So a refused value can be mended, and two that make
 * sense only together, such as a hyperbola's size and eccentricity, can be typed one by one.
 */
export class FieldGroup {
  readonly node: HTMLElement;
  private readonly inputs = new Map<FieldSpec, HTMLInputElement>();
  private readonly typed = new Set<FieldSpec>();
  private readonly problem = h('p', { class: 'problem', role: 'alert' });
  private report?: BodyReport;

  constructor(
    private readonly editor: Editor,
    private readonly spec: GroupSpec,
  ) {
    const rows = spec.fields.map((field) => {
      const input = h('input', {
        type: 'text',
        name: field.key,
        autocomplete: 'off',
        spellcheck: 'false',
        enterkeyhint: 'done',
        input: () => this.typed.add(field),
        change: () => this.send(),
      });
      this.inputs.set(field, input);
      const name = field.unit ? `${field.label} (${field.unit})` : field.label;
      return h('label', { class: 'field' }, h('span', { class: 'name' }, name), input);
    });
    this.node = h('div', { class: 'fields' }, ...rows, this.problem);
  }

  show(report: BodyReport): void {
    if (report.id !== this.report?.id) this.forget();
    this.report = report;
    const values = this.spec.read(report);
    const { playing } = this.editor.context.figure;
    for (const [field, input] of this.inputs) {
      // A value that changes under the caret cannot be typed over.
      if (this.typed.has(field) || (playing && input.matches(':focus'))) continue;
      showValue(input, plainNumber(values[field.key], DIGITS));
    }
  }

  /** Drops what was typed and not accepted. */
  forget(): void {
    this.typed.clear();
    this.complain('');
  }

  private complain(text: string): void {
    setText(this.problem, text);
    for (const [field, input] of this.inputs) {
      input.ariaInvalid = text && this.typed.has(field) ? 'true' : null;
    }
  }

  /** The engine names a key's path, where the reader knows its label. */
  private explain(error: unknown): string {
    const { words, t } = this.editor.context;
    const path = error instanceof LabError ? error.values[0] : '';
    if (!path?.startsWith('body.')) return words.error(error);
    const [field = [...this.typed].at(-1)] = this.spec.fields.filter(({ key }) =>
      path.endsWith(`.${key}`),
    );
    return words.error(refusalFor(field?.label ?? t('The orbit'), error));
  }

  private async send(): Promise<void> {
    const { editor, spec, report } = this;
    if (!report || this.typed.size === 0) return;
    const sent = new Map(
      [...this.typed].map((field) => [field, this.inputs.get(field)?.value ?? '']),
    );
    const values: Values = {};
    for (const [{ key, label }, text] of sent) {
      values[key] = parseNumber(text);
      if (!Number.isFinite(values[key])) {
        return this.complain(editor.context.t('{0}: “{1}” is not a number.', label, text));
      }
    }
    // The rest are read afresh, in full, so that rounding for display never changes them.
    const accepted = await editor.change(report.id, (now) =>
      spec.write({ ...spec.read(now), ...values }, now),
    );
    const { problem } = editor;
    editor.problem = undefined;
    if (!accepted) return this.complain(problem ? this.explain(problem) : '');
    for (const [field, text] of sent) {
      if (this.inputs.get(field)?.value === text) this.typed.delete(field);
    }
    this.complain('');
    const now = await editor.inspect(report.id).catch(editor.context.figure.report);
    if (now && now.id === this.report?.id) this.show(now);
  }
}

/** `defaultValue` tells the undo keys whether there is typing of the reader's own to undo. */
export function showValue(input: HTMLInputElement, text: string): void {
  if (input.value !== text) input.value = text;
  input.defaultValue = text;
}
