import { readRun } from 'orbitlab/import';
import { lab } from './engine.js';

export const runOf = async (data, options) =>
  (await readRun([{ name: 'out.txt', data }], options)).run;

export const diagnose = async (data, options) => lab.examine(await runOf(data), options);
