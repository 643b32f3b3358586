import { arrange } from '../../controls/settings';
import { bodyName } from '../../controls/view-controls';
import type { Orbit } from '../../engine/scene';
import type { BodyReport } from '../../engine/types';
import { ownColor } from '../../panels/motion/body-style';
import { indexOfId } from '../../playback/track';
import { changeDetector } from '../../ui/change-detector';
import { type Context, throttled } from '../../ui/context';
import { h, setText } from '../../ui/dom';
import { textButton } from '../../ui/icons';
import type { Editor } from './editor';
import { FieldGroup, type GroupSpec, showValue, type Values } from './fields';
import { oneAtATime } from './latest';

/** The menu lists this many bodies, and the selected one. */
const LISTED_BODIES = 200;
const AXES: readonly string[] = ['x', 'y', 'z'];

function groupSpecs({ figure, t }: Context): Record<'size' | 'orbit' | 'state', GroupSpec> {
  const { units = {} } = figure.scene;
  const [length, time, mass] = [units.length, units.time, units.mass].map(
    (unit) => unit && t(unit),
  );
  const speed = length && time && `${length}/${time}`;
  const vector = (values: Values, prefix: string): number[] =>
    AXES.map((axis) => values[prefix + axis]);
  return {
    size: {
      fields: [
        { key: 'mass', label: t('Mass'), unit: mass },
        { key: 'radius', label: t('Radius'), unit: length },
      ],
      read: ({ body }) => ({ mass: body.mass, radius: body.radius ?? 0 }),
      write: (values) => values,
    },
    orbit: {
      fields: [
        { key: 'semiMajorAxis', label: t('Semi-major axis'), unit: length },
        { key: 'eccentricity', label: t('Eccentricity') },
        { key: 'inclination', label: t('Inclination'), unit: '°' },
        { key: 'ascendingNode', label: t('Ascending node'), unit: '°' },
        { key: 'argumentOfPeriapsis', label: t('Periapsis angle'), unit: '°' },
        { key: 'meanAnomaly', label: t('Mean anomaly'), unit: '°' },
      ],
      // What round-off leaves of a zero is not worth showing.
      read: ({ orbit }) =>
        Object.fromEntries(
          Object.entries(orbit ?? {}).map(([key, value]) => [
            key,
            key !== 'semiMajorAxis' && Math.abs(value as number) < 1e-12 ? 0 : (value as number),
          ]),
        ),
      write: (values) => ({ orbit: values as unknown as Orbit }),
    },
    state: {
      fields: AXES.flatMap((axis) => [
        { key: axis, label: axis, unit: length },
        { key: `v${axis}`, label: `v${axis}`, unit: speed },
      ]),
      read: ({ body }) =>
        Object.fromEntries(
          AXES.flatMap((axis, k) => [
            [axis, body.position?.[k] ?? 0],
            [`v${axis}`, body.velocity?.[k] ?? 0],
          ]),
        ),
      write: (values) => ({ position: vector(values, ''), velocity: vector(values, 'v') }),
    },
  };
}

/** The list of bodies, and everything about the selected one. */
export class Inspector {
  readonly node: HTMLElement;
  readonly groups: FieldGroup[];
  private readonly list: HTMLSelectElement;
  private readonly details: HTMLElement;
  private readonly actions: HTMLElement[];
  private readonly name: HTMLInputElement;
  private readonly color: HTMLInputElement;
  private readonly orbit: HTMLElement;
  private readonly orbitTitle = h('summary');
  private readonly listChanged = changeDetector();
  private readonly bodyChanged = changeDetector();
  private readonly fetch: () => void;
  private shownId?: number;

