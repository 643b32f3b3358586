import { writeDist } from '../../web/build/dist.ts';
import { launch, openPage } from '../browser/support/browser.js';
import { serve } from '../browser/support/server.js';
import { releaseDist } from './release.js';

const FIGURES = {
  kepler: 'preset="kepler" panels="motion energy convergence table"',
  'galaxy-collision': 'preset="galaxy-collision"',
};
/** In ms of play. */
const WATCHED = 4000;
const PHONE_SLOWDOWN = 4;

/** One size for both builds, whatever their pages put round the figure. */
const article = (attributes) => `<!doctype html><script type="module" src="orbitlab.js"></script>
<body style="margin:0"><orbit-lab ${attributes} theme="dark" paused style="height:704px"></orbit-lab>`;

/** Plays from the start, and gives the main thread's ms in a frame, and the frames in a second. */
async function watch(browser, url, slowdown) {
  const { page, close } = await openPage(browser, url);
  await page.evaluate(async () => {
    const lab = document.querySelector('orbit-lab');
    await lab.ready;
    // The plots' studies are no part of a frame.
    do await new Promise((resolve) => setTimeout(resolve, 300));
    while (lab.shadowRoot.querySelector('[aria-busy=true]'));
    lab.play();
    await new Promise((resolve) => setTimeout(resolve, 2000));
  });
  await page.emulateCPUThrottling(slowdown);
  const before = await page.metrics();
  const frames = await page.evaluate(async (span) => {
    const end = performance.now() + span;
    let count = 0;
    for (; performance.now() < end; count++) await new Promise(requestAnimationFrame);
    return count;
  }, WATCHED);
  const after = await page.metrics();
  await close();
  return {
    ms: (1000 * (after.TaskDuration - before.TaskDuration)) / frames,
    rate: frames / (after.Timestamp - before.Timestamp),
  };
}

export default async (bench) => {
  await writeDist();
  const pages = Object.fromEntries(
    Object.entries(FIGURES).map(([name, attributes]) => [`${name}.html`, article(attributes)]),
  );
  const servers = {
    now: await serve({ pages }),
    release: await serve({ pages, root: releaseDist() }),
  };
  const browser = await launch();
  try {
    for (const name of Object.keys(FIGURES)) {
      const run = (build, slowdown) =>
        watch(browser, `${servers[build].url}${name}.html`, slowdown);
      const timed = (build) => ({ measure: async () => (await run(build, 1)).ms });
      const ms = await bench.race(
        { now: timed('now'), release: timed('release') },
        { rounds: 3, warmups: 0 },
      );
      const slowed = [await run('now', PHONE_SLOWDOWN), await run('release', PHONE_SLOWDOWN)];
      const [now, release] = slowed.map(({ rate }) => rate.toFixed(0));
      bench.ratio(
        `Main thread in a frame of ${name}, over the first release`,
        ms.now / ms.release,
        {
          atMost: 0.5,
          detail: `${ms.now.toFixed(1)} and ${ms.release.toFixed(1)} ms; slowed 4×, ${now} and ${release} frames/s`,
        },
      );
    }
  } finally {
    await browser.close();
    for (const server of Object.values(servers)) server.close();
  }
};
