import { formatNumber, powerOfTen, roundBelow } from '../../ui/format';

export interface Axis {
  /** With its unit. */
  label: string;
  /** Both for a value that is read off it. The name defaults to the label. */
  name?: string;
  unit?: string;
  /** `signed-log` is linear near 0, and logarithmic beyond `knee`, a power of ten that defaults to 1. */
  scale?: 'log' | 'signed-log';
  knee?: number;
  /** Values that must be in sight, besides the data. */
  include?: number[];
  /** Shows `include` alone, and lets the data run out of sight. */
  fixed?: boolean;
  /** Ends at the data, with no margin. */
  tight?: boolean;
}

export interface FittedAxis {
  /** From 0 to 1 along the axis; null for a value that it cannot show. */
  place(value: number): number | null;
  ticks: { at: number; label: string }[];
}

const MARGIN = 0.06;
const DECADE_STRIDES = [1, 2, 3, 4, 5, 10, 20, 50, 100, 200];

function multiples(stride: number, low: number, high: number): number[] {
  const first = Math.ceil(low / stride - 1e-9);
  const count = Math.floor(high / stride + 1e-9) - first + 1;
  return Array.from({ length: Math.max(0, count) }, (_, i) => (first + i) * stride);
}

function roundValues(low: number, high: number, most: number): [number, string][] {
  let stride = roundBelow(high / most - low / most);
  while (multiples(stride, low, high).length > most) stride = roundBelow(2.6 * stride);
  const digits = Math.ceil(Math.log10(Math.max(-low, high) / stride)) + 1;
  return multiples(stride, low, high).map((value) => [
    value,
    formatNumber(value, Math.max(digits, 1)),
  ]);
}

function decades(low: number, high: number, most: number): number[] {
  const stride = DECADE_STRIDES.find((size) => multiples(size, low, high).length <= most);
  return multiples(stride ?? 500, low, high);
}

function decadeLabel(exponent: number, plain: boolean): string {
  return plain || exponent === 0 ? formatNumber(10 ** exponent) : powerOfTen(exponent);
}

type Tick = [at: number, label: string];

/** Zero and the powers of ten on each side of it, and three times those where there is room or no other. */
function signedDecades(low: number, high: number, most: number, knee: number): Tick[] {
  const ticks: Tick[] = [[0, '0']];
  const gap = (0.8 * (high - low)) / most;
  const stride = DECADE_STRIDES.find((size) => size * Math.LN10 >= gap) ?? 500;
  const first = Math.max(0, Math.ceil(Math.log10(Math.sinh(gap))));
  const last = Math.max(-low, high) / Math.LN10;
  const powers = multiples(stride, 0, last - first).map((power) => first + power);
  const isBare = (sign: number): boolean => !ticks.some(([at]) => sign * at > 0);
  for (const factor of [1, 3]) {
    const tried = factor === 1 ? powers : [first - 1, ...powers].filter((power) => power >= 0);
    for (const [sign, power] of tried.flatMap((each) => [1, -1].map((side) => [side, each]))) {
      if (factor > 1 && gap > Math.asinh(1) && !isBare(sign)) continue;
      const at = sign * Math.asinh(factor * 10 ** power);
      const crowded = ticks.some(([other]) => Math.abs(other - at) < gap);
      if (crowded || at < low - 1e-3 || at > high + 1e-3 || ticks.length >= most) continue;
      const size = factor * knee * 10 ** power;
      const label =
        size > 999 && factor === 1 ? powerOfTen(Math.round(Math.log10(size))) : formatNumber(size);
      ticks.push([at, (sign < 0 ? '−' : '') + label]);
    }
  }
  return ticks.sort(([a], [b]) => a - b);
}

/** As positions on the transformed axis, with their labels. */
function ticksOf({ scale, knee = 1 }: Axis, low: number, high: number, most: number): Tick[] {
  if (!scale) return roundValues(low, high, most);
  if (scale === 'signed-log') return signedDecades(low, high, most, knee);
  const plain = low > -4 && high < 5;
  return decades(low, high, most).map((power) => [power, decadeLabel(power, plain)]);
}

/** The least and greatest finite values; ∞ and −∞ if there are none. */
export function extentOf(
  columns: readonly ArrayLike<number>[],
  transform: (value: number) => number = (value) => value,
): [number, number] {
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  for (const column of columns) {
    for (let i = 0; i < column.length; i++) {
      const value = transform(column[i]);
      if (!Number.isFinite(value)) continue;
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
  }
  return [low, high];
}

/** Chooses a range that holds the data, and at most `most` ticks. */
export function fitAxis(
  axis: Axis,
  columns: readonly ArrayLike<number>[],
  most: number,
): FittedAxis {
  const { scale, knee = 1 } = axis;
  const transform =
    scale === 'log' ? Math.log10 : (value: number) => (scale ? Math.asinh(value / knee) : value);
  let [low, high] = extentOf([...(axis.fixed ? [] : columns), axis.include ?? []], transform);
  if (low > high) [low, high] = [0, 1];
  if (scale === 'signed-log') [low, high] = [Math.min(low, 0), Math.max(high, 0)];
  const size = Math.max(-low, high);
  if (scale === 'log' && high - low < 1) {
    [low, high] = [Math.floor(low - 1e-9), Math.ceil(high + 1e-9)];
  } else if (high - low <= 1e-12 * size || size < 1e-300) {
    const room = size < 1e-300 ? 1 : size / 10;
    [low, high] = [low - room, high + room];
  }
  const margin = axis.tight ? 0 : MARGIN * high - MARGIN * low;
  low -= margin;
  high += margin;
  const along = (at: number): number => (at - low) / (high - low);
  return {
    place(value: number): number | null {
      const at = along(transform(value));
      return Number.isFinite(at) ? at : null;
    },
    ticks: Number.isFinite(high - low)
      ? ticksOf(axis, low, high, Math.max(3, most)).map(([at, label]) => ({
          at: along(at),
          label,
        }))
      : [],
  };
}
