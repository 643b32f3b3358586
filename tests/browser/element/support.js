import { readFileSync } from 'node:fs';
import { load } from 'orbitlab';
import { fromRoot } from '../../../web/build/paths.ts';

export const STRICT_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";

export const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** A `prepare` option, by which an isolated page starts two threads on any machine. */
export const twoCores = (page) =>
  page.evaluateOnNewDocument(() => {
    Object.defineProperty(navigator, 'hardwareConcurrency', { value: 2 });
  });

export const TWO_BODIES = {
  version: 1,
  title: 'Two bodies',
  dt: 0.01,
  bodies: [
    { name: 'Star', mass: 1, position: [0, 0, 0], velocity: [0, 0, 0] },
    { name: 'Planet', mass: 0.001, position: [1, 0, 0], velocity: [0, 1, 0.1] },
  ],
};

/** Too much work for a frame, so that it asks for a worker. */
export const HEAVY = {
  version: 1,
  dt: 0.01,
  softening: 0.05,
  generator: { type: 'plummer', seed: 1, count: 2600 },
};

/** For `expect.poll` on a loaded machine. */
export const PATIENT = { timeout: 60_000 };

export const MARKUP = '</script><!--<img src=x onerror="window.attacked=1">&amp;';

/** Every text that an author can give holds markup. */
export const MARKED_UP = {
  ...TWO_BODIES,
  title: MARKUP,
  description: MARKUP,
  units: { length: '<img>', time: '<img>', mass: '<img>' },
  bodies: TWO_BODIES.bodies.map((body) => ({ ...body, name: `${body.name} ${MARKUP}` })),
  view: {
    labels: true,
    sliders: [{ id: 'mass', label: MARKUP, path: 'bodies.1.mass', min: 0, max: 1 }],
  },
};

/** Runs in the page, and leaves these as its globals. */
function installHelpers() {
  const frame = () => new Promise(requestAnimationFrame);
  const first = () => document.querySelector('orbit-lab');
  Object.defineProperty(window, 'lab', { get: first, configurable: true });
  Object.assign(window, {
    inside: (selector, lab = first()) => lab.shadowRoot.querySelector(selector),
    /** The matches that take up room. */
    shown: (selector, lab = first()) =>
      [...lab.shadowRoot.querySelectorAll(selector)].filter((node) =>
        node.checkVisibility({ visibilityProperty: true }),
      ),
    async passFrames(count = 3) {
      for (let i = 0; i < count; i++) await frame();
    },
    async until(condition) {
      while (!(await condition())) await new Promise((resolve) => setTimeout(resolve, 15));
    },
    /** Waits until the panels have finished their studies, and drawn them. */
    async studied(frames = 3) {
      await window.passFrames(frames);
      await window.until(() => !window.inside('[aria-busy=true]'));
      await window.passFrames(frames);
    },
    timeOf: async (lab = first()) => (await lab.state())[0].time,
    /** Whether the run goes on over the next few frames. */
    async moves(lab = first()) {
      await window.passFrames();
      const before = await window.timeOf(lab);
      await window.passFrames(8);
      return (await window.timeOf(lab)) !== before;
    },
    refusal: (promise) =>
      promise.then(
        () => 'accepted',
        (error) => error.message,
      ),
  });
}

/** Options for `article`, `visit` or `open` that give the page the helpers above. */
export function helped({ prepare, ...options } = {}) {
  return {
    ...options,
    async prepare(page) {
      await page.evaluateOnNewDocument(installHelpers);
      await prepare?.(page);
    },
  };
}

/** Waits for the first figure of a page or a frame. */
export async function untilReady(page) {
  await page.waitForFunction(() => document.querySelector('orbit-lab')?.ready !== undefined, {
    polling: 20,
    timeout: 0,
  });
  await page.evaluate(() => document.querySelector('orbit-lab').ready);
}

/** Waits for something to show inside the figure, where Puppeteer's own waiting sees no change. */
export const findInside = (page, selector, text = '') =>
  page.waitForFunction(
    (query, words) => shown(query).find((node) => node.textContent.includes(words)),
    { polling: 20, timeout: 0 },
    selector,
    text,
  );

export const pressInside = async (...where) => (await findInside(...where)).click();

/** Opens an article, and waits for its first figure. */
export async function openFigure(browser, body, options) {
  const opened = await browser.article(body, helped(options));
  await untilReady(opened.page);
  return opened;
}

export const documentOf = (body) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Article</title><body>${body}</body></html>`;

export const childScene = (scene) =>
  `<script type="application/json">${JSON.stringify(scene).replaceAll('<', '\\u003c')}</script>`;

/** The first method's positions, this many steps from the start. */
export function positionsInPage(page, steps) {
  return page.evaluate(async (count) => {
    const lab = document.querySelector('orbit-lab');
    lab.pause();
    await lab.reset();
    await lab.step(count);
    return [...(await lab.state())[0].positions];
  }, steps);
}

export async function positionsInNode(source, steps, overrides) {
  const simulation = (await load()).simulation(source, overrides);
  simulation.step(steps);
  const positions = [...simulation.positions()];
  simulation.dispose();
  return positions;
}

const AXE = readFileSync(fromRoot('node_modules/axe-core/axe.min.js'), 'utf8');

/** What axe-core finds, one line for each node at fault. */
export async function accessibilityFaults(page, selector = 'html') {
  await page.evaluate(`window.axe || (() => { ${AXE} })(); 0`);
  return page.evaluate(async (within) => {
    const { violations } = await axe.run(within, { resultTypes: ['violations'] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }, selector);
}
