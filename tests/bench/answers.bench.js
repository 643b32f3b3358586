// What the reference costs, and how soon the page has something to say, beside the first release.
import { pathToFileURL } from 'node:url';
import { writeDist } from '../../web/build/dist.ts';
import { fromRoot } from '../../web/build/paths.ts';
import { launch, openPage } from '../browser/support/browser.js';
import { serve } from '../browser/support/server.js';
import { releaseDist } from './release.js';

const WAITS = [
  {
    name: 'First verdict on the 1,200-body cluster',
    query: 'preset=globular-cluster',
    button: '[data-control=refinement]',
    answer: '[data-panel=refinement] .verdict b:not(:empty)',
  },
  {
    name: 'First row of advice on Burrau’s problem to t = 50',
    query: 'preset=burrau&panels=motion+advice',
    duration: 50,
    button: '[data-panel=advice] button',
    answer: '.ranking tbody tr',
  },
  {
    name: 'Advice on it as the panel opens, which no method meets',
    query: 'preset=burrau&panels=motion+advice',
    button: '[data-panel=advice] button',
    answer: '.left-out',
  },
];

/** Runs in the page, while the scene plays. */
async function timeAnswer({ button, duration, answer }) {
  const lab = document.querySelector('orbit-lab');
  await lab.ready;
  const until = async (selector) => {
    while (!lab.shadowRoot.querySelector(selector)) await new Promise((go) => setTimeout(go, 10));
  };
  await until(button);
  if (duration) lab.shadowRoot.querySelector('.request input').value = duration;
  const start = performance.now();
  lab.shadowRoot.querySelector(button).click();
  await until(answer);
  return performance.now() - start;
}

function eachBuild(builds, contestant) {
  return Object.fromEntries(
    Object.entries(builds).map(([name, build]) => [name, contestant(build)]),
  );
}

async function reference(bench, dists) {
  const labs = {};
  for (const [name, dist] of Object.entries(dists)) {
    labs[name] = await (await import(pathToFileURL(`${dist}/library.js`))).load();
  }
  const ms = await bench.race(
    eachBuild(labs, (lab) => () => {
      const sim = lab.simulation('outer-solar-system', { method: 'gauss-radau', dt: 10_000 });
      sim.step(100);
      sim.dispose();
    }),
    { rounds: 40 },
  );
  bench.ratio('Gauss–Radau, outer solar system: time ÷ the release’s', ms.now / ms.release, {
    atMost: 1.15,
    detail: `${ms.now.toFixed(1)} against ${ms.release.toFixed(1)} ms`,
  });
}

async function waits(bench, dists) {
  const browser = await launch('chromium', { protocolTimeout: 0 });
  try {
    for (const wait of WAITS) {
      const measure = async (root) => {
        const server = await serve({ root });
        const { page, close } = await openPage(browser, `${server.url}index.html?${wait.query}`);
        try {
          await page.waitForFunction(
            () => document.querySelector('orbit-lab')?.ready !== undefined,
          );
          return await page.evaluate(timeAnswer, wait);
        } finally {
          await close();
          await server.close();
        }
      };
      const contestants = eachBuild(dists, (root) => ({ measure: () => measure(root) }));
      const ms = await bench.race(contestants, { rounds: 1, warmups: 0 });
      bench.ratio(`${wait.name}: wait ÷ the release’s`, ms.now / ms.release, {
        atMost: 0.2,
        detail: `${Math.round(ms.now)} against ${Math.round(ms.release)} ms`,
      });
    }
  } finally {
    await browser.close();
  }
}

export default async (bench) => {
  await writeDist();
  const dists = { now: fromRoot('dist'), release: releaseDist() };
  await reference(bench, dists);
  await waits(bench, dists);
};