  /** `period` is the line that shows the selected body's period. */
  constructor(
    private readonly editor: Editor,
    period: HTMLElement,
  ) {
    const { context } = editor;
    const { figure, t } = context;
    // A field may send its change after the selection has moved on, so it goes by what is shown.
    const onShown = (act: (id: number) => unknown) => (): unknown =>
      this.shownId !== undefined && act(this.shownId);
    const setting = (key: 'name' | 'color'): (() => unknown) =>
      onShown((id) => {
        const value = this[key].value.trim();
        return editor.change(id, () => ({ [key]: value }));
      });
    this.list = h('select', {
      name: 'body',
      'aria-label': t('Body'),
      change: () => figure.select(this.list.value ? Number(this.list.value) : undefined),
    });
    this.name = h('input', {
      type: 'text',
      name: 'name',
      maxlength: 200,
      autocomplete: 'off',
      change: setting('name'),
    });
    this.color = h('input', { type: 'color', name: 'color', change: setting('color') });
    this.actions = [
      Object.assign(
        textButton(
          t('Circular orbit'),
          onShown((id) => editor.circle(id)),
        ),
        { name: 'circle' },
      ),
      Object.assign(
        textButton(
          t('Delete'),
          onShown((id) => editor.remove(id)),
        ),
        { name: 'delete' },
      ),
    ];

    const specs = groupSpecs(context);
    this.groups = [specs.size, specs.orbit, specs.state].map(
      (spec) => new FieldGroup(editor, spec),
    );
    const [size, orbit, state] = this.groups.map(({ node }) => node);
    const field = (label: string, input: HTMLElement): HTMLElement =>
      h('label', { class: 'field' }, h('span', { class: 'name' }, label), input);
    this.orbit = h('details', { 'data-part': 'orbit' }, this.orbitTitle, orbit);
    this.details = h(
      'div',
      { class: 'list', hidden: true },
      period,
      h('div', { class: 'fields' }, field(t('Name'), this.name), field(t('Colour'), this.color)),
      size,
      this.orbit,
      h('details', { 'data-part': 'state' }, h('summary', {}, t('Position and velocity')), state),
    );
    this.node = h(
      'div',
      { class: 'list inspector' },
      h('div', { class: 'tool-row' }, this.list, ...this.actions),
      this.details,
    );
    const fetch = oneAtATime(context, async () => {
      const { selected } = figure;
      this.show(selected === undefined ? null : await editor.inspect(selected));
    });
    const slowly = throttled(context, 200, fetch);
    this.fetch = () => (figure.playing ? slowly() : fetch());
  }

  update(): void {
    const { selected, run } = this.editor.context.figure;
    const { moment } = this.editor;
    if (this.listChanged(moment.roster, run.description, selected)) this.showList();
    if (this.bodyChanged(moment, selected)) this.fetch();
  }

  private showList(): void {
    const { context, moment } = this.editor;
    const { selected } = context.figure;
    const { roster } = moment;
    const ids = new Set(roster.ids.subarray(0, LISTED_BODIES));
    const present = selected !== undefined && indexOfId(roster, selected) >= 0;
    if (present) ids.add(selected);
    const entries = [
      ['', context.t('Choose a body')],
      ...[...ids].map((id) => [String(id), bodyName(context, id)]),
    ];
    // Options that are still right stay, so that an open menu does not close.
    const known = new Map([...this.list.options].map((option) => [option.value, option]));
    const options = entries.map(([value, label]) => {
      const option = known.get(value) ?? h('option', { value });
      setText(option, label);
      return option;
    });
    arrange(this.list, options);
    this.list.value = present ? String(selected) : '';
    this.node.hidden = roster.ids.length === 0;
  }

  private show(report: BodyReport | null): void {
    const { context, moment } = this.editor;
    const typing = this.name.value !== this.name.defaultValue && this.name.matches(':focus');
    const same = report?.id === this.shownId;
    this.shownId = report?.id;
    // Focus would be lost with the controls that are hidden, and the undo keys with it.
    if (!report && this.node.matches(':focus-within')) this.list.focus();
    for (const node of [this.details, ...this.actions]) node.hidden = !report;
    if (!report) return;
    const name = report.body.name ? bodyName(context, report.id) : '';
    if (!(same && typing) || name === this.name.value.trim()) showValue(this.name, name);
    const index = indexOfId(moment.roster, report.id);
    const color =
      index < 0 ? '' : `#${ownColor(moment.roster, index).toString(16).padStart(6, '0')}`;
    if (color && (!same || color !== this.color.defaultValue)) showValue(this.color, color);

    const [size, orbit, state] = this.groups;
    size.show(report);
    state.show(report);
    this.orbit.hidden = !report.orbit;
    if (!report.orbit) return;
    setText(this.orbitTitle, context.t('Orbit round {0}', bodyName(context, report.orbit.around)));
    orbit.show(report);
  }
}
