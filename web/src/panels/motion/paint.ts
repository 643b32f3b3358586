import { isRefining } from '../../playback/plan';
import { paintClock, paintEdgeMarkers, paintScaleBar, paintTileName } from './annotations';
import { paintArrows } from './arrows';
import { paintBodies, paintLabels } from './bodies';
import { cameraOf } from './camera';
import { isCrowd, type Layer, type Picture } from './picture';
import { type Box, Projection } from './projection';
import { paintPlane, paintScenery, paintTreeCells, paintTruth } from './scenery';
import { paintTrails } from './trails';

/** Equal tiles, in the number of columns that makes them largest. */
function tile(whole: Box, count: number): Box[] {
  const side = (columns: number): number =>
    Math.min(whole.width / columns, whole.height / Math.ceil(count / columns));
  let columns = 1;
  for (let tried = 2; tried <= count; tried++) if (side(tried) > side(columns)) columns = tried;
  const width = whole.width / columns;
  const height = whole.height / Math.ceil(count / columns);
  return Array.from({ length: count }, (_, i) => ({
    x: (i % columns) * width,
    y: Math.floor(i / columns) * height,
    width,
    height,
  }));
}

export type CrowdPainter = (
  context: CanvasRenderingContext2D,
  layer: Layer,
  picture: Picture,
) => void;

function paintTile(
  context: CanvasRenderingContext2D,
  layers: Layer[],
  picture: Picture,
  paintCrowd?: CrowdPainter,
): void {
  const [first] = layers;
  const { view, run } = picture.figure;
  const { box, camera } = first.projection;
  context.save();
  context.beginPath();
  context.rect(box.x, box.y, box.width, box.height);
  context.clip();
  for (const layer of layers) if (isCrowd(layer)) paintCrowd?.(context, layer, picture);
  // A crowd shows its own plane, and goes on doing so as mergers thin it out.
  const sparse =
    !isCrowd(first) &&
    !picture.figure.document.opened.generator &&
    !picture.figure.document.beginning.generator;
  if (camera.tilt % 180 !== 0 && sparse) paintPlane(context, first, picture);
  if (layers.some(({ lane }) => lane === 0)) paintTreeCells(context, first, picture);
  if (first.look || !run.can.spatial) paintTruth(context, first, picture);
  for (const layer of layers) {
    paintScenery(context, layer, picture);
    if (!isCrowd(layer)) paintTrails(context, layer, picture);
  }
  for (const layer of layers) {
    paintArrows(context, layer, picture);
    paintBodies(context, layer, picture);
    if (!picture.bare) paintEdgeMarkers(context, layer, picture);
  }
  if (view.labels) paintLabels(context, first, picture);
  context.restore();
}

/** Paints the figure as it is now, in CSS pixels, and says where each lane went. */
export function paintMotion(
  context: CanvasRenderingContext2D,
  width: number,
  height: number,
  picture: Picture,
  paintCrowd: CrowdPainter | undefined,
): Layer[] {
  const { figure, theme } = picture;
  const { tracks, time } = figure.run;
  const whole = { x: 0, y: 0, width, height };
  const tiled = figure.view.layout === 'tiles' && tracks.length > 1;
  const boxes = tiled ? tile(whole, tracks.length) : tracks.map(() => whole);
  const camera = cameraOf(figure);
  // A scene made for comparing methods stays so when all but one are switched off.
  const comparing = tracks.length > 1 || (figure.view.methods && figure.view.duration);
  const looks = comparing ? picture.looks() : [];
  const layers = tracks.map((track, lane): Layer => {
    const moment = track.at(time);
    return {
      lane,
      track,
      moment,
      projection: new Projection(camera, boxes[lane], moment),
      look: looks[lane],
    };
  });

  context.clearRect(0, 0, width, height);
  context.fillStyle = theme.sky;
  context.fillRect(0, 0, width, height);
  context.font = `12px ${theme.font}`;
  context.textBaseline = 'middle';
  // Of one method at three steps, the run in question goes on top.
  if (!tiled)
    paintTile(
      context,
      isRefining(figure.scene) ? layers.toReversed() : layers,
      picture,
      paintCrowd,
    );
  for (const layer of tiled ? layers : []) {
    const { box } = layer.projection;
    paintTile(context, [layer], picture, paintCrowd);
    paintTileName(context, layer);
    context.strokeStyle = theme.line;
    context.lineWidth = 1;
    context.strokeRect(box.x - 0.5, box.y - 0.5, box.width + 1, box.height + 1);
  }
  if (picture.bare) return layers;
  paintScaleBar(context, layers[0], whole, picture);
  paintClock(context, whole, picture);
  return layers;
}
