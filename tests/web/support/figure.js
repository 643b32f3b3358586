import { onTestFinished, vi } from 'vitest';
import { Figure } from '../../../web/src/playback/figure';

/** A figure that has loaded the scene, and is disposed of when the test ends. */
export async function figureOf(scene, view) {
  const figure = new Figure();
  onTestFinished(() => figure.dispose());
  await figure.load({ ...scene, view: { ...scene.view, ...view } });
  return figure;
}

/** Plays one frame at each of these times, in ms, with no limit on the time for stepping. */
export async function play(figure, times) {
  figure.setPlaying(true);
  for (const now of times) await figure.animate(now, 1e9);
}

/** The times of frames at this rate, from 0 to the end, in ms. */
export function frames(hertz, seconds) {
  return Array.from({ length: hertz * seconds + 1 }, (_, frame) => (1000 * frame) / hertz);
}

/** Each lane's method, time, positions and energy. */
export const stateOf = (figure) => figure.run.state();

/**
 * Makes every reading of the stopwatch this many ms later than the last, as if the machine were
 * that slow. It decides how steps are batched and when checkpoints are taken.
 */
export function slowMachine(milliseconds) {
  let now = performance.now();
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => {
    now += milliseconds;
    return now;
  });
  onTestFinished(() => spy.mockRestore());
}
