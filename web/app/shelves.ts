import type { Scene } from 'orbitlab/element';
import { presets } from '../generated/presets';
import { phrase, type Words } from '../src/ui/words';
import { isStored, listedDrafts } from './keeping/drafts';

/** A scene on offer. */
export interface Entry {
  /** A preset's id or a draft's key. */
  id: string;
  isDraft: boolean;
  title: string;
  /** When a draft was last changed. */
  date?: string;
  scene: Scene;
}

export interface Shelf {
  heading: string;
  entries: Entry[];
}

export function titleOf(scene: Scene, words: Words): string {
  return typeof scene.title === 'string' && scene.title
    ? words.of(scene, scene.title)
    : words.t('Untitled scene');
}

/** The user's own work, if there is any, and then the presets in their groups. */
export function shelves(words: Words): Shelf[] {
  const clock = new Intl.DateTimeFormat(words.language, {
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
  });
  const own = listedDrafts().map(({ key, changed, scene }) => ({
    id: key,
    isDraft: true,
    title: titleOf(scene, words),
    date: isStored(key) ? clock.format(changed) : words.t('Not stored: a reload would lose it'),
    scene,
  }));
  const groups = new Map<string, Entry[]>(own.length > 0 ? [[words.t('Your work'), own]] : []);
  for (const [id, scene] of Object.entries(presets)) {
    const heading = words.t(scene.view?.gallery?.group ?? phrase('Others'));
    const entry = { id, isDraft: false, title: titleOf(scene, words), scene };
    groups.set(heading, [...(groups.get(heading) ?? []), entry]);
  }
  return [...groups].map(([heading, entries]) => ({ heading, entries }));
}
