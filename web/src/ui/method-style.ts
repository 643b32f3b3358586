import type { Catalog, MethodInfo } from '../engine/types';
import { type Lane, tightening } from '../session/lanes';
import { svg } from './dom';
import type { Theme } from './theme';
import type { Translate } from './words';

/** How one method or lane looks, the same in every panel. */
export interface Look {
  label: string;
  color: string;
  /** In CSS pixels. */
  dash: number[];
}

// On dark, then on light, by place in the registry. The first six follow the hues of Okabe and
// Ito's colour-blind-safe set, and the dashes tell apart what colour alone cannot.
const COLORS: readonly (readonly [string, string])[] = [
  ['#ff7a45', '#c94f00'],
  ['#f2d750', '#8f7400'],
  ['#56b4e9', '#0069a8'],
  ['#2fd6a3', '#007f5c'],
  ['#ee9bcb', '#b04a84'],
  ['#c9ced9', '#555c6b'],
  ['#a79bff', '#5d48c9'],
  ['#b7e06b', '#577d0c'],
  ['#6fe3ec', '#057b85'],
  ['#e3b48a', '#8a5526'],
  ['#ff8fa0', '#b8283f'],
  ['#ffffff', '#15181f'],
  ['#d98cff', '#8a2fb8'],
  ['#ffb454', '#a35f00'],
  ['#ff6fb0', '#c01f6e'],
  ['#7f9dff', '#2b4fd1'],
];
const DASHES: readonly number[][] = [
  [9, 4],
  [4, 3],
  [],
  [11, 3, 2, 3],
  [2, 3],
  [14, 4],
  [7, 3, 2, 3, 2, 3],
];

// A scene's own methods have a dash that no other has, and colours unlike those of the basic four.
const CUSTOM_COLORS: readonly (readonly [string, string])[] = [
  ['#ff70e6', '#b8129a'],
  ['#b49bff', '#6337d6'],
  ['#f2f4f8', '#2a2f3a'],
  ['#b4f04a', '#4a7a00'],
  ['#ff6b81', '#c4122f'],
  ['#5cf2ff', '#00778a'],
  ['#f0c9a0', '#7d4e1e'],
  ['#8fa8ff', '#2743b8'],
];
const CUSTOM_DASH = [12, 3, 6, 3];

/** It follows from the id where it can, so that it stays when another method is removed. */
function customPlace(method: string, { methods }: Catalog): number {
  const taken: number[] = [];
  for (const { id } of methods.filter(({ purpose }) => purpose === 'custom')) {
    let place = (Number(id.match(/-([1-8])$/)?.[1] ?? 1) - 1) % CUSTOM_COLORS.length;
    while (taken.includes(place)) place = (place + 1) % CUSTOM_COLORS.length;
    if (id === method) return place;
    taken.push(place);
  }
  return 0;
}

/** A custom method's name is its writer's own text. */
export function methodName({ name, purpose }: MethodInfo, t: Translate): string {
  return purpose === 'custom' ? name : t(name);
}

function lookAt(place: number, label: string, theme: Theme): Look {
  return {
    label,
    color: COLORS[place % COLORS.length][theme.dark ? 0 : 1],
    dash: DASHES[place % DASHES.length],
  };
}

export function methodLook(method: string, catalog: Catalog, theme: Theme, t: Translate): Look {
  const place = catalog.methods.findIndex(({ id }) => id === method);
  const info = catalog.methods[place];
  if (info.purpose !== 'custom') return lookAt(place, t(info.name), theme);
  const color = CUSTOM_COLORS[customPlace(method, catalog)][theme.dark ? 0 : 1];
  return { label: info.name, color, dash: CUSTOM_DASH };
}

/** Lanes of one method at Δt, Δt/2 and Δt/4 borrow the looks of rare methods, to stand apart. */
export function laneLooks(
  lanes: readonly Lane[],
  catalog: Catalog,
  theme: Theme,
  t: Translate,
): Look[] {
  const refining = lanes.length > 1 && lanes[0].method === lanes[1].method;
  return lanes.map((lane, i) => {
    const look = methodLook(lane.method, catalog, theme, t);
    if (!refining) return look;
    const { hasTolerance } = catalog.methods.find(({ id }) => id === lane.method) ?? {};
    if (i === 0) return hasTolerance ? look : { ...look, label: `${look.label}, Δt` };
    const label = hasTolerance ? t('Tolerance/{0}', tightening(lane)) : `Δt/${lane.steps}`;
    const spare = [4, 11, 6].map((place) => lookAt(place, label, theme));
    return spare.filter(({ color }) => color !== look.color)[i - 1];
  });
}

/** A short length of the line, for a legend. */
export function swatch({ color, dash }: Look): SVGElement {
  return svg(
    'svg',
    { viewBox: '0 0 22 4', class: 'swatch', 'aria-hidden': 'true' },
    svg('path', {
      d: 'M0 2h22',
      stroke: color,
      'stroke-width': '2.5',
      'stroke-dasharray': dash.join(' '),
    }),
  );
}
