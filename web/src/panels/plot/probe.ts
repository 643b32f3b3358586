import type { Context } from '../../ui/context';
import { h } from '../../ui/dom';
import { formatNumber } from '../../ui/format';
import { swatch } from '../../ui/method-style';
import type { Chart } from './chart';
import type { Line } from './drawing';

/** A point of a line, and where it is in CSS pixels. */
interface Point {
  line: Line;
  index: number;
  left: number;
  top: number;
}

/** An arrow key moves at least this many pixels. */
const KEY_STEP = 4;
const DIGITS = 4;

function pointsOf(chart: Chart): Point[][] {
  const { lines, values = lines } = chart.drawing;
  return values.map((line) =>
    Array.from(line.x, (x, index) => ({
      line,
      index,
      left: chart.across(x),
      top: chart.down(line.y[index]),
    })).filter(({ left, index }) => Number.isFinite(left + line.y[index])),
  );
}

function nearest(points: Point[], distance: (point: Point) => number): Point | undefined {
  return points.reduce<Point | undefined>(
    (best, point) => (best && distance(best) <= distance(point) ? best : point),
    undefined,
  );
}

/** Reads a plot's values out under the pointer, at a tap, or by the arrow keys. */
export class Probe {
  private readonly rule = h('div', { class: 'plot-rule', hidden: true });
  private readonly card = h('div', { class: 'plot-values', role: 'status' });
  private chart?: Chart;
  private points?: Point[][];
  private at?: Pick<Point, 'left' | 'top'>;

  constructor({ t }: Pick<Context, 't'>, area: HTMLElement) {
    Object.assign(area, { tabIndex: 0, role: 'group' });
    area.ariaLabel = t('The plot. The arrow keys read out its values.');
    area.append(this.rule, this.card);
    const point = ({ clientX, clientY }: PointerEvent): void => {
      const { left, top } = area.getBoundingClientRect();
      this.read({ left: clientX - left, top: clientY - top });
    };
    area.addEventListener('pointerdown', point);
    area.addEventListener('pointermove', point);
    // What a finger has tapped stays until the next tap elsewhere.
    area.addEventListener('pointerleave', (event) => event.pointerType !== 'touch' && this.read());
    for (const type of ['pointercancel', 'blur']) area.addEventListener(type, () => this.read());
    area.addEventListener('keydown', (event) => this.key(event));
  }

  /** The values on show are always those of the latest drawing. */
  follow(chart: Chart): void {
    this.chart = chart;
    this.points = undefined;
    if (this.at) this.read(this.at);
  }

  private get byLine(): Point[][] {
    this.points ??= this.chart ? pointsOf(this.chart) : [];
    return this.points;
  }

  private distance({ left, top }: Pick<Point, 'left' | 'top'>): (point: Point) => number {
    const loops = this.chart?.drawing.loops;
    return (point) => Math.hypot(point.left - left, loops ? point.top - top : 0);
  }

  private key(event: KeyboardEvent): void {
    const stops = this.byLine.flat();
    if (!this.chart?.drawing.loops) stops.sort((a, b) => a.left - b.left);
    const from = this.at && nearest(stops, this.distance(this.at));
    const next = (order: Point[]): Point | undefined =>
      from
        ? (order.slice(order.indexOf(from)).find((stop) => this.distance(from)(stop) >= KEY_STEP) ??
          order.at(-1))
        : order[0];
    const moves: Record<string, () => Point | undefined> = {
      ArrowRight: () => next(stops),
      ArrowLeft: () => next(stops.toReversed()),
      Home: () => stops[0],
      End: () => stops.at(-1),
      Escape: () => undefined,
    };
    if (!Object.hasOwn(moves, event.key)) return;
    if (event.key !== 'Escape') event.preventDefault();
    this.read(moves[event.key]());
  }

  /** The point of each line that is level with the chosen one, or nearest to that. */
  private beside(chosen: Point): Point[] {
    if (this.chart?.drawing.loops) return [chosen];
    return this.byLine.flatMap((points) => {
      const [first, last] = [points[0], points.at(-1)].map(
        (end) => (end?.left ?? Number.NaN) - chosen.left,
      );
      return first * last <= 1e-6 ? (nearest(points, this.distance(chosen)) ?? []) : [];
    });
  }

  private read(at?: Pick<Point, 'left' | 'top'>): void {
    const { chart, rule, card } = this;
    const chosen = at && nearest(this.byLine.flat(), this.distance(at));
    this.at = at;
    rule.hidden = !chosen;
    if (!chosen || !chart) {
      card.replaceChildren();
      return;
    }
    const { x, y, loops } = chart.drawing;
    const xOf = ({ line, index }: Point): string => formatNumber(line.x[index], DIGITS);
    const rows = this.beside(chosen).map((point) => {
      const { look, y: column } = point.line;
      const value = `${formatNumber(column[point.index], DIGITS)} ${y.unit ?? ''}`.trim();
      // Lines with steps of their own have no point in common.
      const own = xOf(point) === xOf(chosen) ? '' : ` (${xOf(point)})`;
      const name = loops ? `${look.label}, ${y.label}` : look.label;
      return h('div', {}, h('span', {}, swatch(look), name), ' ', h('b', {}, value + own));
    });
    card.replaceChildren(h('div', {}, `${x.name ?? x.label}: ${xOf(chosen)}`), ...rows);
    const { box } = chart;
    const left = Math.max(box.x, Math.min(box.x + box.width, chosen.left));
    rule.style.translate = `${left}px ${loops ? chosen.top - 4 : box.y}px`;
    rule.style.height = `${loops ? 8 : box.height}px`;
    card.classList.toggle('left', left > box.x + box.width / 2);
  }
}
