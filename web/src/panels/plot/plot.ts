import uPlot from 'uplot';
import type { Context } from '../../ui/context';
import { h, setText } from '../../ui/dom';
import type { Look } from '../../ui/method-style';
import { Heading, type LegendEntry } from '../heading';
import { type Axis, type FittedAxis, fitAxis } from './axis';
import type { Samples } from './envelope';
import css from './plot.css';

/** NaN is a gap. */
export interface Line extends Samples {
  look: Look;
  /** The opacity with which a closed outline is filled. */
  fill?: number;
  /** In CSS pixels. */
  width?: number;
  /** A dot for each point: solid for true, and a ring for false. */
  dots?: boolean[];
}

/** A labelled rule across the plot, at one value of either axis. */
export interface Mark {
  x?: number;
  y?: number;
  label: string;
  /** Puts the label on the rule's left, where there is room. */
  before?: boolean;
  /** The lines that it is true of, if not all. Each gets a dot before the label. */
  looks?: Look[];
}

export interface Drawing {
  title: string;
  /** The label of `y` is set beside the title, where it can be read without turning the head. */
  x: Axis;
  y: Axis;
  lines: Line[];
  marks?: Mark[];
  legend?: LegendEntry[];
  /** A few words, on the line of the x axis's label. */
  footnote?: string;
  note?: string;
}

const FONT_SIZE = 11;
/** What each of a mark's dots takes up, in CSS pixels. */
const DOT_ROOM = 8;
/** The least room for a tick along each axis, in CSS pixels. */
const TICK_ROOM = { x: 62, y: 19 };
const UNIT_RANGE: uPlot.Scale = { time: false, range: () => [0, 1] };

function withOpacity(color: string, opacity: number): string {
  return (
    color +
    Math.round(255 * opacity)
      .toString(16)
      .padStart(2, '0')
  );
}

/**
 * A titled plot. uPlot is given places from 0 to 1, because its own ticks give out long before
 * an unstable method's numbers do.
 */
export class Plot {
  readonly node: HTMLElement;
  private readonly heading: Heading;
  private readonly area = h('div', { class: 'plot-area', 'aria-hidden': 'true' });
  private readonly foot = h('div', { class: 'plot-foot' }, h('span'), h('span'));
  private readonly note = h('p', { class: 'panel-note' });
  private readonly cursor = h('div', { class: 'plot-cursor', hidden: true });
  private size = { width: 0, height: 0 };
  private chart?: uPlot;
  private styles = '';
  private drawing?: Drawing;
  private axes!: Record<'x' | 'y', FittedAxis>;
  private cursorAt?: number;

  constructor(private readonly context: Context) {
    context.addStyle(css);
    this.heading = new Heading(context);
    this.node = h('div', { class: 'plot' }, this.heading.node, this.area, this.foot, this.note);
    const resizing = new ResizeObserver(([{ contentRect }]) => {
      this.size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
      this.render();
    });
    resizing.observe(this.area);
    context.signal.addEventListener('abort', () => {
      resizing.disconnect();
      this.chart?.destroy();
    });
  }

  show(drawing: Drawing): void {
    this.drawing = drawing;
    this.heading.show(drawing.title, drawing.y.label, drawing.legend);
    // Seen before its lines, it would jump when their legend takes a row.
    this.area.style.visibility = drawing.lines.length > 0 ? '' : 'hidden';
    setText(this.foot.children[0], drawing.footnote ?? '');
    setText(this.foot.children[1], drawing.x.label);
    setText(this.note, drawing.note ?? '');
    this.render();
  }

  /** Moves a vertical line without drawing the plot again. */
  setCursor(x: number | undefined): void {
    this.cursorAt = x;
    if (!this.chart) return;
    const at = x === undefined ? null : this.axes.x.place(x);
    this.cursor.hidden = at === null || at < 0 || at > 1;
    this.cursor.style.transform = `translateX(${((at ?? 0) * this.chart.bbox.width) / uPlot.pxRatio}px)`;
  }

  private render(): void {
    const { drawing, size } = this;
    if (!drawing || size.width === 0 || size.height === 0 || this.context.signal.aborted) return;
    const { lines, marks = [] } = drawing;
    const fit = (name: 'x' | 'y', room: number): FittedAxis =>
      fitAxis(
        drawing[name],
        [...lines.map((line) => line[name]), marks.map((mark) => mark[name] ?? Number.NaN)],
        Math.min(8, Math.floor(room / TICK_ROOM[name])),
      );
    const axes = { x: fit('x', size.width), y: fit('y', size.height) };
    this.axes = axes;
    const placed = lines.map(({ x, y }) => {
      const columns = [Array.from(x, axes.x.place), Array.from(y, axes.y.place)];
      return x[0] > x[x.length - 1] ? columns.map((column) => column.reverse()) : columns;
    });
    // uPlot wants at least one series.
    const data = [null, ...placed, [[], []]] as unknown as uPlot.AlignedData;
    const styles = JSON.stringify([
      uPlot.pxRatio,
      lines.map(({ look, fill, width }) => [look, fill, width]),
    ]);
    if (!this.chart || styles !== this.styles) {
      this.styles = styles;
      this.chart?.destroy();
      this.chart = new uPlot(this.options(lines), data, this.area);
      this.chart.over.append(this.cursor);
      return;
    }
    this.chart.setData(data);
    // This also has the ticks laid out again.
    this.chart.setSize(size);
  }

