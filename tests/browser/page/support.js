import { helped, untilReady } from '../element/support.js';
import { catchDownloads } from '../support/downloads.js';

/** Opens the page, as `index.html` and what follows, and waits for its figure. */
export async function openLab(browser, rest = '', { prepare, ...options } = {}) {
  const opened = await browser.visit(
    `index.html${rest}`,
    helped({
      ...options,
      async prepare(page) {
        await page.evaluateOnNewDocument(catchDownloads);
        await prepare?.(page);
      },
    }),
  );
  await untilReady(opened.page);
  return opened;
}

export async function untilTitled(page, title) {
  await page.waitForFunction((text) => document.title === `${text} · Orbit Lab`, {}, title);
}

/** Types into the field of one of the figure's sliders. */
export async function typeValue(page, control, text) {
  const field = await page.waitForSelector(
    `orbit-lab >>> [data-control="${control}"] input[type="text"]`,
  );
  await field.click({ count: 3 });
  await field.type(`${text}\n`);
}

export const clickText = (page, text) => page.locator(`dialog ::-p-text(${text})`).click();

/** Presses one of the header's buttons, which on a narrow screen are in its menu. */
export async function press(page, id) {
  const button = await page.waitForSelector(`#${id}`);
  if (!(await button.isVisible())) await page.click('#menu');
  await button.click();
}

/** Chooses a preset by its id, or a draft by its key. */
export async function chooseScene(page, id) {
  await press(page, 'gallery');
  await (await page.waitForSelector(`[data-scene="${id}"]`)).evaluate((card) => card.click());
  await page.waitForFunction(() => !document.querySelector('dialog'));
}
