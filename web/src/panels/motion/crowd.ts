import { LightBuffer } from './light-buffer';
import type { Layer, Picture } from './picture';
import { starlightOf } from './starlight';
import { projectTrail } from './trails';

/** A moving picture has at most this many pixels of buffer. A still has all that its canvas has. */
const MOVING_PIXELS = 1_300_000;
/** The glow is soft, so this many cells across the shorter side are enough. */
const GLOW_CELLS = 80;
/** Up to this many stars are drawn as spots, and more as points. */
const MAX_SPOTS = 12_000;
/** A longer piece of a trail is drawn dotted, which bounds its cost. */
const MAX_TRAIL_DOTS = 48;
/** Light below this, as of dark matter, is not worth exposing. */
const UNSEEN = 0.02;
/** A moving picture's glow is smoothed to this many blocks across a cell, too fine to be seen. */
const GLOW_BLOCKS_IN_CELL = 3;
const BATCH = 3 * 2048;

/** Shared by all figures, which paint one at a time. */
const [stars, glow] = [new LightBuffer(), new LightBuffer()];
const screen = new Float32Array(BATCH);

/** `density` is buffer pixels for each CSS pixel. */
function exposeTrails(layer: Layer, picture: Picture, density: number, gain: number): void {
  const { points, screen: trail } = projectTrail(layer, picture);
  const { box } = layer.projection;
  for (let k = 1; k < points.length; k++) {
    const [from, to] = [points[k - 1], points[k]];
    if (to.afterJump) continue;
    const { roster } = from.moment;
    const { colors } = starlightOf(roster, picture.theme.dark, layer.look?.color);
    const fade = gain * (1 - (from.age + to.age) / 2) ** 2;
    const laterIds = to.moment.roster.ids;
    for (let i = 0, j = 0; i < roster.ids.length; i++) {
      // Ids ascend in both rosters.
      while (j < laterIds.length - 1 && laterIds[j] < roster.ids[i]) j++;
      const strength = colors[3 * i] + colors[3 * i + 1] + colors[3 * i + 2];
      if (laterIds[j] !== roster.ids[i] || strength < 0.05) continue;
      const x = (trail[from.start + 3 * i] - box.x) * density;
      const y = (trail[from.start + 3 * i + 1] - box.y) * density;
      const dx = (trail[to.start + 3 * j] - box.x) * density - x;
      const dy = (trail[to.start + 3 * j + 1] - box.y) * density - y;
      const length = Math.sqrt(dx * dx + dy * dy);
      const dots = Math.min(MAX_TRAIL_DOTS, Math.ceil(length));
      const light = fade * density * Math.min(1, length / dots);
      for (let dot = 0; dot < dots; dot++) {
        const along = dot / dots;
        stars.point(
          x + along * dx,
          y + along * dy,
          light * colors[3 * i],
          light * colors[3 * i + 1],
          light * colors[3 * i + 2],
        );
      }
    }
  }
}

interface Exposure {
  /** The corner of the picture, in CSS pixels. */
  left: number;
  top: number;
  density: number;
  cellsPerPixel: number;
  starGain: number;
  glowGain: number;
  spotRadius: number;
  still: boolean;
}

// These two expose the batch in `screen`. Nearer stars are larger and brighter. The glow's buffer has
// a margin of one cell, so that it reaches the picture's edge.

function exposeSpots(colors: Float32Array, exposure: Exposure): void {
  const { left, top, density, cellsPerPixel, starGain, glowGain, spotRadius } = exposure;
  for (let at = 0; at < colors.length; at += 3) {
    const [red, green, blue] = [colors[at], colors[at + 1], colors[at + 2]];
    if (red + green + blue < UNSEEN) continue;
    const [x, y] = [screen[at] - left, screen[at + 1] - top];
    const nearness = Math.min(2, screen[at + 2]);
    const gain = starGain * nearness * nearness;
    const radius = spotRadius * Math.sqrt(nearness);
    stars.spot(x * density - 0.5, y * density - 0.5, radius, gain * red, gain * green, gain * blue);
    glow.point(
      x * cellsPerPixel + 0.5,
      y * cellsPerPixel + 0.5,
      glowGain * red,
      glowGain * green,
      glowGain * blue,
    );
  }
}

