import { describe, expect, test } from 'vitest';
import { plummer } from '../web/support/forces.js';
import {
  childScene,
  documentOf,
  ISOLATED,
  openFigure,
  positionsInNode,
  positionsInPage,
  STRICT_POLICY,
  twoCores,
  untilReady,
} from './element/support.js';
import { useBrowser } from './support/index.js';

const SCENE = plummer(8000);
const FIGURE = `<orbit-lab paused panels="motion">${childScene(SCENE)}</orbit-lab>`;
const expected = await positionsInNode(SCENE, 3);

const workersOf = (server) => [...new Set(server.requests.filter((path) => /worker/.test(path)))];

describe.each(['chromium', 'firefox'])('in %s', (name) => {
  const browser = useBrowser(name);
  // Under remote control, Firefox now and then stalls in starting a nested worker. The plain worker
  // then takes over, so there either may do the stepping. The handover is forced further down.
  const triesThreads = (server) =>
    expect(workersOf(server).slice(0, name === 'firefox' ? 1 : 2)).toEqual(['/worker-threads.js']);

  test('an isolated page starts threads, and gives the bits of Node', async () => {
    const headers = { ...ISOLATED, 'Content-Security-Policy': STRICT_POLICY };
    const { page, server, errors } = await openFigure(browser, FIGURE, {
      headers,
      prepare: twoCores,
    });
    expect(await positionsInPage(page, 3)).toEqual(expected);
    triesThreads(server);
    expect(errors).toEqual([]);
  });

  test('so does one that takes the element from another origin', async () => {
    const cdn = await browser.serve({ headers: { 'Access-Control-Allow-Origin': '*' } });
    const script = `<script type="module" src="${cdn.url}orbitlab.js"></script>`;
    const pages = { 'index.html': documentOf(script + FIGURE) };
    const { page } = await browser.visit('', {
      root: null,
      pages,
      headers: ISOLATED,
      prepare: twoCores,
    });
    await untilReady(page);
    expect(await positionsInPage(page, 3)).toEqual(expected);
    triesThreads(cdn);
  });

  test.each([
    ['engine-threads.wasm', 'is damaged', '<html>'],
    ['worker-threads.js', 'never answers', '// Nothing.'],
  ])('if %s %s, the plain worker takes over', async (file, _, text) => {
    const options = { headers: ISOLATED, pages: { [file]: text }, prepare: twoCores };
    const { page, server } = await openFigure(browser, FIGURE, options);
    expect(await positionsInPage(page, 3)).toEqual(expected);
    expect(server.requests).toEqual(expect.arrayContaining([`/${file}`, '/worker.js']));
  });

  if (name !== 'chromium') return;

  test('a page that is not isolated fetches nothing for threads', async () => {
    const { page, server } = await openFigure(browser, FIGURE, { prepare: twoCores });
    expect(await positionsInPage(page, 3)).toEqual(expected);
    expect(server.requests.filter((path) => /threads/.test(path))).toEqual([]);
  });

  test('the threads end with their figure', async () => {
    const { page } = await openFigure(browser, FIGURE, { headers: ISOLATED, prepare: twoCores });
    const workers = () => page.workers().length;
    await expect.poll(workers, { timeout: 60_000 }).toBeGreaterThanOrEqual(2);
    await page.$eval('orbit-lab', (figure) => figure.remove());
    await expect.poll(workers, { timeout: 60_000 }).toBe(0);
  });
});
