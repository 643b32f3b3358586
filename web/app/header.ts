import { h, setText } from '../src/ui/dom';
import { iconButton } from '../src/ui/icons';
import { languages } from '../src/ui/words';
import { actions } from './actions';
import { captionOf, presetCaptioned } from './caption';
import type { Preferences } from './keeping/preferences';
import type { Page } from './page';
import { shelves, titleOf } from './shelves';
import type { Workspace } from './workspace';

/** The selector lists this many drafts, and the gallery all of them. */
const SELECTOR_DRAFTS = 5;

export interface HeaderListener {
  prefer(choices: Partial<Preferences>): void;
  failed(error: unknown): void;
}

function languageSwitch({ t, words }: Page, listener: HeaderListener): HTMLElement {
  const select: HTMLSelectElement = h(
    'select',
    {
      id: 'language',
      'aria-label': t('Language'),
      change: () => listener.prefer({ language: select.value }),
    },
    ...languages.map((code) =>
      h(
        'option',
        { value: code, lang: code, selected: code === words.language },
        new Intl.DisplayNames(code, { type: 'language' }).of(code),
      ),
    ),
  );
  return select;
}

/** The scene selector, the menu and the caption, in one language. */
export class Header {
  readonly nodes: HTMLElement[];
  private readonly selector: HTMLSelectElement;
  private readonly caption = h('p', { class: 'caption' });
  private listed = '';

  constructor(
    private readonly page: Page,
    private readonly workspace: Workspace,
    listener: HeaderListener,
  ) {
    const { t } = page;
    const choose = (): void => {
      const { value, selectedOptions } = this.selector;
      if ('draft' in selectedOptions[0].dataset) workspace.chooseDraft(value);
      else workspace.choosePreset(value);
    };
    this.selector = h('select', { id: 'scene', 'aria-label': t('Preset'), change: choose });
    const [gallery, ...rest] = actions.map(({ id, label, run }) =>
      h(
        'button',
        { type: 'button', id, click: () => run(page, workspace).catch(listener.failed) },
        t(label),
      ),
    );
    const theme = iconButton('contrast', t('Light or dark'), () =>
      listener.prefer({
        theme: document.documentElement.dataset.theme === 'light' ? 'dark' : 'light',
      }),
    );
    theme.id = 'theme';
    // The page in one file has no guide beside it.
    const alone = document.getElementById('orbitlab-standalone') !== null;
    this.nodes = [
      h('div', { class: 'chooser' }, this.selector, gallery),
      h('nav', {}, !alone && h('a', { id: 'guide', href: t('guide.html') }, t('Guide')), ...rest),
      h('div', { class: 'preferences' }, languageSwitch(page, listener), theme),
      this.caption,
    ];
    this.update();
  }

  showCaption(): void {
    const { scene } = this.workspace;
    // Reading the present scene copies it, which a large import can do without.
    const present = scene && presetCaptioned(scene) ? this.page.lab.scene : scene;
    setText(this.caption, captionOf(present, this.page.words));
  }

  update(): void {
    const { words } = this.page;
    const { scene, choice } = this.workspace;
    const groups = shelves(words).map(({ heading, entries }) => ({
      heading,
      entries: entries
        .filter(({ id, isDraft }, place) => !isDraft || place < SELECTOR_DRAFTS || id === choice)
        .map(({ id, isDraft, title }) => ({ id, isDraft, title })),
    }));
    const title = scene ? titleOf(scene, words) : '';
    // Replacing the options would close the list under a user who has it open.
    const listed = JSON.stringify([groups, choice ?? title]);
    if (listed !== this.listed) {
      this.listed = listed;
      this.selector.replaceChildren(
        h('option', { value: '', hidden: true, disabled: true }, title),
        ...groups.map(({ heading, entries }) =>
          h(
            'optgroup',
            { label: heading },
            ...entries.map(({ id, isDraft, title }) =>
              h('option', { value: id, 'data-draft': isDraft }, title),
            ),
          ),
        ),
      );
    }
    this.selector.value = choice ?? '';
    if (this.selector.selectedIndex < 0) this.selector.value = '';
    this.showCaption();
    document.title = title ? `${title} · Orbit Lab` : 'Orbit Lab';
  }
}
