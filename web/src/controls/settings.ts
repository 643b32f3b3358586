import type { Context } from '../ui/context';
import type { Control, Group } from '../ui/control';
import { h } from '../ui/dom';
import { makeWidget, type Widget } from '../ui/widgets';
import { phrase } from '../ui/words';
import { modelControls } from './model-controls';
import { runControls } from './run-controls';
import { sceneControls } from './scene-controls';
import { panelControls, viewControls } from './view-controls';

const HEADINGS: Readonly<Record<Group, string>> = {
  run: phrase('Run'),
  scene: phrase('Scene'),
  view: phrase('View'),
  gravity: phrase('Gravity'),
  panels: phrase('Panels'),
};

/** The width of one control in the row under the picture, in pixels. */
const QUICK_WIDTH = 168;
/** A narrow figure has two rows of two. */
const NARROW_QUICK_CONTROLS = 4;

/** Moves only what is out of place, since a moved input loses its focus and its drag. */
export function arrange(parent: HTMLElement, nodes: HTMLElement[]): void {
  for (const child of [...parent.children])
    if (!nodes.includes(child as HTMLElement)) child.remove();
  for (const [i, node] of nodes.entries()) {
    if (parent.children[i] !== node) parent.insertBefore(node, parent.children[i] ?? null);
  }
}

/** All that apply to the scene, shown or not. */
export function everySetting(context: Context): Control[] {
  const lists = [runControls, sceneControls, viewControls, modelControls, panelControls];
  return lists.flatMap((list) => list(context));
}

/** The sliders and switches: the main few in a row, and the rest folded away in groups. */
export class SettingsPanel {
  readonly quick = h('div', { class: 'quick', part: 'sliders' });
  readonly folded = h('div', { class: 'folded' });
  private widgets = new Map<string, Widget>();
  private readonly groups: { group: Group; node: HTMLElement; list: HTMLElement }[];

  constructor(private readonly context: Context) {
    this.groups = Object.entries(HEADINGS).map(([group, heading]) => {
      const list = h('div', { class: 'list' });
      return {
        group: group as Group,
        list,
        node: h('fieldset', {}, h('legend', {}, context.t(heading)), list),
      };
    });
  }

  get hasFolded(): boolean {
    return this.folded.childElementCount > 0;
  }

  /** Most wanted first. */
  private mainOf(controls: Control[]): Control[] {
    const { opened, view } = this.context.figure.document;
    const named = (...ids: string[]): Control[] =>
      ids.flatMap((id) => controls.filter((control) => control.id === id));
    const ofScene = controls.filter(({ group }) => group === 'scene');
    const ranked = view.controls
      ? named(...view.controls).filter(({ group }) => group !== 'panels')
      : opened.softening
        ? [
            ...named('dt', 'softening', 'count', 'speed'),
            ...ofScene.filter(({ kind }) => kind === 'switch'),
            ...named('trail', 'layout'),
          ]
        : [
            ...named('dt'),
            ...ofScene.slice(0, 2),
            ...named('speed', 'equal-cost', 'layout'),
            ...ofScene,
            ...named('trail'),
          ];
    return [...new Set(ranked)];
  }

  update(width: number): void {
    const { context } = this;
    const controls = everySetting(context).filter(({ id }) => context.shows(id));

    const widgets = new Map<string, Widget>();
    const nodes = new Map<Control, HTMLElement>();
    for (const control of controls) {
      const key = `${control.kind} ${control.id} ${control.label}`;
      const widget = this.widgets.get(key) ?? makeWidget(control, context.figure.report);
      widget.show(control);
      widgets.set(key, widget);
      nodes.set(control, widget.node);
    }
    this.widgets = widgets;

    const nodesOf = (list: Control[]): HTMLElement[] =>
      list.map((control) => nodes.get(control) as HTMLElement);
    const main = this.mainOf(controls).slice(
      0,
      Math.max(NARROW_QUICK_CONTROLS, Math.floor(width / QUICK_WIDTH)),
    );
    arrange(this.quick, nodesOf(main));
    for (const { group, list } of this.groups) {
      arrange(
        list,
        nodesOf(controls.filter((control) => control.group === group && !main.includes(control))),
      );
    }
    arrange(
      this.folded,
      this.groups.filter(({ list }) => list.childElementCount > 0).map(({ node }) => node),
    );
  }
}
