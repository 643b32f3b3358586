import { checkObject } from '../engine/checks';
import { downloaded, LabError } from '../engine/error';
import type { Scene } from '../engine/scene';
import type { Figure } from '../playback/figure';
import { panelsInSight } from '../playback/plan';
import type { LaneState } from '../session/frame';
import { isAbort } from '../session/host';
import type { PictureOptions } from '../tools/export/picture-options';
import type { Context } from '../ui/context';
import {
  applyAttributes,
  dropsAValue,
  panelsNamed,
  VIEW_ATTRIBUTES,
  withAttributes,
} from './attributes';
import { type ControlName, controlNames } from './control-names';
import type { ControlAccess, ControlValue } from './control-values';
import { LiveFigure } from './live-figure';
import { Readiness } from './readiness';
import { Shell } from './shell';
import { Source, type SourceKind } from './source';
import { documentParsed, wantsStillness, watchSurroundings } from './surroundings';

// A server that renders the page imports this without a DOM.
const Base = (globalThis.HTMLElement ?? class {}) as typeof HTMLElement;

const removed = (): Error => new LabError('bad-input', 'This <orbit-lab> is not in a document.');

interface EventDetails {
  error: Error;
  tick: { time: number };
}

/** `<orbit-lab>`: a scene, advanced by one or more methods, shown in one or more panels. */
export class OrbitLabElement extends Base {
  static readonly observedAttributes: string[] = [
    'preset',
    'src',
    'dt',
    'paused',
    'lang',
    'theme',
    'values',
    'loop',
    'notices',
    ...Object.keys(VIEW_ATTRIBUTES),
  ];

  /** The `error` event has the cause as its `detail`, and `tick` the time on screen. */
  declare addEventListener: (<Type extends keyof EventDetails>(
    type: Type,
    listener: (event: CustomEvent<EventDetails[Type]>) => void,
    options?: boolean | AddEventListenerOptions,
  ) => void) &
    HTMLElement['addEventListener'];

  readonly #readiness = new Readiness();
  readonly #shell = new Shell(this.attachShadow({ mode: 'open' }), () => this.#live?.paintScheme());
  #live?: LiveFigure;
  #watching?: AbortController;
  #loading?: AbortController;
  #started = false;
  /** A new scene is taking its `values`, which is no change of the reader's. */
  #starting = false;
  /** Attributes that have changed in this task, to be acted on together. */
  readonly #changed = new Set<string>();
  readonly #source = new Source(this);
  /** The scene as its source gave it, before any attribute. */
  #base?: Scene;
  /** The scene last asked for is not the one on show. */
  #owesScene = false;
  /** The `values` attribute, as it was last applied. */
  #values = '';
  /** Undefined until play, pause or the attribute says which. */
  #playing?: boolean;

  /** Settles when the scene last asked for is on show, or has been refused. */
  get ready(): Promise<void> {
    return this.#readiness.promise;
  }

  /** The scene on screen, with its view and the reader's changes. Setting another starts it. */
  get scene(): Scene | undefined {
    const scene = this.#live?.figure.scene ?? this.#source.given;
    return scene && structuredClone(scene);
  }

