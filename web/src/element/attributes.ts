import { LabError } from '../engine/error';
import type { Scene, View } from '../engine/scene';
import type { Figure } from '../playback/figure';
import { isAbort } from '../session/host';
import { parseNumber } from '../ui/format';

function numberIn(name: string, text: string): number {
  const value = text.includes('/') ? parseNumber(text) : Number(text);
  if (Number.isFinite(value)) return value;
  throw new LabError('bad-input', '{0}: “{1}” is not a number.', name, text);
}

export function listIn(text: string): string[] {
  return [...new Set(text.split(/[\s,]+/).filter(Boolean))];
}

/** A flag is off when it is absent or "false", which is how a framework writes `false`. */
export function isOn(host: Element, name: string): boolean {
  return (host.getAttribute(name)?.trim() ?? 'false') !== 'false';
}

/** Attributes that override the scene's view: the key that each sets, and how it is read. */
export const VIEW_ATTRIBUTES: Readonly<Record<string, [keyof View, (text: string) => unknown]>> = {
  methods: ['methods', listIn],
  panels: ['panels', listIn],
  controls: [
    'controls',
    (text) => (text.trim() === 'all' ? undefined : listIn(text).filter((id) => id !== 'none')),
  ],
  layout: ['layout', (text) => text.trim()],
  speed: ['speed', (text) => numberIn('speed', text)],
  'equal-cost': ['equalCost', (text) => text.trim() !== 'false'],
};

/** An attribute that is absent gives back the scene's own value. */
function viewFrom(host: Element, names: string[], scene: Scene): View {
  return Object.fromEntries(
    names.flatMap((name) => {
      const [key, read] = VIEW_ATTRIBUTES[name];
      const text = host.getAttribute(name);
      // An empty list of controls or a bare flag says something. Any other blank says nothing.
      const blank =
        text === null || (text.trim() === '' && !['controls', 'equal-cost'].includes(name));
      const entry = [key, blank ? scene.view?.[key] : read(text)];
      // An author who lists the panels gets them all at once.
      const untabs = name === 'panels' && scene.view?.tab !== undefined;
      return untabs ? [entry, ['tab', blank ? scene.view?.tab : undefined]] : [entry];
    }),
  );
}

function dtFrom(host: Element, scene: Scene): number {
  const text = host.getAttribute('dt')?.trim();
  return text ? numberIn('dt', text) : scene.dt;
}

export function withAttributes(host: Element, scene: Scene): Scene {
  const given = Object.keys(VIEW_ATTRIBUTES).filter((name) => host.hasAttribute(name));
  const view = given.length > 0 ? { view: { ...scene.view, ...viewFrom(host, given, scene) } } : {};
  return { ...scene, ...(host.hasAttribute('dt') ? { dt: dtFrom(host, scene) } : {}), ...view };
}

/** Brings a running figure into line with these attributes. A bad one does not hold up the rest. */
export async function applyAttributes(
  host: Element,
  names: string[],
  figure: Figure,
  scene: Scene,
): Promise<void> {
  try {
    const ofView = names.filter((name) => name !== 'dt');
    if (ofView.length > 0) await figure.setView(viewFrom(host, ofView, scene));
    if (names.includes('dt')) await figure.setSettings({ dt: dtFrom(host, scene) });
  } catch (error) {
    if (names.length > 1 && !isAbort(error)) {
      for (const name of names)
        await applyAttributes(host, [name], figure, scene).catch(() => undefined);
    }
    throw error;
  }
}

export function panelsNamed(host: Element): string[] | undefined {
  const names = listIn(host.getAttribute('panels') ?? '');
  return names.length > 0 ? names : undefined;
}

/** Whether `values` no longer names a control that it did, which must then get the scene's own. */
export function dropsAValue(before: string, now: string): boolean {
  const ids = (text: string): string[] => text.match(/[^\s=,;]+(?=\s*=)/g) ?? [];
  return ids(before).some((id) => !ids(now).includes(id));
}
