import type { Scene } from '../engine/scene';
import type { Context } from '../ui/context';
import type { Control } from '../ui/control';
import { parameterControl } from './parameter-control';

type Tree = Record<string, unknown>;

function valueAt(tree: unknown, [key, ...rest]: string[]): unknown {
  if (key === undefined) return tree;
  const has = typeof tree === 'object' && tree !== null && Object.hasOwn(tree, key);
  return has ? valueAt((tree as Tree)[key], rest) : undefined;
}

/** A copy with one value replaced. The path must exist. */
function withValue(tree: unknown, [key, ...rest]: string[], value: number): unknown {
  if (key === undefined) return value;
  const changed = withValue((tree as Tree)[key], rest, value);
  return Array.isArray(tree)
    ? tree.map((item, index) => (String(index) === key ? changed : item))
    : { ...(tree as Tree), [key]: changed };
}

/** Those that the scene declares in `view.sliders`. */
function ownSliders({ figure, words, t }: Context): Control[] {
  const scene = figure.intended.beginning;
  return (scene.view?.sliders ?? []).flatMap(
    ({ id, label, path, min, max, unit, logarithmic }): Control[] => {
      const keys = path.split('.');
      const value = valueAt(scene, keys);
      if (typeof value !== 'number') return [];
      return [
        {
          kind: 'slider',
          id,
          label: words.of(scene, label),
          group: 'scene',
          value,
          min,
          max,
          unit: unit && t(unit),
          scale: logarithmic ? 'log' : undefined,
          set: (next) => figure.restart(withValue(figure.intended.beginning, keys, next) as Scene),
        },
      ];
    },
  );
}

/** The scene's own sliders, then the parameters of its system or generator. Each starts it again. */
export function sceneControls(context: Context): Control[] {
  const { figure } = context;
  const { beginning: scene, opened } = figure.intended;
  const key = scene.system ? 'system' : 'generator';
  const recipes = figure.catalog[`${key}s`];
  const parameters = (recipes.find(({ id }) => id === scene[key]?.type)?.parameters ?? []).filter(
    (parameter) => !scene.system || figure.run.description.parameters.includes(parameter.key),
  );
  // What a system's scene sets is what it is about, so those come first, in its order.
  const named = Object.keys((opened.resume ? scene : opened).system ?? {});
  const ranked = named.flatMap((name) => parameters.filter((parameter) => parameter.key === name));
  return [
    ...ownSliders(context),
    ...[...new Set([...ranked, ...parameters])].flatMap((parameter) =>
      parameterControl(context, parameter, 'scene', scene[key]?.[parameter.key], (value) =>
        figure.restart({
          [key]: { ...figure.intended.beginning[key], [parameter.key]: value },
          // A saved moment belongs to the old parameters.
          resume: undefined,
        }),
      ),
    ),
  ];
}
