import { indexOfId } from '../../playback/track';
import type { Roster } from '../../session/frame';
import { cssColor, dotRadius, massShare, ownColor } from './body-style';
import { isCrowd, type Layer, type Picture } from './picture';
import { positionAt } from './projection';

/** In a crowd, only this many of the largest or named bodies are drawn as discs. */
const MAX_DISCS_IN_CROWD = 40;
/** A body with at least this share of the heaviest's mass glows like a star. */
const STAR_SHARE = 0.05;

export interface Disc {
  index: number;
  x: number;
  y: number;
  radius: number;
  nearness: number;
}

function discOf({ moment, projection }: Layer, index: number): Disc {
  const [x, y, nearness] = projection.point(positionAt(moment, index));
  const { roster } = moment;
  const radius = Math.max(
    roster.radii[index] * projection.scale * nearness,
    dotRadius(roster, index) * Math.min(1.5, Math.max(0.6, nearness)),
  );
  return { index, x, y, radius: Math.min(radius, 4000), nearness };
}

const largestOf = new WeakMap<Roster, number[]>();

/** The indices of the bodies that have grown well beyond the smallest, largest first. */
function largest(roster: Roster): number[] {
  let indices = largestOf.get(roster);
  if (!indices) {
    const { radii } = roster;
    const smallest = radii.reduce((least, radius) => Math.min(least, radius));
    const grown: number[] = [];
    for (let i = 0; i < radii.length; i++) if (radii[i] > 1.5 * smallest) grown.push(i);
    indices = grown.sort((a, b) => radii[b] - radii[a]).slice(0, MAX_DISCS_IN_CROWD);
    largestOf.set(roster, indices);
  }
  return indices;
}

/** The bodies that are drawn one by one, farthest first. */
function discsOf(layer: Layer, { figure }: Picture): Disc[] {
  const { roster } = layer.moment;
  const named = (): number[] =>
    Object.keys(figure.run.description.names)
      .slice(0, MAX_DISCS_IN_CROWD)
      .map((id) => indexOfId(roster, Number(id)))
      .filter((index) => index >= 0);
  const indices = isCrowd(layer)
    ? [...new Set([...named(), ...largest(roster)])]
    : Array.from(roster.ids.keys());
  return indices
    .map((index) => discOf(layer, index))
    .filter(({ x, y, radius }) => layer.projection.contains(x, y, 5 * radius))
    .sort((a, b) => a.nearness - b.nearness);
}

function circle(context: CanvasRenderingContext2D, x: number, y: number, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

function glow(
  context: CanvasRenderingContext2D,
  { x, y }: Disc,
  reach: number,
  color: string,
): void {
  const gradient = context.createRadialGradient(x, y, 0, x, y, reach);
  for (const [at, alpha] of [
    [0, 'cc'],
    [0.2, '66'],
    [0.45, '1c'],
    [1, '00'],
  ] as const) {
    gradient.addColorStop(at, color + alpha);
  }
  context.fillStyle = gradient;
  circle(context, x, y, reach);
  context.fill();
}

export function paintBodies(
  context: CanvasRenderingContext2D,
  layer: Layer,
  picture: Picture,
): void {
  const { theme, figure } = picture;
  const { roster } = layer.moment;
  const gravity = figure.run.can.spatial;
  const discs = discsOf(layer, picture);
  const stars = discs.filter(({ index }) => gravity && massShare(roster, index) >= STAR_SHARE);
  for (const disc of discs) {
    const { index, x, y, radius } = disc;
    const shines = stars.length <= 12 && stars.includes(disc);
    // A lone star is the same in every lane, and keeps its own colour.
    const sun = shines && stars.length === 1 && roster.ids.length > 1;
    const color = (!sun && layer.look?.color) || cssColor(ownColor(roster, index), theme);
    context.globalAlpha = Math.min(1, Math.max(0.45, disc.nearness ** 2));
    if (theme.dark && (shines || discs.length <= 12)) {
      glow(context, disc, radius + Math.min(radius, 10) * (shines ? 4.5 : 1.6), color);
    }
    context.fillStyle = color;
    circle(context, x, y, radius);
    context.fill();
    if (theme.dark && shines && (sun || !layer.look)) {
      glow(context, disc, 1.9 * radius, '#ffffff');
    }
  }
  context.globalAlpha = 1;

  const selected = figure.selected === undefined ? -1 : indexOfId(roster, figure.selected);
  if (selected >= 0 && !picture.still) {
    const { x, y, radius } = discOf(layer, selected);
    context.strokeStyle = theme.text;
    context.lineWidth = 1.5;
    circle(context, x, y, radius + 5);
    context.stroke();
  }
}

/** Names the heavier bodies first, and leaves out a name that would cover another. */
export function paintLabels(
  context: CanvasRenderingContext2D,
  layer: Layer,
  picture: Picture,
): void {
  const { figure, theme, words } = picture;
  const { roster } = layer.moment;
  const taken: { left: number; right: number; y: number }[] = [];
  context.fillStyle = theme.text;
  context.textAlign = 'left';
  context.globalAlpha = 0.85;
  for (const disc of discsOf(layer, picture).sort(
    (a, b) => roster.masses[b.index] - roster.masses[a.index],
  )) {
    const name = figure.run.description.names[roster.ids[disc.index]];
    if (!name) continue;
    const text = words.of(figure.scene, name).slice(0, 40);
    const left = disc.x + 0.7 * disc.radius + 5;
    const y = disc.y - 0.7 * disc.radius - 5;
    const right = left + context.measureText(text).width;
    if (taken.some((box) => left < box.right && right > box.left && Math.abs(y - box.y) < 13))
      continue;
    taken.push({ left, right, y });
    context.fillText(text, left, y);
  }
  context.globalAlpha = 1;
}
