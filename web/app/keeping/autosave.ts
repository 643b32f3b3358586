import type { OrbitLabElement, Scene, View } from 'orbitlab/element';
import { homeOf } from '../../src/playback/document';
import { savedCount } from '../../src/session/weight';
import { type Draft, newDraftKey, readDraft, writeDraft } from './drafts';

export type StorageTrouble = 'full' | 'forbidden';

/** In ms: a dragged slider changes the scene in every frame. */
const DELAY = 300;
/** No browser's storage holds more bodies than this, so there is no use in writing them out. */
const MAX_BODIES = 100_000;

function isTooBig(scene: Scene): boolean {
  return (scene.bodies?.length ?? savedCount(scene)) > MAX_BODIES;
}

const withoutView = (scene: Scene): string => JSON.stringify({ ...scene, view: undefined });

/** Keeps one scene's changes as a draft, from when it is on show until another takes its place. */
export class Autosave {
  /** Chosen in advance, since the history cannot be told of it while the page is closing. */
  key: string;
  private readonly life = new AbortController();
  private timer?: ReturnType<typeof setTimeout>;
  /** The scene as it was opened, or as it was last written. */
  private known = '';
  private physics = '';
  /** Of the scene as it was first opened, so that a reload changes no slider's range. */
  private readonly home: View['home'];

  constructor(
    private readonly lab: OrbitLabElement,
    scene: Scene,
    public draft: Draft | undefined,
    private readonly onWrite: (trouble?: StorageTrouble) => void,
  ) {
    this.key = draft?.key ?? newDraftKey();
    this.home = draft?.scene.view?.home ?? homeOf(scene);
    if (isTooBig(scene)) return;
    this.known = JSON.stringify(scene);
    this.physics = withoutView(scene);
    const { signal } = this.life;
    const later = (): void => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.flush(), DELAY);
    };
    lab.addEventListener('change', later, { signal });
    addEventListener('pagehide', () => this.flush(), { signal });
    document.addEventListener('visibilitychange', () => this.flush(), { signal });
  }

  /** Keeps the scene although it has not changed: it came from a file, and has no address. */
  keepAsItIs(scene: Scene): void {
    if (isTooBig(scene)) this.onWrite('full');
    else this.write(scene, true);
  }

  private flush(): void {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    const scene = this.lab.scene as Scene;
    if (isTooBig(scene)) {
      this.life.abort();
      this.onWrite('full');
      return;
    }
    const text = JSON.stringify(scene);
    if (text === this.known) return;
    if (this.write(scene, this.draft?.listed || withoutView(scene) !== this.physics)) {
      this.known = text;
    }
  }

  private write(scene: Scene, listed: boolean): boolean {
    // If another tab has written this draft meanwhile, both versions are kept.
    if (readDraft(this.key)?.changed !== this.draft?.changed) this.key = newDraftKey();
    const view = { ...scene.view, home: this.home };
    const next = { key: this.key, changed: Date.now(), listed, scene: { ...scene, view } };
    try {
      writeDraft(next);
    } catch (error) {
      // A moved camera is not worth a warning.
      if (listed)
        this.onWrite((error as Error)?.name === 'QuotaExceededError' ? 'full' : 'forbidden');
      return false;
    }
    this.draft = next;
    this.onWrite();
    return true;
  }

  end(): void {
    this.flush();
    this.life.abort();
  }
}
