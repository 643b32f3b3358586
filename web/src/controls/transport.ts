import { type Context, throttled } from '../ui/context';
import { h } from '../ui/dom';
import { formatClock } from '../ui/format';
import { icon, iconButton } from '../ui/icons';

/** Play, pause, single step, reset, and the timeline that scrubs back. */
export class Transport {
  readonly node: HTMLElement;
  readonly draw: () => void;
  private readonly parts: Record<'play' | 'step' | 'reset' | 'timeline', HTMLElement>;
  private shownPlaying?: boolean;

  constructor(private readonly context: Context) {
    const { figure, t } = context;
    const timeline = h('input', {
      type: 'range',
      class: 'timeline',
      part: 'timeline',
      min: 0,
      'aria-label': t('Timeline'),
    });
    // A press must stop the run first, or the range would grow under the pointer.
    // A finger may only be passing, to scroll the page.
    timeline.addEventListener('pointerdown', ({ pointerType }) => {
      if (pointerType !== 'touch') figure.setPlaying(false);
    });
    timeline.addEventListener('input', () => {
      const tick = timeline.valueAsNumber;
      figure.setPlaying(false);
      figure.seek(tick).catch(figure.report);
    });
    this.parts = {
      play: iconButton('play', '', () => figure.setPlaying(!figure.playing)),
      step: iconButton('step', t('Single step'), () => figure.step(1).catch(figure.report)),
      reset: iconButton('reset', t('Reset'), () => figure.restart().catch(figure.report)),
      timeline,
    };
    this.parts.play.classList.add('primary');
    for (const [id, part] of Object.entries(this.parts)) part.dataset.control = id;
    this.node = h('div', { class: 'transport' }, ...Object.values(this.parts));
    this.draw = throttled(context, 200, () => {
      const { frame, target, opening } = figure.run;
      timeline.min = String(opening.firstTick);
      timeline.max = String(Math.max(opening.firstTick + 1, frame.horizon));
      timeline.value = String(target);
      timeline.ariaValueText = formatClock(frame.time, figure.scene, t);
    });
  }

  update(): void {
    const { figure, t } = this.context;
    for (const [id, part] of Object.entries(this.parts)) part.hidden = !this.context.shows(id);
    if (this.shownPlaying === figure.playing) return;
    this.shownPlaying = figure.playing;
    const { play } = this.parts;
    play.title = figure.playing ? t('Pause') : t('Play');
    play.ariaLabel = play.title;
    play.replaceChildren(icon(figure.playing ? 'pause' : 'play'));
  }
}
