/** Red, green and blue from 0 to 255, and the opacity from 0 to 1. */
export type Rgba = readonly [number, number, number, number];

/** What WCAG 2 asks of small text. */
const READABLE_CONTRAST = 4.5;
const BLACK: Rgba = [0, 0, 0, 1];
export const WHITE: Rgba = [255, 255, 255, 1];

export function fromHex(hex: string): Rgba {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
  return [red, green, blue, 1];
}

export function toHex(color: Rgba): string {
  const byte = (value: number): string => Math.round(value).toString(16).padStart(2, '0');
  return `#${color.slice(0, 3).map(byte).join('')}`;
}

/** `top`, at this opacity, over an opaque colour. */
export function over(top: Rgba, below: Rgba, opacity = top[3]): Rgba {
  const [red, green, blue] = [0, 1, 2].map((i) => below[i] + opacity * (top[i] - below[i]));
  return [red, green, blue, 1];
}

function luminance(color: Rgba): number {
  const linear = (value: number): number =>
    value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  return [0.2126, 0.7152, 0.0722].reduce(
    (sum, share, i) => sum + share * linear(color[i] / 255),
    0,
  );
}

export function contrast(a: Rgba, b: Rgba): number {
  const [first, second] = [a, b].map((color) => luminance(color) + 0.05);
  return Math.max(first / second, second / first);
}

/** Whether white reads better on it than black does. */
export function isDarkColor(color: Rgba): boolean {
  return contrast(color, WHITE) > contrast(color, BLACK);
}

/** The colour itself if it can be read on all these grounds, and else the nearest shade that can. */
export function readableOn(color: Rgba, ...grounds: Rgba[]): string {
  const ink = isDarkColor(grounds[0]) ? WHITE : BLACK;
  for (let share = 0; share < 1; share += 0.05) {
    const shade = toHex(over(ink, over(color, grounds[0]), share));
    if (grounds.every((ground) => contrast(fromHex(shade), ground) >= READABLE_CONTRAST))
      return shade;
  }
  return toHex(ink);
}

/** Any CSS colour, as the style engine works it out for `probe`. Undefined if it is none. */
export function resolveColor(probe: HTMLElement, css: string): Rgba | undefined {
  if (!css || !CSS.supports('color', css)) return undefined;
  // Mixing gives one notation, `color(srgb r g b / a)`, whichever the colour was written in.
  probe.style.backgroundColor = `color-mix(in srgb, ${css} 100%, transparent)`;
  const numbers = getComputedStyle(probe).backgroundColor.match(/-?[\d.]+(e-?\d+)?/g);
  if (!numbers) return undefined;
  const [red, green, blue] = numbers.map((part) => 255 * Math.max(0, Math.min(1, Number(part))));
  return [red, green, blue, Number(numbers[3] ?? 1)];
}
