import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/index.js';
import { accessibilityFaults, helped, openFigure, PATIENT, untilReady } from './support.js';

const browser = useBrowser();
const FIGURE = '<orbit-lab preset="kepler" paused></orbit-lab>';
const TALL = '<div style="height:5000px"></div>';
const PHONE = { width: 360, height: 1400, hasTouch: true, isMobile: true };

/** The middle of each panel and of a slider. */
const targets = (frame) =>
  frame.evaluate(() =>
    [...shown('.panel'), shown('.quick input[type=range]')[0]].map((node) => {
      const { x, y, width, height } = node.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    }),
  );

async function swipe(page, from, dx, dy) {
  await page.touchscreen.touchStart(from.x, from.y);
  for (let i = 1; i <= 4; i++) {
    await page.touchscreen.touchMove(from.x + (dx * i) / 4, from.y + (dy * i) / 4);
  }
  await page.touchscreen.touchEnd();
}

const untilScrolled = (page) => page.waitForFunction(() => scrollY > 0);
const scene = (frame) => frame.evaluate(() => lab.scene);

describe('scrolling', () => {
  test.each([
    ['figure', FIGURE],
    ['iframe', '<iframe src="embed.html?preset=kepler&paused" width="1100" height="700"></iframe>'],
  ])('the wheel over any part of a %s scrolls the page, and zooms with Ctrl', async (_, body) => {
    const { page } = await browser.article(body + TALL, helped());
    const frame = page.frames().at(-1);
    await untilReady(frame);
    const before = await scene(frame);
    const points = await targets(frame);
    for (const { x, y } of points) {
      await page.mouse.move(x, y);
      await page.mouse.wheel({ deltaY: 40 });
      await page.waitForFunction(() => scrollY === 40);
      await page.evaluate(() => scrollTo(0, 0) ?? passFrames());
    }
    expect(await scene(frame)).toEqual(before);

    await page.mouse.move(points[0].x, points[0].y);
    await page.keyboard.down('Control');
    await page.mouse.wheel({ deltaY: 40 });
    await frame.waitForFunction(
      (radius) => lab.scene.view.camera.radius > radius,
      {},
      before.view.camera.radius,
    );
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });

  test('a swipe up any part scrolls the page, while taps and swipes across still work', async () => {
    const { page } = await openFigure(browser, FIGURE + TALL, { viewport: PHONE });
    const before = await scene(page);
    const points = await targets(page);
    for (const point of points) {
      await swipe(page, point, 0, -80);
      await untilScrolled(page);
      // A fling goes on after the finger has left.
      await page.evaluate(() =>
        until(async () => {
          scrollTo(0, 0);
          await passFrames(4);
          return scrollY === 0;
        }),
      );
      expect(await scene(page), `at ${point.y}`).toEqual(before);
    }
    await swipe(page, points[0], 80, 0);
    await page.waitForFunction(() => lab.scene.view.camera.yaw);

    const slider = points.at(-1);
    await page.touchscreen.tap(slider.x - 40, slider.y);
    await page.waitForFunction(() => lab.scene.dt < 2);
    await swipe(page, { ...slider, x: slider.x - 40 }, 100, 0);
    await page.waitForFunction(() => lab.scene.dt > 10);
  });
});

