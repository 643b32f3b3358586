import type { Scene } from '../engine/scene';
import { findPanel } from '../panels/registry';
import { Figure } from '../playback/figure';
import { panelsOf } from '../playback/plan';
import { h } from '../ui/dom';
import { readTheme, type Theme } from '../ui/theme';
import { Words } from '../ui/words';
import { FigureView } from './figure-view';
import { isDark, languageAround } from './surroundings';

/** The most time spent on reaching a still picture, in ms. */
const POSING_TIME = 1500;

const COLOURS = ['background', 'sky', 'text', 'muted', 'line', 'accent'] as const;

/** What an element holds while it is in a document: its figure, and the view that shows it. */
export class LiveFigure {
  readonly figure = new Figure((scene) => panelsOf(scene).forEach(findPanel));
  view?: FigureView;
  words = new Words();
  private onScreen = false;
  private disposed = false;

  constructor(
    private readonly host: HTMLElement,
    private readonly box: HTMLElement,
  ) {
    this.paintScheme();
  }

  paintScheme(): void {
    this.box.classList.toggle('dark', isDark(this.host));
    this.renderView();
  }

  async show(scene: Scene): Promise<void> {
    // The panels' code comes while the engine does. Whatever fails here is reported later.
    Promise.allSettled(panelsOf(scene).map(async (name) => findPanel(name).type.load()));
    await Promise.all([this.figure.load(scene), this.translate()]);
    this.renderView();
    this.view?.refresh();
    await this.view?.panels.loaded;
  }

  /** Runs on to a picture with trails in it, for a reader who wants no motion. */
  pose(): Promise<void> {
    return this.figure.pose(POSING_TIME);
  }

  async translate(): Promise<void> {
    const language = languageAround(this.host);
    if (language === this.words.language) return;
    const words = await Words.load(language);
    if (language !== languageAround(this.host)) return;
    this.words = words;
    if (this.view) this.renderView();
  }

  /** A canvas cannot read a colour such as `light-dark(…)`, so the style engine works each out. */
  private theme(): Theme {
    const theme = readTheme(this.box);
    const swatch = this.box.appendChild(h('i', { hidden: true }));
    for (const key of COLOURS) {
      if (theme[key].startsWith('#')) continue;
      swatch.style.color = theme[key];
      theme[key] = getComputedStyle(swatch).color;
    }
    swatch.remove();
    return theme;
  }

  /** Makes the view, or makes it again if its language or theme is out of date. */
  renderView(): void {
    if (this.disposed || !this.figure.run) return;
    const theme = this.theme();
    if (
      this.view?.words === this.words &&
      JSON.stringify(this.view.theme) === JSON.stringify(theme)
    )
      return;
    this.view?.dispose();
    this.view = new FigureView(this.host, this.figure, this.words, theme);
    this.box.append(this.view.node);
    this.view.setOnScreen(this.onScreen);
  }

  setOnScreen(onScreen: boolean): void {
    this.onScreen = onScreen;
    // No transition tells of colours that changed while it was not rendered.
    if (onScreen) this.paintScheme();
    this.view?.setOnScreen(onScreen);
  }

  dispose(): void {
    this.disposed = true;
    this.view?.dispose();
    this.figure.dispose();
  }
}
