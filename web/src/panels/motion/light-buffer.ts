/** Light of this strength and more is as bright as a pixel gets. */
const BRIGHTEST = 64;
const TONE_STEPS = 4096;
const TONE_SCALE = (TONE_STEPS - 1) / Math.sqrt(BRIGHTEST);

/** From light to a byte, indexed by the light's square root so that faint levels are fine. */
const TONES = Uint8Array.from({ length: TONE_STEPS }, (_, step) => {
  const light = (step / TONE_SCALE) ** 2;
  // Reinhard's curve, which never clips, then a display gamma.
  return Math.round(255 * ((light / (1 + light)) * (1 + 1 / BRIGHTEST)) ** 0.6);
});

function tone(light: number): number {
  return light < BRIGHTEST ? TONES[(Math.sqrt(light) * TONE_SCALE) | 0] : 255;
}

/** The pixel that gives these bytes over black, and hides as little as it can. */
function translucent(red: number, green: number, blue: number): number {
  const opacity = Math.max(red, green, blue, 1);
  const gain = 255 / opacity;
  return (red * gain) | ((green * gain) << 8) | ((blue * gain) << 16) | (opacity << 24);
}

/** The buffer is scanned in runs of 2³ pixels, and those that no light fell on are skipped. */
const RUN_BITS = 3;

/** An image that light adds up in, with no upper limit until it is developed. */
export class LightBuffer {
  width = 0;
  height = 0;
  /** Red, green and blue for each pixel. */
  light = new Float32Array(0);
  private exposed = new Uint8Array(0);
  private spare = new Float32Array(0);
  private image?: ImageData;
  private canvas?: HTMLCanvasElement;

  fit(width: number, height: number): void {
    if (width === this.width && height === this.height) return;
    this.width = width;
    this.height = height;
    this.exposed = new Uint8Array(((width * height) >> RUN_BITS) + 1);
    this.light = new Float32Array((3 * this.exposed.length) << RUN_BITS);
    this.image = undefined;
  }

  /** Adds light to the one pixel that holds a point. */
  add(x: number, y: number, red: number, green: number, blue: number): void {
    const { width, light } = this;
    if (!(x >= 0 && y >= 0 && x < width && y < this.height)) return;
    const pixel = (y | 0) * width + (x | 0);
    const at = 3 * pixel;
    this.exposed[pixel >> RUN_BITS] = 1;
    light[at] += red;
    light[at + 1] += green;
    light[at + 2] += blue;
  }

  /** Shares light among the four pixels round a point, so that it moves smoothly. */
  point(x: number, y: number, red: number, green: number, blue: number): void {
    const { width, light, exposed } = this;
    if (!(x >= 0 && y >= 0 && x < width - 1 && y < this.height - 1)) return;
    const column = x | 0;
    const row = y | 0;
    const right = x - column;
    let pixel = row * width + column;
    let share = 1 - (y - row);
    for (let line = 0; line < 2; line++) {
      const second = share * right;
      const first = share - second;
      const at = 3 * pixel;
      light[at] += first * red;
      light[at + 1] += first * green;
      light[at + 2] += first * blue;
      light[at + 3] += second * red;
      light[at + 4] += second * green;
      light[at + 5] += second * blue;
      exposed[pixel >> RUN_BITS] = 1;
      exposed[(pixel + 1) >> RUN_BITS] = 1;
      pixel += width;
      share = 1 - share;
    }
  }

  /** A soft spot whose middle has the given light. */
  spot(x: number, y: number, radius: number, red: number, green: number, blue: number): void {
    const { width, light, exposed } = this;
    const lastColumn = Math.min(width - 1, x + radius);
    const lastRow = Math.min(this.height - 1, y + radius);
    for (let row = Math.max(0, Math.ceil(y - radius)); row <= lastRow; row++) {
      for (let column = Math.max(0, Math.ceil(x - radius)); column <= lastColumn; column++) {
        const inside = 1 - ((column - x) ** 2 + (row - y) ** 2) / (radius * radius);
        if (inside <= 0) continue;
        const share = inside * inside * inside;
        const pixel = row * width + column;
        light[3 * pixel] += share * red;
        light[3 * pixel + 1] += share * green;
        light[3 * pixel + 2] += share * blue;
        exposed[pixel >> RUN_BITS] = 1;
      }
    }
  }

  /** Mixes the light with a wide blur of itself, as a lens does. */
  bloom(narrow: number, wide: number, wideShare: number): void {
    const { light } = this;
    if (this.spare.length !== 2 * light.length) this.spare = new Float32Array(2 * light.length);
    const halo = this.spare.subarray(light.length);
    this.blur(light, light, narrow);
    this.blur(light, halo, wide);
    this.blur(halo, halo, wide);
    for (let i = 0; i < light.length; i++) light[i] += wideShare * (halo[i] - light[i]);
    this.exposed.fill(1);
  }

  private blur(from: Float32Array, to: Float32Array, reach: number): void {
    const { width, height, spare } = this;
    averageLines(from, spare, reach, width, 3, height, 3 * width);
    averageLines(spare, to, reach, height, 3 * width, width, 3);
  }

  /**
   * Tone-maps the light into a canvas and leaves the buffer dark. A negative is for a white sky.
   * Each pixel is as opaque as it is bright, since blending by `screen` is slow without a GPU.
   */
  develop(negative: boolean): HTMLCanvasElement {
    const { width, height, light, exposed } = this;
    this.canvas ??= document.createElement('canvas');
    if (!this.image) {
      this.image = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
    }
    const pixels = new Int32Array(this.image.data.buffer).fill(0);
    const flip = negative ? 0xffffff : 0;
    for (let run = 0; run < exposed.length; run++) {
      if (exposed[run] === 0) continue;
      exposed[run] = 0;
      const end = Math.min(pixels.length, (run + 1) << RUN_BITS);
      for (let pixel = run << RUN_BITS; pixel < end; pixel++) {
        const at = 3 * pixel;
        const red = light[at];
        const green = light[at + 1];
        const blue = light[at + 2];
        if (red + green + blue === 0) continue;
        pixels[pixel] = translucent(tone(red), tone(green), tone(blue)) ^ flip;
        light[at] = 0;
        light[at + 1] = 0;
        light[at + 2] = 0;
      }
    }
    this.canvas.getContext('2d')?.putImageData(this.image, 0, 0);
    return this.canvas;
  }
}

/** A running mean over 2 × reach + 1 pixels along each line. Steps are in array entries. */
function averageLines(
  from: Float32Array,
  to: Float32Array,
  reach: number,
  length: number,
  step: number,
  lines: number,
  lineStep: number,
): void {
  const share = 1 / (2 * reach + 1);
  for (let line = 0; line < lines; line++) {
    const start = line * lineStep;
    let red = 0;
    let green = 0;
    let blue = 0;
    for (let i = -reach; i < length; i++) {
      if (i + reach < length) {
        const entering = start + (i + reach) * step;
        red += from[entering];
        green += from[entering + 1];
        blue += from[entering + 2];
      }
      if (i < 0) continue;
      const at = start + i * step;
      to[at] = red * share;
      to[at + 1] = green * share;
      to[at + 2] = blue * share;
      if (i >= reach) {
        const leaving = at - reach * step;
        red -= from[leaving];
        green -= from[leaving + 1];
        blue -= from[leaving + 2];
      }
    }
  }
}
