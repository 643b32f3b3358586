import { encodeLink, isLocalAddress, LinkTooLongError } from '../src/formats/link';
import { saveScene } from '../src/tools/export/files';
import { h } from '../src/ui/dom';
import { copyButton, type Dialog, openDialog } from './dialog';
import type { Page } from './page';
import { publishing } from './publishing';

export function openShare(page: Page): Dialog {
  const { t, words } = page;
  const base = location.href.replace(/[?#].*/, '');
  const field = h('input', {
    type: 'text',
    readonly: true,
    class: 'grows',
    'aria-label': t('Link'),
    focus: () => field.select(),
  });
  const linkRow = h('div', { class: 'row' }, field, copyButton(page, field));
  const problem = h('p', { class: 'problem', role: 'alert' });
  const { wording, moment, controls, scene: sceneChosen } = publishing(page);
  const fail = (error: unknown): void => {
    problem.textContent = words.error(error);
    problem.hidden = false;
  };
  const asFile = h(
    'button',
    {
      type: 'button',
      class: 'primary',
      hidden: true,
      click: () => sceneChosen().then(saveScene).catch(fail),
    },
    t('Save as a file'),
  );
  const local = h(
    'p',
    { class: 'warning', hidden: !isLocalAddress(base) },
    t(
      'This page is on your own computer, so the link opens only here. To hand the scene to someone else, save it as a file, or share from a copy of Orbit Lab on a web site.',
    ),
  );

  let turn = 0;
  const update = async (): Promise<void> => {
    const mine = ++turn;
    field.value = '';
    try {
      const scene = await sceneChosen();
      if (mine !== turn) return;
      field.value = `${base}#${encodeLink(scene)}`;
      [linkRow.hidden, problem.hidden, asFile.hidden] = [false, true, true];
    } catch (error) {
      fail(error);
      [linkRow.hidden, asFile.hidden] = [true, !(error instanceof LinkTooLongError)];
    }
  };
  const dialog = openDialog(
    page,
    t('Share a link'),
    h(
      'p',
      { class: 'note' },
      t(
        'The link holds the whole scene, with its methods, camera and panels. Nothing is uploaded, and everyone who opens it gets the same numbers.',
      ),
    ),
    linkRow,
    problem,
    asFile,
    local,
    ...wording,
    moment,
    controls,
  );
  // A text's `change` comes with the press on Copy, which would then find the link not yet made.
  dialog.body.addEventListener('input', update);
  update();
  return dialog;
}
