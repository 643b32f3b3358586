import glue from '../../generated/engine.js';
import { compile } from './compile';
import type { Engine } from './engine';
import { once } from './once';
import { startEngine } from './start';

export const compileModule: () => Promise<WebAssembly.Module> = once(compile);

/** A fresh instance, with a memory of its own. */
export function createEngine(module: WebAssembly.Module): Promise<Engine> {
  return startEngine(glue, module);
}

/** The one instance that all light scenes on this thread share. */
export const sharedEngine: () => Promise<Engine> = once(async () =>
  createEngine(await compileModule()),
);
