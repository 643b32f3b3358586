import type { Engine } from '../engine/engine';
import { sceneOfEquations } from '../engine/first-choices';
import type { Scene } from '../engine/scene';
import type { Report } from './report';

/** The engine refuses a far shorter text, so no more than this is looked at. */
const LOOKED_AT = 50_000;
/** A prime, a dot above or d/dt, and then an equals sign. */
const DERIVATIVE = /(?:\S['′″’"＇]|\u0307|\u0308|[ẋẍẏÿż]|\/\s*dt)[^=＝]{0,200}[=＝]/u;

/** Whether most of its lines set something, and one a derivative. A table has few such lines. */
export function isEquations(text: string): boolean {
  const lines = text
    .slice(0, LOOKED_AT)
    .split(/[\r\n]+/)
    .map((line) => line.split(/#|\/\//, 1)[0].trim())
    .filter(Boolean);
  const setting = lines.filter((line) => /[=＝]/.test(line));
  return 2 * setting.length >= lines.length && setting.some((line) => DERIVATIVE.test(line));
}

export function readEquations(
  text: string,
  report: Report,
  dt: number | undefined,
  engine: Engine,
): Scene {
  const scene = report.blame(() => sceneOfEquations(text.slice(0, LOOKED_AT), engine));
  return { ...scene, dt: dt ?? scene.dt };
}
