import { traced } from '../engine/address';
import { compile } from '../engine/compile';
import { compileModule } from '../engine/module';
import { once } from '../engine/once';
import { MAX_THREADS } from '../engine/start';
import { type ScriptSource, threadedSource, workerSource } from './worker-source';

/** With fewer bodies in a lane, waking threads costs more than they save. */
const FEWEST_THREADED_BODIES = 1000;

export interface WorkerKind {
  threads: number;
  /** The address of its script, and the module that it runs. */
  files(): Promise<[string, WebAssembly.Module]>;
}

/** A worker's script must be same-origin, so one from a CDN starts from a blob of its text. */
async function scriptAddress(source: ScriptSource): Promise<string> {
  if ('url' in source && source.url.origin === location.origin) return traced(source.url).href;
  const text = 'text' in source ? source.text : await (await fetch(source.url)).text();
  return URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
}

const plain: WorkerKind = {
  threads: 1,
  files: once(() => Promise.all([scriptAddress(workerSource()), compileModule()])),
};

function threadedKind(): WorkerKind | undefined {
  const source =
    globalThis.crossOriginIsolated && navigator.hardwareConcurrency > 1 && threadedSource();
  if (!source) return undefined;
  return {
    threads: Math.min(navigator.hardwareConcurrency, MAX_THREADS),
    files: once(() =>
      Promise.all([scriptAddress({ url: source.script }), compile({ url: source.wasm })]),
    ),
  };
}

let threaded = threadedKind();

/** Threads that failed once would only hold up each later scene. */
export function giveUpOn(kind: WorkerKind): void {
  if (kind === threaded) threaded = undefined;
}

/** The kinds of worker to try, best first. All give the same bits. */
export function workerKinds(bodiesInLane: number): WorkerKind[] {
  return threaded && bodiesInLane >= FEWEST_THREADED_BODIES ? [threaded, plain] : [plain];
}
