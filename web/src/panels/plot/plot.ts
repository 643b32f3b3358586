import type { Context } from '../../ui/context';
import { h, setText } from '../../ui/dom';
import { Surface } from '../../ui/surface';
import { Heading } from '../heading';
import { Chart } from './chart';
import type { Drawing } from './drawing';
import css from './plot.css';
import { Probe } from './probe';

export type PlotContext = Pick<Context, 't' | 'theme' | 'signal' | 'addStyle'>;

/** A titled plot, whose values can be read out. */
export class Plot {
  readonly node: HTMLElement;
  private readonly heading: Heading;
  private readonly surface = new Surface(() => this.render());
  private readonly cursor = h('div', { class: 'plot-cursor', hidden: true });
  private readonly area = h('div', { class: 'plot-area' }, this.surface.canvas, this.cursor);
  private readonly foot = h('div', { class: 'plot-foot' }, h('span'), h('span'));
  private readonly note = h('p', { class: 'panel-note' });
  private readonly probe: Probe;
  private drawing?: Drawing;
  private chart?: Chart;
  private cursorAt?: number;
  private cursorPixel?: number;

  constructor(private readonly context: PlotContext) {
    context.addStyle(css);
    this.heading = new Heading(context);
    this.probe = new Probe(context, this.area);
    this.node = h('div', { class: 'plot' }, this.heading.node, this.area, this.foot, this.note);
    context.signal.addEventListener('abort', () => this.surface.dispose());
  }

  show(drawing: Drawing): void {
    this.drawing = drawing;
    this.heading.show(drawing.title, drawing.y.label, drawing.legend);
    // Seen before its lines, it would jump when their legend takes a row.
    const visibility = drawing.lines.length > 0 ? '' : 'hidden';
    for (const { style } of [this.area, this.foot]) style.visibility = visibility;
    setText(this.foot.children[0], drawing.footnote ?? '');
    setText(this.foot.children[1], drawing.x.label);
    setText(this.note, drawing.note ?? '');
    this.render();
  }

  /** Moves a vertical line without drawing the plot again. */
  setCursor(x: number | undefined): void {
    const { chart, cursor } = this;
    this.cursorAt = x;
    if (!chart) return;
    const at = Math.round(chart.across(x ?? Number.NaN));
    const pixel = at >= chart.box.x && at <= chart.box.x + chart.box.width ? at : -1;
    if (pixel === this.cursorPixel) return;
    this.cursorPixel = pixel;
    cursor.hidden = pixel < 0;
    cursor.style.transform = `translateX(${pixel}px)`;
  }

  private render(): void {
    const { drawing, surface, context } = this;
    const pen = drawing && !context.signal.aborted && surface.begin();
    if (!pen) return;
    this.chart = new Chart(pen, surface.width, surface.height, drawing, context.theme);
    this.probe.follow(this.chart);
    this.setCursor(this.cursorAt);
  }
}
