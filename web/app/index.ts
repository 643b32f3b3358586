import 'orbitlab/element';
import type { OrbitLabElement } from 'orbitlab/element';
import { Words } from '../src/ui/words';
import { Banner } from './banner';
import { Header } from './header';
import { acceptIncoming } from './incoming';
import type { StorageTrouble } from './keeping/autosave';
import { keepPreferences, type Preferences, readPreferences } from './keeping/preferences';
import type { Page } from './page';
import { Workspace } from './workspace';

const lab = document.querySelector('orbit-lab') as OrbitLabElement;
const banner = new Banner();
let preferences = readPreferences();
let words = new Words();
let translating: Promise<void> = Promise.resolve();
let header: Header | undefined;

const page: Page = {
  lab,
  get words(): Words {
    return words;
  },
  t: (text, ...values) => words.t(text, ...values),
  open: (scene) => workspace.open(scene),
};

async function failed(error: unknown): Promise<void> {
  await translating;
  banner.show('failure', words.error(error), page.t);
}

function stored(trouble?: StorageTrouble): void {
  const { t } = page;
  if (!trouble) {
    banner.clear('storage');
    return;
  }
  const text =
    trouble === 'full'
      ? t(
          'The browser’s storage has no room for this scene, so a reload would lose it. Save it as a file, or delete old work in the gallery.',
        )
      : t(
          'This browser forbids storage, so a reload would lose your changes. Save them as a file.',
        );
  banner.show('storage', text, t);
}

function paintTheme(): void {
  document.documentElement.dataset.theme = preferences.theme;
  lab.setAttribute('theme', preferences.theme);
}

async function translate(): Promise<void> {
  const { language } = preferences;
  document.documentElement.lang = language;
  const loaded = await Words.load(language);
  if (language !== preferences.language) return;
  words = loaded;
  const focused = document.activeElement?.id;
  for (const node of header?.nodes ?? []) node.remove();
  header = new Header(page, workspace, { prefer, failed });
  document.querySelector('header')?.append(...header.nodes);
  if (focused) document.getElementById(focused)?.focus();
}

function prefer(choices: Partial<Preferences>): void {
  preferences = { ...preferences, ...choices };
  keepPreferences(choices);
  paintTheme();
  if (choices.language) translating = translate();
}

const workspace = new Workspace(lab, { changed: () => header?.update(), failed, stored });

let captionTimer: ReturnType<typeof setTimeout> | undefined;
// A longer caption may move the figure, so it waits for a drag to rest.
lab.addEventListener('change', () => {
  clearTimeout(captionTimer);
  captionTimer = setTimeout(() => header?.showCaption(), 300);
});
lab.before(banner.node);
acceptIncoming(page, failed);
paintTheme();
translating = translate();
workspace.follow();
