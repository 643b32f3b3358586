import { type Context, lacksTransport, offersButtons } from '../ui/context';
import { h } from '../ui/dom';
import { icon } from '../ui/icons';
import { isRelevant } from './relevance';

/** Gets a paused figure going that has no Play control, as under reduced motion. */
export class PlayOffer {
  readonly node = h('div', { class: 'play-offer' });
  private readonly button: HTMLElement;
  /** Where there may be no buttons, the figure itself takes the tap. */
  private readonly sign: HTMLElement;

  constructor(
    private readonly context: Context,
    { main, side }: { main: HTMLElement; side: HTMLElement },
  ) {
    const { figure, t } = context;
    const play = (): void => figure.setPlaying(true);
    this.button = h(
      'button',
      { type: 'button', part: 'button', click: play },
      icon('play'),
      t('Play'),
    );
    this.sign = h('span', {}, icon('play'), t('Tap to play'));
    this.node.append(this.button, this.sign);
    const toggle = ({ target }: Event): void => {
      const ofPanel = (target as Element).closest('button, input, select, summary, label');
      if (this.applies && !offersButtons(context) && !ofPanel) figure.setPlaying(!figure.playing);
    };
    for (const node of [main, side]) node.addEventListener('click', toggle);
    // The picture takes Space for itself.
    side.addEventListener('keydown', (event) => {
      if (event.key !== ' ' || event.defaultPrevented || this.node.hidden) return;
      event.preventDefault();
      toggle(event);
    });
  }

  private get applies(): boolean {
    return lacksTransport(this.context) && isRelevant('play', this.context.figure.scene);
  }

  update(): void {
    const { host, figure } = this.context;
    // A writer who has paused it, and steps it from the text or wants no words of ours, has a still.
    const still =
      host.hasAttribute('paused') &&
      (figure.run.frame.tick > figure.run.opening.firstTick ||
        host.getAttribute('notices') === 'none');
    const hidden = figure.playing || still || !this.applies;
    if (this.node.hidden !== hidden) this.node.hidden = hidden;
    if (hidden) return;
    this.button.hidden = !offersButtons(this.context);
    this.sign.hidden = !this.button.hidden;
  }
}
