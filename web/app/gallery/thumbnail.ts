import type { Scene } from 'orbitlab/element';
import { allPainters } from '../../src/panels/motion/all-painters';
import { paintMotion } from '../../src/panels/motion/paint';
import { Figure } from '../../src/playback/figure';
import type { Theme } from '../../src/ui/theme';
import type { Words } from '../../src/ui/words';

/** In CSS pixels. It is shown smaller, which makes its lines finer. */
export const THUMBNAIL = { width: 384, height: 240 };
/** A thumbnail of a larger crowd would take too long. */
const MAX_GENERATED = 6000;
/** In ms. After this, the picture stays as far as the run has got. */
const MAX_RUNNING_TIME = 4000;
/** In ms, between the pictures shown on the way. */
const PAINT_INTERVAL = 80;

function lightened(scene: Scene): Scene {
  const { generator } = scene;
  const view = { ...scene.view, labels: false, panels: ['motion'], treeCells: false };
  if (!generator || scene.resume || !(Number(generator.count) > MAX_GENERATED))
    return { ...scene, view };
  return { ...scene, view, generator: { ...generator, count: MAX_GENERATED } };
}

/** Runs a scene to the time that shows it best, painting it on the way. */
export async function paintThumbnail(
  canvas: HTMLCanvasElement,
  scene: Scene,
  { theme, words }: { theme: Theme; words: Words },
  signal: AbortSignal,
): Promise<void> {
  const figure = new Figure();
  const dispose = (): void => figure.dispose();
  signal.addEventListener('abort', dispose);
  try {
    await figure.load(lightened(scene));
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    const paint = (): void => {
      context.setTransform(
        canvas.width / THUMBNAIL.width,
        0,
        0,
        canvas.height / THUMBNAIL.height,
        0,
        0,
      );
      const picture = { figure, theme, words, still: true, bare: true };
      paintMotion(context, THUMBNAIL.width, THUMBNAIL.height, picture, allPainters);
    };
    let painted = performance.now();
    figure.on('frame', () => {
      const now = performance.now();
      if (now - painted < PAINT_INTERVAL) return;
      painted = now;
      paint();
    });
    await figure.pose(MAX_RUNNING_TIME);
    paint();
  } finally {
    signal.removeEventListener('abort', dispose);
    dispose();
  }
}
