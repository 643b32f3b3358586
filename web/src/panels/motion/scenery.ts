import type { Shape } from '../../engine/types';
import type { Layer, Picture } from './picture';
import { Projection, positionAt } from './projection';

const COIL_TURNS = 9;

function trace(
  context: CanvasRenderingContext2D,
  shape: Shape,
  { moment, projection }: Layer,
): void {
  const end = (body: number, fixed: number[]): number[] =>
    projection.point(body < 0 ? fixed : positionAt(moment, body));
  const [x, y] = end(shape.fromBody, shape.from);
  const [toX, toY] = end(shape.toBody, shape.to);
  if (shape.kind === 'ring') {
    context.arc(x, y, shape.size * projection.scale, 0, 2 * Math.PI);
    return;
  }
  context.moveTo(x, y);
  const [dx, dy] = [toX - x, toY - y];
  for (let i = 0; shape.kind === 'coil' && i <= 2 * COIL_TURNS; i++) {
    const along = 0.08 + (0.8 * i) / (2 * COIL_TURNS);
    const side = (i % (2 * COIL_TURNS) === 0 ? 0 : i % 2 ? 8 : -8) / (Math.hypot(dx, dy) || 1);
    context.lineTo(x + along * dx - side * dy, y + along * dy + side * dx);
  }
  context.lineTo(toX, toY);
}

/** Floors, containers, rods and springs. */
export function paintScenery(
  context: CanvasRenderingContext2D,
  layer: Layer,
  { figure, theme }: Picture,
): void {
  context.lineJoin = 'round';
  for (const shape of figure.run.description.scenery) {
    const moves = shape.fromBody >= 0 || shape.toBody >= 0;
    context.strokeStyle = (moves && layer.look?.color) || theme.muted;
    context.globalAlpha = moves ? 0.7 : 1;
    context.lineWidth =
      shape.kind === 'wall' ? Math.max(2, shape.size * layer.projection.scale) : 1.8;
    context.beginPath();
    trace(context, shape, layer);
    context.stroke();
  }
  context.globalAlpha = 1;
}

/** The exact orbit, dotted, with a ring where the body truly is now. */
export function paintTruth(
  context: CanvasRenderingContext2D,
  layer: Layer,
  { figure, theme }: Picture,
): void {
  const { frame, opening, blend } = figure.run;
  const { roster, time } = layer.moment;
  if (!frame.exact || frame.exact[1].length !== layer.moment.positions.length) return;
  const { camera, box } = layer.projection;
  const seen = (positions: Float64Array): number[] => {
    const screen: number[] = [];
    new Projection(camera, box, { time, positions, roster }).project(positions, screen);
    return screen;
  };
  const path = opening.exactPath.map(seen);
  const [before, after] = frame.exact;
  const now = seen(after.map((value, i) => before[i] + blend * (value - before[i])));

  context.strokeStyle = theme.text;
  for (let at = 0; at < now.length; at += 3) {
    const line = new Path2D();
    let reach = 0;
    for (const screen of path) {
      if (layer.projection.contains(screen[at], screen[at + 1], 3000))
        line.lineTo(screen[at], screen[at + 1]);
      reach = Math.max(
        reach,
        Math.hypot(screen[at] - path[0][at], screen[at + 1] - path[0][at + 1]),
      );
    }
    // A star that hardly moves needs no ring.
    if (path.length > 0 && reach < 4) continue;
    context.globalAlpha = 0.75;
    context.lineWidth = 1.5;
    context.lineCap = 'round';
    context.setLineDash([0.1, 6]);
    context.stroke(line);
    context.setLineDash([]);
    context.lineCap = 'butt';
    context.lineWidth = 1;
    context.beginPath();
    context.arc(
      now[at],
      now[at + 1],
      Math.max(7, roster.radii[at / 3] * layer.projection.scale + 2),
      0,
      2 * Math.PI,
    );
    context.stroke();
  }
  context.globalAlpha = 1;
}

/** The boxes of the force solver's tree. */
export function paintTreeCells(
  context: CanvasRenderingContext2D,
  { projection }: Layer,
  picture: Picture,
): void {
  const cells = picture.figure.run.frame.treeCells;
  if (!cells) return;
  context.beginPath();
  for (let at = 0; at < cells.length; at += 6) {
    // Bit k of a corner's number says whether it is high on axis k.
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) =>
      projection.point([0, 1, 2].map((axis) => cells[at + axis + 3 * ((corner >> axis) & 1)])),
    );
    for (const [corner, [x, y]] of corners.entries()) {
      for (const bit of [1, 2, 4]) {
        const [toX, toY] = corners[corner | bit];
        if (
          corner & bit ||
          !projection.contains(x, y, 2000) ||
          !projection.contains(toX, toY, 2000)
        )
          continue;
        context.moveTo(x, y);
        context.lineTo(toX, toY);
      }
    }
  }
  context.strokeStyle = picture.theme.accent;
  context.globalAlpha = 0.25;
  context.lineWidth = 0.6;
  context.stroke();
  context.globalAlpha = 1;
}

/** Rings and spokes in the plane z = 0, which show the depth once the camera tilts. */
export function paintPlane(
  context: CanvasRenderingContext2D,
  { projection }: Layer,
  { theme }: Picture,
): void {
  const { radius, tilt } = projection.camera;
  const [x, y] = projection.center;
  const at = (distance: number, turn: number): [number, number] => {
    const angle = 2 * Math.PI * turn;
    const point = projection.point([
      x + distance * Math.cos(angle),
      y + distance * Math.sin(angle),
      0,
    ]);
    return [point[0], point[1]];
  };
  context.beginPath();
  for (const share of [0.4, 0.8, 1.2]) {
    context.moveTo(...at(share * radius, 0));
    for (let i = 1; i <= 72; i++) context.lineTo(...at(share * radius, i / 72));
  }
  for (let i = 0; i < 12; i++) {
    context.moveTo(...at(0.4 * radius, i / 12));
    context.lineTo(...at(1.2 * radius, i / 12));
  }
  context.strokeStyle = theme.muted;
  context.globalAlpha = 0.14 * Math.min(1, Math.min(tilt, 180 - tilt) / 30);
  context.lineWidth = 1;
  context.stroke();
  context.globalAlpha = 1;
}
