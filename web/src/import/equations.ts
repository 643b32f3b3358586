import type { Engine } from '../engine/engine';
import { sceneOfEquations } from '../engine/first-choices';
import type { Scene } from '../engine/scene';
import type { Report } from './report';

/** The engine refuses a far shorter text, so no more than this is looked at. */
const LOOKED_AT = 50_000;
/** A prime, a dot above or d/dt. */
const DERIVATIVE = /\S['′″’"＇]|\u0307|\u0308|[ẋẍẏÿż]|\/\s?dt/u;
const EQUALS = /[=＝]/;

/** A cell of a table may hold anything, but a comma or a tab comes before it. */
function setsDerivative(statement: string): boolean {
  const [left, right] = statement.trim().split(EQUALS, 2);
  return right !== undefined && DERIVATIVE.test(left) && !/^["']|[,\t]/.test(left.trim());
}

/** Whether most of its lines set something, and one a derivative. A table has few such lines. */
export function isEquations(text: string): boolean {
  const lines = text
    .slice(0, LOOKED_AT)
    .split(/[\r\n]+/)
    .map((line) => line.split(/#|\/\//, 1)[0].trim())
    .filter(Boolean);
  const setting = lines.filter((line) => EQUALS.test(line));
  const statements = setting.flatMap((line) => line.split(';'));
  return 2 * setting.length > lines.length && statements.some(setsDerivative);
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