  private options(lines: Line[]): uPlot.Options {
    const { theme } = this.context;
    const axis = (name: 'x' | 'y'): uPlot.Axis => ({
      stroke: theme.muted,
      font: `${FONT_SIZE}px ${theme.font}`,
      gap: 3,
      space: 1,
      grid: { show: name === 'y', stroke: theme.line, width: 1 },
      ticks: { show: name === 'x', stroke: theme.muted, width: 1, size: 3 },
      border: { show: name === 'x', stroke: theme.muted, width: 1 },
      splits: () => this.axes[name].ticks.map(({ at }) => at),
      values: () => this.axes[name].ticks.map(({ label }) => label),
      size: name === 'x' ? 19 : (chart) => this.labelWidth(chart.ctx),
    });
    const facets = [{ scale: 'x' }, { scale: 'y' }];
    return {
      ...this.size,
      mode: 2,
      padding: [6, 14, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      select: { show: false, left: 0, top: 0, width: 0, height: 0 },
      scales: { x: UNIT_RANGE, y: UNIT_RANGE },
      axes: [axis('x'), axis('y')],
      series: [
        {},
        ...lines.map(({ look, fill, width = 1.6 }) => ({
          facets,
          stroke: look.color,
          fill: fill ? withOpacity(look.color, fill) : undefined,
          width,
          dash: look.dash.map((length) => length * uPlot.pxRatio),
          pxAlign: 0,
        })),
        { facets, show: false },
      ],
      hooks: { draw: [(chart) => this.annotate(chart)] },
    };
  }

  private labelWidth(pen: CanvasRenderingContext2D): number {
    pen.save();
    pen.font = `${FONT_SIZE}px ${this.context.theme.font}`;
    const widths = this.axes.y.ticks.map(({ label }) => pen.measureText(label).width);
    pen.restore();
    return Math.ceil(Math.max(24, ...widths)) + 6;
  }

  private annotate({ ctx: pen, bbox }: uPlot): void {
    const { theme } = this.context;
    const { lines, marks = [] } = this.drawing as Drawing;
    const ratio = uPlot.pxRatio;
    const [width, height] = [bbox.width / ratio, bbox.height / ratio];
    const across = (x: number): number => width * (this.axes.x.place(x) ?? Number.NaN);
    const down = (y: number): number => height * (1 - (this.axes.y.place(y) ?? Number.NaN));
    pen.save();
    pen.setTransform(ratio, 0, 0, ratio, bbox.left, bbox.top);
    pen.setLineDash([]);
    pen.lineWidth = 1;
    for (const { x, y, look, dots = [] } of lines) {
      pen.strokeStyle = look.color;
      for (const [i, solid] of dots.entries()) {
        pen.fillStyle = solid ? look.color : theme.background;
        pen.beginPath();
        pen.arc(across(x[i]), down(y[i]), solid ? 2.3 : 1.8, 0, 2 * Math.PI);
        pen.fill();
        pen.stroke();
      }
    }
    pen.font = `${FONT_SIZE}px ${theme.font}`;
    pen.textBaseline = 'bottom';
    pen.textAlign = 'left';
    pen.lineJoin = 'round';
    let row = 0;
    for (const { x, y = 0, label, before, looks = [] } of marks) {
      const dots = DOT_ROOM * looks.length;
      const room = dots + pen.measureText(label).width + 4;
      const [left, top] = x === undefined ? [0, down(y)] : [across(x), 0];
      pen.fillStyle = theme.muted;
      pen.fillRect(left, top, x === undefined ? width : 1, x === undefined ? 1 : height - row);
      const from = left + room > width || (before && left > room) ? left - room : left + 4;
      const baseline = x === undefined ? Math.max(top - 1, FONT_SIZE - 5) : height - 2 - row;
      // Marks of different lines may lie close together, so each ends above the last one's label.
      if (dots > 0) row += FONT_SIZE + 2;
      for (const [i, { color }] of looks.entries()) {
        pen.fillStyle = color;
        pen.beginPath();
        pen.arc(from + DOT_ROOM * i + 3, baseline - FONT_SIZE / 2 - 1, 3, 0, 2 * Math.PI);
        pen.fill();
      }
      pen.strokeStyle = theme.background;
      pen.lineWidth = 3;
      pen.strokeText(label, from + dots, baseline);
      pen.fillStyle = theme.text;
      pen.fillText(label, from + dots, baseline);
    }
    pen.restore();
    this.setCursor(this.cursorAt);
  }
}
