import { Worker as Thread } from 'node:worker_threads';
import { afterAll, beforeAll, vi } from 'vitest';
import { compileClassic } from '../../../web/build/compile.ts';

const AS_IN_A_BROWSER = `
  const { parentPort } = require('node:worker_threads');
  globalThis.self = { postMessage: (data, { transfer }) => parentPort.postMessage(data, transfer) };
  parentPort.on('message', (data) => self.onmessage({ data }));
`;

/** Lets figures start the page's own worker script, in a real thread. Gives those that are alive. */
export function useWorkers() {
  const alive = new Set();
  beforeAll(async () => {
    const { text } = await compileClassic({ entryPoints: ['web/src/session/worker.ts'] });
    class Worker {
      thread = new Thread(AS_IN_A_BROWSER + text, { eval: true });

      constructor() {
        alive.add(this);
        this.thread.on('message', (data) => this.onmessage({ data }));
      }

      postMessage(data) {
        this.thread.postMessage(data);
      }

      terminate() {
        alive.delete(this);
        this.thread.terminate();
      }
    }
    vi.stubGlobal('Worker', Worker);
    vi.stubGlobal('location', new URL(import.meta.url));
  });
  afterAll(() => {
    for (const worker of alive) worker.terminate();
    vi.unstubAllGlobals();
  });
  return alive;
}
