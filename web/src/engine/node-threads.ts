import { compile } from './compile';
import type { Engine } from './engine';
import { sharedEngine } from './module';
import { once } from './once';
import { type Glue, startEngine } from './start';
import { wasmSource } from './wasm-source';

const engines = new Map<number, () => Promise<Engine>>();

/** Named from the plain module's address, so that a bundler for browsers finds nothing to copy. */
function loader(threads: number, beside: URL): () => Promise<Engine> {
  return once(async () => {
    const module = await compile({ url: new URL('engine-threads.wasm', beside) });
    const load = process.getBuiltinModule('node:module').createRequire(beside);
    // The glue starts its workers at once, through a global that it would leave behind.
    const glue: Glue = (options) => {
      const before = Object.getOwnPropertyDescriptor(globalThis, 'Worker');
      try {
        return load('./engine-threads.cjs')(options);
      } finally {
        if (before) Object.defineProperty(globalThis, 'Worker', before);
        else Reflect.deleteProperty(globalThis, 'Worker');
      }
    };
    return startEngine(glue, module, threads);
  });
}

/** One shared instance for each count. Outside Node it is the plain one, which gives the same bits. */
export function engineWithThreads(threads: number): Promise<Engine> {
  const source = wasmSource();
  if (threads === 1 || !('url' in source) || source.url.protocol !== 'file:') return sharedEngine();
  const engine = engines.get(threads) ?? loader(threads, source.url);
  engines.set(threads, engine);
  return engine();
}
