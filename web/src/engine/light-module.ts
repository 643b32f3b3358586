import glue from '../../generated/engine-light.js';
import { compile } from './compile';
import type { Engine } from './engine';
import { lightSource } from './light-source';
import { once } from './once';
import { startEngine } from './start';

/** The single-file builds, which hold the whole module anyway, replace this file. */
export const lightEngine: () => Promise<Engine> = once(async () =>
  startEngine(glue, await compile(lightSource())),
);
