import { isAbort } from '../../session/host';
import { type Context, narrowed } from '../../ui/context';
import { h, setText } from '../../ui/dom';
import { textButton } from '../../ui/icons';

export interface Job {
  /** Aborts on cancelling, and also when the job is over, which frees what it has opened. */
  signal: AbortSignal;
  onProgress(fraction: number): void;
}

/** Runs one export at a time, and says how it is going and how it ended. */
export class Progress {
  readonly node: HTMLElement;
  private readonly status = h('p', { role: 'status' });
  private readonly bar: HTMLProgressElement;
  private readonly meter: HTMLElement;
  private readonly cancel: HTMLElement;
  private life?: AbortController;

  constructor(private readonly context: Context) {
    this.bar = h('progress', { 'aria-label': context.t('Progress') });
    this.cancel = textButton(context.t('Cancel'), () => this.life?.abort());
    this.meter = h('div', { class: 'tool-row', hidden: true }, this.bar, this.cancel);
    this.node = h('div', { class: 'export-progress' }, this.status, this.meter);
  }

  private say(text: string, tone = ''): void {
    setText(this.status, text);
    this.status.className = tone;
  }

  /** The run waits meanwhile, so that the machine is free. `work` gives the saved file's name. */
  async run(button: HTMLElement, work: (job: Job) => Promise<string>): Promise<void> {
    if (this.life) return;
    const [{ figure, signal, t, words, redraw }, life] = narrowed(this.context);
    this.life = life;
    const { playing } = figure;
    figure.setPlaying(false);
    this.say(t('Working…'));
    this.bar.removeAttribute('value');
    this.meter.hidden = false;
    this.cancel.focus();
    try {
      await figure.settled();
      await figure.rest();
      const onProgress = (fraction: number): void => {
        this.bar.value = fraction;
      };
      this.say(t('Saved {0}', await work({ signal, onProgress })));
    } catch (error) {
      if (isAbort(error)) this.say(t('Cancelled. Nothing was saved.'));
      else this.say(words.error(error), 'problem');
    } finally {
      life.abort();
      this.life = undefined;
      if (this.cancel.matches(':focus')) button.focus({ preventScroll: true });
      this.meter.hidden = true;
      if (playing) figure.setPlaying(true);
      redraw();
    }
  }
}