describe('keyboard and assistive technology', () => {
  const focusOn = (page, selector) => page.evaluate((query) => inside(query).focus(), selector);

  test('Tab reaches every control and leaves again, and keys work each kind', async () => {
    const { page, errors } = await openFigure(browser, `${FIGURE}<button id="after">On</button>`);
    await page.evaluate(() => {
      window.unvisited = new Set(
        shown('button:enabled:not([aria-selected=false]), input, select, .motion canvas'),
      );
      lab.shadowRoot.addEventListener('focusin', ({ target }) => unvisited.delete(target));
    });
    for (let i = 0; i < 80; i++) {
      await page.keyboard.press('Tab');
      if (await page.evaluate(() => document.activeElement.id === 'after')) break;
    }
    expect(await page.evaluate(() => [document.activeElement.id, unvisited.size])).toEqual([
      'after',
      0,
    ]);

    for (const [selector, key, outcome] of [
      ['[data-control=step]', 'Enter', async () => (await timeOf()) === 10],
      [
        '[data-control=step]',
        'Enter',
        async () => (await timeOf()) === 20 && inside('.timeline').value === '2',
      ],
      ['.timeline', 'ArrowLeft', async () => (await timeOf()) === 10],
      ['[data-control=reset]', 'Space', async () => (await timeOf()) === 0],
      ['.quick input[type=range]', 'PageUp', () => lab.scene.dt > 10],
      ['.motion canvas', 'ArrowLeft', () => lab.scene.view.camera.yaw],
      ['.motion canvas', '+', () => lab.scene.view.camera.radius < 1.6],
      ['.motion canvas', 'Space', () => !lab.paused],
      ['[data-control=play]', 'Enter', () => lab.paused],
      ['[data-control=settings]', 'Enter', () => lab.shadowRoot.activeElement.matches('.drawer')],
      ['.drawer', 'Escape', () => lab.shadowRoot.activeElement.dataset.control === 'settings'],
    ]) {
      await focusOn(page, selector);
      await page.keyboard.press(key);
      await expect.poll(() => page.evaluate(outcome), { ...PATIENT, message: key }).toBeTruthy();
    }
    expect(errors).toEqual([]);
  });

  test.each([
    ['light', { width: 1280, height: 800 }],
    ['dark', PHONE],
  ])('axe-core finds nothing in the %s theme, with any drawer open', async (theme, viewport) => {
    const { page } = await openFigure(
      browser,
      `<main><h1>Orbits</h1><orbit-lab paused theme="${theme}"></orbit-lab>
      <orbit-lab src="gone.json" theme="${theme}"><p>A poster</p></orbit-lab></main>`,
      { viewport },
    );
    await page.evaluate(() => refusal(document.querySelector('[src^=gone]').state()));
    await page.evaluate(() => lab.step(200).then(studied));
    expect(await accessibilityFaults(page)).toEqual([]);
    const summaries = () =>
      page.evaluate(() =>
        shown('.panel').map((panel) => panel.querySelector('.summary').textContent),
      );
    await expect.poll(summaries, PATIENT).toEqual(Array(2).fill(expect.stringMatching(/RK4.*\d/)));

    for (const opener of await page.$$('orbit-lab >>> .bar [aria-expanded]:not([hidden])')) {
      await opener.click();
      await page.waitForFunction(() => inside('.drawer-body > *'));
      expect(await accessibilityFaults(page, { fromShadowDom: ['orbit-lab', '.drawer'] })).toEqual(
        [],
      );
    }
  });

  test('reduced motion starts it paused, with trails drawn, until the reader plays it', async () => {
    const prefer = (page, value) =>
      page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value }]);
    const { page } = await openFigure(browser, '<orbit-lab panels="motion"></orbit-lab>', {
      prepare: (page) => prefer(page, 'reduce'),
    });
    const seen = await page.evaluate(async () => {
      const pixels = async () => {
        await passFrames();
        const canvas = inside('.motion canvas');
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return new Uint32Array(data.buffer);
      };
      const posed = { paused: lab.paused, moves: await moves() };
      const withTrails = await pixels();
      await lab.set('trail', 0);
      const ink = (await pixels()).filter((pixel, i) => pixel !== withTrails[i]).length;
      return { ...posed, ink };
    });
    expect(seen).toMatchObject({ paused: true, moves: false });
    expect(seen.ink).toBeGreaterThan(2000);

    await prefer(page, 'no-preference');
    await page.evaluate(() => until(moves));
    await prefer(page, 'reduce');
    await page.waitForFunction(() => lab.paused);
    await page.click('orbit-lab >>> [data-control=play]');
    await page.evaluate(() => until(moves));
  });
});
