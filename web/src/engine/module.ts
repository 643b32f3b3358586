import glue from '../../generated/engine.js';
import { compile } from './compile';
import type { Engine } from './engine';
import { startEngine } from './start';

/** Shares one attempt among all callers, and tries again after a failure. */
export function once<T>(make: () => Promise<T>): () => Promise<T> {
  let pending: Promise<T> | undefined;
  return () => {
    pending ??= make().catch((error: unknown) => {
      pending = undefined;
      throw error;
    });
    return pending;
  };
}

export const compileModule: () => Promise<WebAssembly.Module> = once(compile);

/** A fresh instance, with a memory of its own. */
export function createEngine(module: WebAssembly.Module): Promise<Engine> {
  return startEngine(glue, module);
}

/** The one instance that all light scenes on this thread share. */
export const sharedEngine: () => Promise<Engine> = once(async () =>
  createEngine(await compileModule()),
);
