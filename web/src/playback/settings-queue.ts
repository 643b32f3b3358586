import type { Settings } from '../engine/scene';
import { isAbort } from '../session/host';
import type { Player } from './player';
import type { RunPosition } from './timeline';

/** How long a change waits for a worker before ending it is the quicker way, in ms. */
const PATIENCE = 700;
/** A tick is far cheaper or dearer than another if their work differs by this factor. */
const FAR = 4;

export interface SettingsTarget {
  /** Once no other run is on its way. */
  player(): Promise<Player>;
  /** Goes on in another session. It clears the queue, since `position` holds all that waited. */
  reopen(position: RunPosition): Promise<void>;
}

/**
 * Changes of settings that a run has yet to take in mid-run. Each is made at the tick that the run
 * has reached. How busy it is decides only which session makes it: a worker that is stuck in work
 * that the change has made pointless is ended, and a run that outgrows the page moves to one.
 */
export class SettingsQueue {
  private entries: { settings: Settings; done?: Promise<unknown> }[] = [];

  get waiting(): Settings {
    return Object.assign({}, ...this.entries.map(({ settings }) => settings));
  }

  /** Settles, without failing, when the latest has been taken or refused. */
  get last(): Promise<unknown> | undefined {
    return this.entries.at(-1)?.done;
  }

  clear(): void {
    this.entries = [];
  }

  add(settings: Settings, target: SettingsTarget): Promise<void> {
    const earlier = this.waiting;
    const entry: (typeof this.entries)[number] = { settings };
    this.entries.push(entry);
    const overtaken = (): boolean => !this.entries.includes(entry);
    const taken = this.take(settings, earlier, overtaken, target)
      .catch((error: unknown) => {
        if (!isAbort(error)) throw error;
      })
      .finally(() => {
        this.entries = this.entries.filter((other) => other !== entry);
      });
    entry.done = taken.catch(() => undefined);
    return taken;
  }

  private async take(
    settings: Settings,
    earlier: Settings,
    overtaken: () => boolean,
    target: SettingsTarget,
  ): Promise<void> {
    const player = await target.player();
    const before = player.weightWith(earlier);
    const after = player.weightWith({ ...earlier, ...settings });
    await player.holding(async () => {
      const mayEnd = player.inWorker && (before.adaptive || before.work > FAR * after.work);
      const free = await player.freeWithin(mayEnd ? PATIENCE : undefined);
      const outgrown = !player.inWorker && after.wantsWorker && after.work > before.work;
      // It may be taken back before it is computed, and the run must then go on from here.
      const dearer = player.inWorker && after.work > FAR * before.work;
      if (overtaken()) return;
      const backup = free && (outgrown || dearer) ? player.keepBackup() : undefined;
      if (free && !outgrown) {
        await Promise.all([backup, player.edit({ kind: 'settings', settings })]);
        return;
      }
      await backup;
      if (!overtaken()) await target.reopen(player.positionAfter(this.waiting));
    });
  }
}