function exposePoints(colors: Float32Array, exposure: Exposure): void {
  const { left, top, density, cellsPerPixel, starGain, glowGain, still } = exposure;
  for (let at = 0; at < colors.length; at += 3) {
    const red = colors[at];
    const green = colors[at + 1];
    const blue = colors[at + 2];
    if (red + green + blue < UNSEEN) continue;
    const x = screen[at] - left;
    const y = screen[at + 1] - top;
    const nearness = screen[at + 2];
    const gain = starGain * (nearness < 2 ? nearness * nearness : 4);
    // The time goes on cache misses, and one pixel has half as many as four.
    if (still)
      stars.point(x * density - 0.5, y * density - 0.5, gain * red, gain * green, gain * blue);
    else stars.add(x * density, y * density, gain * red, gain * green, gain * blue);
    // So many stars glow steadily without each being shared among cells.
    glow.add(
      x * cellsPerPixel + 1,
      y * cellsPerPixel + 1,
      glowGain * red,
      glowGain * green,
      glowGain * blue,
    );
  }
}

function exposeBodies(
  layer: Layer,
  picture: Picture,
  density: number,
  cellsPerPixel: number,
): void {
  const { moment, projection } = layer;
  const { box, camera } = projection;
  const { colors, total } = starlightOf(moment.roster, picture.theme.dark, layer.look?.color);
  // The exposure keeps a galaxy as bright whatever the count, the size of the picture or the zoom.
  const opening = picture.figure.document.opened.view?.camera?.radius ?? camera.radius;
  const zoom = Math.max(0.1, Math.min(30, opening / camera.radius));
  const side = Math.min(box.width, box.height);
  const spots = total <= MAX_SPOTS;
  const spotRadius = Math.max(
    1.4,
    density * 2.3 * (1500 / total) ** 0.15 * Math.min(1, side / 500) ** 0.4,
  );
  const starGain = spots
    ? 1.5 * Math.min(1, 1500 / total) ** 0.6
    : Math.min(2, (0.03 * side * side * zoom ** 1.5) / total) * density * density;
  const glowGain = (GLOW_CELLS ** 2 * zoom ** 1.5 * 0.016) / Math.max(total, 600);

  const exposure = {
    left: box.x,
    top: box.y,
    density,
    cellsPerPixel,
    starGain,
    glowGain,
    spotRadius,
    still: picture.still === true,
  };
  for (let start = 0; start < moment.positions.length; start += BATCH) {
    const batch = moment.positions.subarray(start, start + BATCH);
    projection.project(batch, screen);
    (spots ? exposeSpots : exposePoints)(colors.subarray(start, start + batch.length), exposure);
  }
  exposeTrails(layer, picture, density, 0.05 * Math.min(1, 1500 / total) ** 0.7);
}

let blocks: HTMLCanvasElement | undefined;

function enlarged(image: HTMLCanvasElement): HTMLCanvasElement {
  blocks ??= document.createElement('canvas');
  const [width, height] = [image.width, image.height].map((cells) => cells * GLOW_BLOCKS_IN_CELL);
  if (blocks.width !== width || blocks.height !== height) Object.assign(blocks, { width, height });
  const context = blocks.getContext('2d') as CanvasRenderingContext2D;
  context.clearRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  return blocks;
}

/** Many bodies, as a photograph would show them: sharp stars over the glow of all their light. */
export function paintCrowd(
  context: CanvasRenderingContext2D,
  layer: Layer,
  picture: Picture,
): void {
  const { x, y, width, height } = layer.projection.box;
  const sharpest = context.getTransform().a;
  const density = picture.still
    ? sharpest
    : Math.min(sharpest, Math.sqrt(MOVING_PIXELS / (width * height)));
  const cell = Math.min(width, height) / GLOW_CELLS;
  stars.fit(Math.ceil(width * density - 1e-3), Math.ceil(height * density - 1e-3));
  glow.fit(Math.ceil(width / cell) + 2, Math.ceil(height / cell) + 2);
  exposeBodies(layer, picture, density, 1 / cell);
  const sparse = layer.moment.roster.ids.length <= MAX_SPOTS;
  glow.bloom(sparse ? 2 : 1, 4, sparse ? 0.7 : 0.3);

  const negative = !picture.theme.dark;
  context.globalCompositeOperation = negative ? 'multiply' : 'screen';
  context.globalAlpha = negative ? 0.55 : 0.85;
  const halo = glow.develop(negative);
  // Without a GPU, smoothing at the picture's full size would be a third of the frame.
  context.imageSmoothingEnabled = picture.still === true;
  context.drawImage(
    picture.still ? halo : enlarged(halo),
    x - cell,
    y - cell,
    glow.width * cell,
    glow.height * cell,
  );
  context.imageSmoothingEnabled = true;
  context.globalAlpha = 1;
  context.drawImage(stars.develop(negative), x, y, stars.width / density, stars.height / density);
  context.globalCompositeOperation = 'source-over';
}
