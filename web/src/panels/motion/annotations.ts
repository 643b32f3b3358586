import { formatClock, roundBelow, withUnit } from '../../ui/format';
import type { Layer, Picture } from './picture';
import { type Box, positionAt } from './projection';

const MARGIN = 14;
/** Edge markers are for the few bodies of a comparison or a small system. */
const MAX_MARKED_BODIES = 3;

export function paintScaleBar(
  context: CanvasRenderingContext2D,
  { projection }: Layer,
  box: Box,
  picture: Picture,
): void {
  const length = roundBelow(Math.min(110, box.width / 4) / projection.scale);
  const [x, y] = [box.x + MARGIN, box.y + box.height - MARGIN];
  const end = x + length * projection.scale;
  context.strokeStyle = picture.theme.muted;
  context.fillStyle = picture.theme.muted;
  context.lineWidth = 1;
  context.beginPath();
  context.moveTo(x, y - 4);
  context.lineTo(x, y);
  context.lineTo(end, y);
  context.lineTo(end, y - 4);
  context.stroke();
  context.textAlign = 'left';
  context.fillText(
    withUnit(length, picture.figure.scene.units?.length, picture.words.t),
    end + 7,
    y - 2,
  );
}

export function paintClock(
  context: CanvasRenderingContext2D,
  box: Box,
  { figure, theme, words }: Picture,
): void {
  context.fillStyle = theme.text;
  context.textAlign = 'right';
  const text = formatClock(figure.run.time, figure.scene, words.t);
  context.fillText(text, box.x + box.width - MARGIN, box.y + box.height - MARGIN - 2);
}

export function paintTileName(
  context: CanvasRenderingContext2D,
  { look, projection }: Layer,
): void {
  if (!look) return;
  context.fillStyle = look.color;
  context.textAlign = 'left';
  context.fillText(look.label, projection.box.x + MARGIN, projection.box.y + MARGIN + 2);
}

/** The bodies of a small system that are outside the picture. */
export function strays({ moment, projection }: Layer): number[] {
  if (moment.roster.ids.length > MAX_MARKED_BODIES) return [];
  return Array.from(moment.roster.ids.keys()).filter((index) => {
    const [x, y] = projection.point(positionAt(moment, index));
    return !projection.contains(x, y);
  });
}

/**
 * What a stray's distance is measured from: the body that is followed, or else the heaviest in the
 * picture, or else its middle. An apparatus has its origin.
 */
export function markedFrom(layer: Layer, spatial: boolean): readonly number[] {
  if (!spatial) return [0, 0, 0];
  const { moment, projection } = layer;
  const { ids, masses } = moment.roster;
  const outside = strays(layer);
  const inside = [...ids.keys()].filter((index) => !outside.includes(index));
  const index =
    inside.find((each) => ids[each] === projection.camera.follow) ??
    inside.sort((a, b) => masses[b] - masses[a])[0];
  return index === undefined ? projection.center : positionAt(moment, index);
}

/** A pointer on the edge towards each stray, with its distance. */
export function paintEdgeMarkers(
  context: CanvasRenderingContext2D,
  layer: Layer,
  picture: Picture,
): void {
  const { moment, projection, look } = layer;
  const { box, middleX, middleY, center } = projection;
  for (const index of strays(layer)) {
    const position = positionAt(moment, index);
    const from = markedFrom(layer, picture.figure.run.can.spatial);
    const distance = Math.hypot(...position.map((value, axis) => value - from[axis]));
    const [dx, dy] = projection.direction(position.map((value, axis) => value - center[axis]));
    const angle = Math.atan2(dy, dx);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const reach = Math.min(
      (box.width / 2 - 5) / Math.abs(cos),
      (box.height / 2 - 5) / Math.abs(sin),
    );
    const [x, y] = [middleX + reach * cos, middleY + reach * sin];
    context.fillStyle = look?.color ?? picture.theme.muted;
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x - 11 * cos - 5 * sin, y - 11 * sin + 5 * cos);
    context.lineTo(x - 11 * cos + 5 * sin, y - 11 * sin - 5 * cos);
    context.fill();

    const text = withUnit(distance, picture.figure.scene.units?.length, picture.words.t, 2);
    const half = context.measureText(text).width / 2;
    const inside = (value: number, low: number, high: number): number =>
      Math.max(low, Math.min(high, value));
    context.textAlign = 'center';
    const middle = inside(x - (16 + half) * cos, box.x + half + 4, box.x + box.width - half - 4);
    const level = inside(y - 22 * sin, box.y + 10, box.y + box.height - 10);
    // The stray's own trail or spring runs through this very place.
    context.save();
    context.fillStyle = picture.theme.sky;
    context.fillRect(middle - half - 3, level - 8, 2 * half + 6, 16);
    context.restore();
    context.fillText(text, middle, level);
  }
}
