import { bodyName } from '../../controls/view-controls';
import type { Overlay } from '../../panels/motion/stage';
import { Stage } from '../../panels/motion/stage';
import { isPlottedAhead } from '../../playback/plan';
import { changeDetector } from '../../ui/change-detector';
import { type Context, narrowed, type Part } from '../../ui/context';
import { h, setText } from '../../ui/dom';
import { iconButton, textButton } from '../../ui/icons';
import toolStyle from '../tool.css';
import { DragController } from './drag-controller';
import style from './edit.css';
import { Editor } from './editor';
import { freePlace } from './free-place';
import { Inspector } from './inspector';
import { listenToKeys } from './keys';
import { KINDS, type Kind } from './kinds';
import { oneAtATime } from './latest';
import { MoonView } from './moon-view';
import { Periods } from './periods';
import { type Direction, UndoStack } from './undo';

function hintFor({ kind, moment, context }: Editor, moons: MoonView): string {
  const { t } = context;
  if (!kind) return t('Drag a body to move it, or the tip of its arrow to change its velocity.');
  if (moment.roster.ids.length === 0) return t('Tap the sky to place the first body.');
  if (kind !== 'moon') return t('Tap the sky for a circular orbit, or drag to launch.');
  return moons.zone
    ? t('Tap inside the ring, where {0} can keep a moon.', bodyName(context, moons.zone.planet))
    : t('A moon needs a planet to go round. Add a planet first.');
}

function comparisonNote({ lane, context }: Editor): string {
  const { figure, looks, t } = context;
  if (figure.run.tracks.length === 1) return '';
  const { label } = looks()[lane];
  return isPlottedAhead(figure.scene)
    ? t('These are the numbers of {0}. After an edit, every method starts again from them.', label)
    : t('These are the numbers of {0}. An edit applies to every method.', label);
}

/** The editor of one scene, whose units its labels carry. */
function sceneEditor(context: Context): Required<Part> {
  const { figure, t, words, theme, signal } = context;
  const editor = new Editor(context);
  const drags = new DragController(editor);
  const moons = new MoonView(editor);
  const periods = new Periods(editor);
  const inspector = new Inspector(editor, periods.line);

  const kinds = [...(Object.keys(KINDS) as Kind[]), undefined];
  const chips = kinds.map((kind) => {
    const chip = textButton(kind ? t(KINDS[kind].name) : t('Select'), () => {
      editor.kind = kind;
      context.redraw();
    });
    chip.name = kind ?? 'select';
    return chip;
  });
  const add = textButton(t('Place it for me'), () => {
    const { kind } = editor;
    if (kind) editor.commit(async () => editor.draftNew(kind, await freePlace(editor)));
  });
  add.name = 'add';
  const travel = (direction: Direction): void => {
    for (const group of inspector.groups) group.forget();
    editor.travel(direction);
  };
  const travellers = (['undo', 'redo'] as const).map((direction) => {
    const label = direction === 'undo' ? t('Undo') : t('Redo');
    return Object.assign(
      iconButton(direction, label, () => travel(direction)),
      { name: direction },
    );
  });
  const hint = h('p', { role: 'status' });
  const note = h('p');
  const problem = h('p', { class: 'problem', role: 'alert' });
  const node = h(
    'div',
    { class: 'tool edit' },
    h(
      'div',
      { class: 'edit-bar' },
      h('div', { class: 'kinds', role: 'group', 'aria-label': t('What to place') }, ...chips),
      ...travellers,
    ),
    h('div', { class: 'edit-hint' }, hint, add),
    problem,
    inspector.node,
    periods.table,
    note,
  );
  listenToKeys(editor, node, travel);

  const stage = Stage.of(figure);
  const overlay: Overlay = (pen, layer) => {
    if (layer.lane !== editor.lane) return;
    const { x, y, width, height } = layer.projection.box;
    pen.save();
    pen.beginPath();
    pen.rect(x, y, width, height);
    pen.clip();
    pen.strokeStyle = layer.look?.color ?? (theme.onSky ?? theme).accent;
    pen.fillStyle = pen.strokeStyle;
    pen.lineWidth = 1.5;
    moons.paint(pen, layer);
    drags.paint(pen, layer);
    pen.restore();
  };
  stage.overlays.add(overlay);
  signal.addEventListener('abort', () => stage.overlays.delete(overlay));

  const moonsChanged = changeDetector();
  const updateMoons = oneAtATime(context, () => moons.update());
  return {
    node,
    draw(): void {
      if (moonsChanged(editor.kind, figure.selected, figure.run.description)) updateMoons();
      for (const part of [drags, periods, inspector]) part.update();
      for (const [i, chip] of chips.entries()) chip.ariaPressed = String(kinds[i] === editor.kind);
      // A disabled button would drop the focus, and the undo keys with it.
      for (const button of travellers) {
        button.ariaDisabled = String(!UndoStack.of(figure).can(button.name as Direction));
      }
      add.hidden = !editor.kind;
      node.classList.toggle('placing', !add.hidden);
      setText(hint, hintFor(editor, moons));
      setText(note, comparisonNote(editor));
      setText(problem, editor.problem ? words.error(editor.problem) : '');
    },
  };
}

/** Places, changes and removes bodies. The run rests while it opens, so that there is time to aim. */
export function editTool(context: Context): Part {
  const { figure } = context;
  context.addStyle(toolStyle + style);
  let owesPlay = figure.playing;
  figure.setPlaying(false);
  // Once the reader has pressed play, any later pause is theirs.
  figure.on(
    'change',
    () => {
      owesPlay &&= !figure.playing;
    },
    context.signal,
  );
  context.signal.addEventListener('abort', () => owesPlay && figure.setPlaying(true));

  const node = h('div');
  const sceneChanged = changeDetector();
  let current: { part: Required<Part>; life: AbortController } | undefined;
  const renew = (): void => {
    if (!sceneChanged(figure.document.opened)) return;
    current?.life.abort();
    const [narrow, life] = narrowed(context);
    current = { part: sceneEditor(narrow), life };
    node.replaceChildren(current.part.node);
  };
  renew();
  figure.on('open', renew, context.signal);
  return { node, draw: (now) => current?.part.draw(now) };
}
