import type { Scene } from 'orbitlab/element';
import { fileName, saveScene } from '../src/tools/export/files';
import { download, h } from '../src/ui/dom';
import { type Dialog, openDialog } from './dialog';
import { momentChoice } from './moment';
import type { Page } from './page';
import { wordingChoice } from './wording';

export function openSave(page: Page): Dialog {
  const { lab, t, words } = page;
  const wording = wordingChoice(page);
  const moment = momentChoice(page);
  const problem = h('p', { class: 'problem', role: 'alert', hidden: true });
  const button = (name: string, label: string, save: () => Promise<unknown>): HTMLElement => {
    const click = async (): Promise<void> => {
      node.disabled = true;
      try {
        await save();
        dialog.close();
      } catch (error) {
        problem.textContent = words.error(error);
        problem.hidden = false;
        node.disabled = false;
      }
    };
    const node = h('button', { type: 'button', name, click }, label);
    return node;
  };
  const asFile = button('scene', t('Save as a file'), async () =>
    saveScene(wording.applyTo(await moment.scene())),
  );
  asFile.classList.add('primary');
  const asPicture = button('picture', t('Save the picture (PNG)'), async () =>
    download(await lab.toBlob(), fileName(wording.applyTo(lab.scene as Scene), 'png')),
  );
  const dialog = openDialog(
    page,
    t('Save the scene'),
    ...wording.nodes,
    moment.node,
    problem,
    h('div', { class: 'row' }, asFile, asPicture),
    h(
      'p',
      { class: 'note' },
      t('For a larger picture, a video or a table, use the export button under the picture.'),
    ),
  );
  return dialog;
}
