import type { CustomMethod, Scene } from '../../engine/scene';
import type { Figure } from '../../playback/figure';
import type { Direction } from '../edit/undo';
import { changesFor, type Steps, stepsOf } from './changes';

const MOST_VERSIONS = 200;

const histories = new WeakMap<Figure, StepHistory>();

/** Changes a figure's own methods, and can take that back. It outlasts the editor. */
export class StepHistory {
  /** The steps of the last scene that had any, which the next may want too. */
  earlier: readonly CustomMethod[] = [];
  private versions: Record<Direction, Steps[]> = { undo: [], redo: [] };
  private opened?: Scene;
  private latest: readonly CustomMethod[] = [];

  private constructor(private readonly figure: Figure) {}

  static of(figure: Figure): StepHistory {
    const history = histories.get(figure) ?? new StepHistory(figure);
    histories.set(figure, history);
    if (history.opened !== figure.intended.opened) {
      history.opened = figure.intended.opened;
      history.versions = { undo: [], redo: [] };
      if (history.latest.length > 0) history.earlier = history.latest;
    }
    history.latest = history.present.list;
    return history;
  }

  get present(): Steps {
    return stepsOf(this.figure.intended.beginning);
  }

  can(direction: Direction): boolean {
    return this.versions[direction].length > 0;
  }

  /** Starts the scene again with these steps. If it is refused, all stays as it was. */
  change(steps: Steps): Promise<void> {
    return this.go(steps, {
      undo: [...this.versions.undo, this.present].slice(-MOST_VERSIONS),
      redo: [],
    });
  }

  async travel(direction: Direction): Promise<void> {
    const steps = this.versions[direction].at(-1);
    if (!steps) return;
    const back = direction === 'undo' ? 'redo' : 'undo';
    const versions = { ...this.versions };
    versions[direction] = versions[direction].slice(0, -1);
    versions[back] = [...versions[back], this.present];
    await this.go(steps, versions);
  }

  private async go(steps: Steps, versions: Record<Direction, Steps[]>): Promise<void> {
    const { figure, versions: before } = this;
    // Set at once, so that quick changes build on one another.
    this.versions = versions;
    try {
      await figure.restart(changesFor(figure.intended.beginning, steps));
      this.latest = this.present.list;
    } catch (error) {
      if (this.versions === versions) this.versions = before;
      throw error;
    }
  }
}
