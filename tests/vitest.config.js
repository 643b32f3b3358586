import { defineConfig } from 'vitest/config';
import { fromRoot } from '../web/build/paths.ts';

/** As in the build, a style sheet is imported as its text. */
const cssAsText = {
  name: 'css-as-text',
  enforce: 'pre',
  resolveId(source, importer) {
    return source.endsWith('.css') ? this.resolve(`${source}?raw`, importer) : null;
  },
};

const project = (name, groupOrder, test) => ({
  extends: true,
  test: { name, include: [`tests/${name}/**/*.test.js`], sequence: { groupOrder }, ...test },
});

export default defineConfig({
  root: fromRoot(''),
  cacheDir: 'build/vite',
  plugins: [cssAsText],
  resolve: {
    alias: [
      { find: /^orbitlab$/, replacement: fromRoot('web/src/index.ts') },
      { find: /^orbitlab\/(import|element)$/, replacement: fromRoot('web/src/$1/index.ts') },
    ],
  },
  test: {
    css: true,
    // Projects run one after another, because packing rewrites the dist/ that browsers read.
    projects: [
      project('web', 0, {
        globalSetup: ['tests/setup/generate.js', 'tests/setup/languages.js'],
        testTimeout: 60_000,
        // The default leaves a core idle, which on two cores doubles the time.
        maxWorkers: '100%',
      }),
      project('browser', 1, {
        globalSetup: ['tests/setup/bundle.js', 'tests/setup/programs.js'],
        // A page spends much of its time waiting for frames.
        maxWorkers: 2,
        testTimeout: 120_000,
        hookTimeout: 240_000,
      }),
      project('package', 2, {
        globalSetup: 'tests/setup/bundle.js',
        fileParallelism: false,
        testTimeout: 900_000,
        hookTimeout: 900_000,
      }),
    ],
  },
});