  set scene(scene: Scene | undefined) {
    // A framework sets it again on each render.
    const onScreen =
      this.#owesScene || this.#changed.size > 0 ? undefined : this.#live?.figure.scene;
    const failed = this.#owesScene && !this.#loading;
    if (this.#source.give(scene ?? undefined, onScreen) || failed) this.#choose('property');
  }

  get paused(): boolean {
    return !(this.#live?.view ? this.#live.figure.playing : this.#wantsToPlay());
  }

  set paused(paused: boolean) {
    this.#playing = !paused;
    this.#live?.figure.setPlaying(!paused);
  }

  play(): void {
    this.paused = false;
  }

  pause(): void {
    this.paused = true;
  }

  /** Returns to the start of the scene, and keeps the settings. */
  reset(): Promise<void> {
    if (!this.#live?.view) return Promise.resolve();
    return this.#inTurn((figure) => figure.restart()).catch((error: unknown) => this.#fail(error));
  }

  /** Pauses, and takes this many steps of Δt. */
  step(count = 1): Promise<void> {
    this.#playing = false;
    return this.#inTurn((figure) => figure.step(count));
  }

  /** Pauses, and goes to the step nearest to this time, backwards or forwards. */
  seek(time: number): Promise<void> {
    this.#playing = false;
    return this.#inTurn((figure) => figure.seekTime(time));
  }

  /** The value in force at the moment on screen, of a control that `listControls()` names. */
  get(id: string): Promise<ControlValue> {
    return this.#inTurn(async () => (await this.#control(id)).get());
  }

  /** Changes a control as if the reader had. */
  async set(id: string, value: ControlValue): Promise<void> {
    // A slow setting gives up its turn at once, so that the next call can take it back.
    const change = async (figure: Figure): Promise<{ done: Promise<void> | void }> => {
      const done = (await this.#control(id)).set(value);
      if (!figure.changing) await done;
      return { done };
    };
    const { done } = await this.#inTurn(change, (figure) => figure.loaded());
    await done;
  }

  /** One entry for each method. */
  state(): Promise<LaneState[]> {
    return this.#inTurn((figure) => figure.run.state());
  }

  /** The present moment, as a scene from which every method goes on bit for bit. */
  save(): Promise<Scene> {
    return this.#inTurn((figure) => figure.save());
  }

  /** The picture as it is now, with its trails, as an image file. */
  toBlob(options: PictureOptions = {}): Promise<Blob> {
    return this.#inTurn(async () => {
      const { renderStill } = await downloaded(import('../tools/export/still'));
      return renderStill(this.#context, options);
    });
  }

  /** What the `controls` attribute may name for the scene on screen. */
  listControls(): ControlName[] {
    const context = this.#live?.view?.context;
    return context ? controlNames(context) : [];
  }

  async #control(id: string): Promise<ControlAccess> {
    return (await downloaded(import('./control-values'))).accessControl(this.#context, id);
  }

  get #context(): Context {
    const context = this.#live?.view?.context;
    if (!context) throw removed();
    return context;
  }

  #turn: Promise<unknown> = Promise.resolve();
  /** Frees the call that waits for a scene, which a removed element will not get. */
  #stopWaiting?: () => void;

  /** Calls take effect in order, each on the scene last asked for, which they load if need be. */
  #inTurn<Result>(
    act: (figure: Figure) => Promise<Result>,
    wait = (figure: Figure): Promise<void> => figure.settled(),
  ): Promise<Result> {
    const result = this.#turn.then(async () => {
      const live = this.#live;
      if (!live) throw removed();
      this.#start();
      await new Promise<void>((resolve, reject) => {
        this.#stopWaiting = resolve;
        this.ready.then(resolve, (error: unknown) => (live.view ? resolve() : reject(error)));
      });
      await wait(live.figure);
      if (live !== this.#live) throw removed();
      return act(live.figure);
    });
    this.#turn = result.catch(() => undefined);
    return result;
  }

