import type { Layer, Picture } from './picture';
import { Projection } from './projection';

/** All in CSS pixels. A body that stays within this of its start needs no path. */
const STILL = 4;
/** Points of the path that are closer than this are drawn as one. */
const FINEST = 5;
const FAR = 3000;
const BAND_WIDTH = 7;

export type Pixel = [x: number, y: number];

let scratch = new Float32Array(0);

/**
 * The exact path as a pale band, wide enough to show under the trails that follow it, with a ring
 * where the body truly is now. Gives the points of the last body's band.
 */
export function paintTruth(
  context: CanvasRenderingContext2D,
  layer: Layer,
  { figure, theme }: Picture,
): Pixel[] {
  const { frame, opening, blend } = figure.run;
  const { projection } = layer;
  const { roster, time, positions: present } = layer.moment;
  if (!frame.exact || frame.exact[1].length !== present.length) return [];
  const { camera, box } = projection;
  const [before, after] = frame.exact;
  const moments = [
    ...opening.exactPath,
    after.map((value, i) => before[i] + blend * (value - before[i])),
  ];
  const stride = present.length;
  if (scratch.length < stride * moments.length) scratch = new Float32Array(stride * moments.length);
  const moving = camera.follow !== undefined || camera.rotateWith !== undefined;
  for (const [k, positions] of moments.entries()) {
    const seen = moving ? new Projection(camera, box, { time, positions, roster }) : projection;
    seen.project(positions, scratch, stride * k);
  }

  const now = stride * (moments.length - 1);
  let band: Pixel[] = [];
  context.strokeStyle = theme.text;
  for (let body = 0; body < stride; body += 3) {
    const points: Pixel[] = [];
    let reach = 0;
    for (let at = body; at < now; at += stride) {
      const [x, y] = [scratch[at], scratch[at + 1]];
      reach = Math.max(reach, Math.abs(x - scratch[body]) + Math.abs(y - scratch[body + 1]));
      const last = points[points.length - 1];
      const apart = !last || Math.abs(x - last[0]) + Math.abs(y - last[1]) >= FINEST;
      if ((apart || at + stride >= now) && projection.contains(x, y, FAR)) points.push([x, y]);
    }
    if (now > 0 && reach < STILL) continue;
    band = points;
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x, y);
    context.globalAlpha = theme.dark ? 0.2 : 0.13;
    context.lineWidth = BAND_WIDTH;
    context.lineJoin = 'bevel';
    context.stroke();
    const radius = Math.max(7, roster.radii[body / 3] * projection.scale + 2);
    context.globalAlpha = 0.75;
    context.lineWidth = 1;
    context.beginPath();
    context.arc(scratch[now + body], scratch[now + body + 1], radius, 0, 2 * Math.PI);
    context.stroke();
  }
  context.globalAlpha = 1;
  return band;
}