  connectedCallback(): void {
    // A property set before the element was defined hides the accessor.
    for (const name of ['scene', 'paused']) {
      if (!Object.hasOwn(this, name)) continue;
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    if (this.#live) {
      this.#live.translate();
      return;
    }
    const live = new LiveFigure(this, this.#shell.box, this.#shell.swatch);
    this.#live = live;
    this.#watching = new AbortController();
    this.#reserveRoom();
    watchSurroundings(
      this,
      {
        near: () => this.#start(),
        visible: (visible) => live.setOnScreen(visible),
        language: () => live.translate(),
        scheme: () => live.paintScheme(),
        motion: () => {
          if (this.#playing === undefined) live.figure.setPlaying(!wantsStillness());
        },
        children: () => this.#noticeChild(),
      },
      this.#watching.signal,
    );
    let told: Scene | undefined;
    live.figure.on('change', () => {
      const { scene, playing } = live.figure;
      if (!live.view || this.#starting) {
        told = scene;
        return;
      }
      if (this.#playing !== undefined || playing !== this.#wantsToPlay()) this.#playing = playing;
      if (scene === told) return;
      if (String(panelsInSight(scene)) !== String(panelsInSight(told ?? scene)))
        this.#shell.reserveRoom(panelsInSight(scene));
      told = scene;
      this.dispatchEvent(new Event('change'));
    });
  }

  disconnectedCallback(): void {
    // An element that is being moved is back before this runs.
    queueMicrotask(() => {
      if (this.isConnected || !this.#live) return;
      this.#watching?.abort();
      this.#loading?.abort();
      this.#live.dispose();
      this.#live = undefined;
      this.#started = false;
      this.#shell.show('poster');
      this.#stopWaiting?.();
      this.#readiness.expect();
    });
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (name === 'paused') this.paused = now !== null;
    else if (before === now || !this.#live) return;
    else if (name === 'theme') this.#live.paintScheme();
    else if (name === 'loop' || name === 'notices') this.#live.view?.context.redraw();
    else if (name === 'lang') this.#live.translate();
    else if (name === 'preset' || name === 'src') this.#choose(name);
    else this.#schedule(name);
  }

  #wantsToPlay(): boolean {
    return this.#playing ?? !wantsStillness();
  }

  /** Fixes the height from what is known at once, so that loading shifts nothing. */
  #reserveRoom(): void {
    this.#shell.reserveRoom(panelsNamed(this) ?? this.#source.foreseePanels() ?? ['motion']);
  }

  #noticeChild(): void {
    if (!this.#started) this.#reserveRoom();
    else if (this.#source.childHasChanged) this.#choose('child');
  }

  #choose(source: SourceKind): void {
    this.#source.latest = source;
    this.#schedule('source');
  }

  #start(): void {
    if (this.#started) return;
    this.#started = true;
    this.#schedule('source');
  }

  #schedule(change: string): void {
    if (!this.#started) {
      if (this.#live) this.#reserveRoom();
      return;
    }
    this.#readiness.expect();
    if (this.#changed.size === 0) queueMicrotask(() => this.#applyChanges());
    this.#changed.add(change);
  }

  async #applyChanges(): Promise<void> {
    const changes = [...this.#changed];
    this.#changed.clear();
    const live = this.#live;
    if (!live) return;
    // A load that this overtakes must be made again, with the attributes as they now are.
    const reload =
      changes.includes('source') ||
      !live.view ||
      this.#loading !== undefined ||
      dropsAValue(this.#values, this.getAttribute('values') ?? '');
    const owed = this.#owesScene;
    this.#loading?.abort();
    const loading = new AbortController();
    this.#loading = loading;
    try {
      if (reload) await this.#load(live, loading.signal);
      // The change may have mended what a scene was refused for. If not, it is for the running one.
      else if (owed) await this.#load(live, loading.signal).catch(() => undefined);
      if (loading.signal.aborted) return;
      const loaded = reload || (owed && !this.#owesScene);
      if (!loaded) await this.#adjust(live, changes);
      if (loading.signal.aborted) return;
      this.#loading = undefined;
      this.#readiness.succeed();
      if (loaded) this.dispatchEvent(new Event('ready'));
    } catch (error) {
      await live.translate();
      if (loading.signal.aborted) return;
      this.#loading = undefined;
      // Only the reader's own change can have overtaken it, and that is on its way.
      if (isAbort(error)) return this.#readiness.succeed();
      this.#readiness.fail(error);
      this.#fail(error);
    }
  }

  async #load(live: LiveFigure, signal: AbortSignal): Promise<void> {
    this.#owesScene = true;
    await documentParsed();
    const base = await this.#source.read(signal);
    signal.throwIfAborted();
    checkObject(base, 'scene');
    const shownBefore = live.view !== undefined;
    live.figure.playing = this.#wantsToPlay();
    await live.show(withAttributes(this, base));
    signal.throwIfAborted();
    this.#base = base;
    this.#owesScene = false;
    this.#values = '';
    // A refused value leaves the figure running, as a refused attribute does.
    const refusal = await this.#startWithValues(live).catch((error: unknown) => ({ error }));
    signal.throwIfAborted();
    if (shownBefore) this.#shell.reserveRoom(panelsInSight(live.figure.scene));
    if (this.#playing === undefined && !live.figure.playing) await live.pose();
    signal.throwIfAborted();
    this.#shell.show('figure');
    if (refusal) throw refusal.error;
  }

  async #startWithValues({ figure }: LiveFigure): Promise<void> {
    if (!this.getAttribute('values')?.trim()) return;
    this.#starting = true;
    figure.held = true;
    try {
      await this.#applyValues();
      // They are how the run starts, and no change on its way.
      if (figure.run.edited && figure.run.frame.tick === 0) await figure.restart();
    } finally {
      this.#starting = false;
      figure.held = false;
    }
  }

  async #applyValues(): Promise<void> {
    const { applyValues } = await downloaded(import('./values'));
    const before = this.#values;
    this.#values = this.getAttribute('values') ?? '';
    await applyValues(this.#context, this.#values, before);
  }

  async #adjust(live: LiveFigure, changes: string[]): Promise<void> {
    const ofScene = changes.filter((name) => name !== 'values');
    await applyAttributes(this, ofScene, live.figure, this.#base as Scene);
    if (changes.includes('values')) await this.#applyValues();
    live.figure.dismissProblem();
    live.view?.refresh();
    await live.view?.panels.loaded;
  }

  #fail(error: unknown): void {
    if (isAbort(error) || !this.#live) return;
    const again = async (): Promise<void> => this.#schedule('source');
    const { view, figure, words } = this.#live;
    if (view) figure.report(error, again);
    else this.#shell.fail(error, words, again);
    this.dispatchEvent(new CustomEvent('error', { detail: error }));
  }
}
