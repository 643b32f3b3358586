import { expect, test } from 'vitest';
import { accessibilityFaults, helped, STRICT_POLICY, untilReady } from '../element/support.js';
import { useBrowser } from '../support/index.js';

const browser = useBrowser();
const headers = {
  'Content-Security-Policy': `${STRICT_POLICY}; style-src 'self'; font-src 'self'; img-src data:`,
};

test('every figure of the guide runs under a strict policy, with the controls that it names', async () => {
  const { page, errors } = await browser.visit('guide.html', helped({ headers }));
  await untilReady(page);
  const faults = await page.evaluate(async () => {
    const found = [];
    for (const figure of document.querySelectorAll('orbit-lab')) {
      figure.scrollIntoView();
      await figure.step(1);
      await passFrames();
      // The tree's cells are on offer only once there is a tree.
      const offered = [...figure.listControls().map(({ id }) => id), 'tree-cells', 'none'];
      const unknown = figure
        .getAttribute('controls')
        .split(' ')
        .filter((id) => !offered.includes(id));
      found.push(...unknown, ...shown('.notices .problem', figure).map((node) => node.textContent));
    }
    return found;
  });
  expect(faults).toEqual([]);
  expect(errors.filter((error) => !error.includes('worker'))).toEqual([]);
  const sections = await page.$$eval('h2', (headings) =>
    headings.map((heading) => {
      const tags = [];
      for (
        let node = heading.nextElementSibling;
        node && node.tagName !== 'H2';
        node = node.nextElementSibling
      ) {
        tags.push(node.tagName);
      }
      return tags.includes('FIGURE') && tags.includes('BLOCKQUOTE');
    }),
  );
  expect(sections).toEqual(Array(9).fill(true));
});

test('the page links to the guide, and a figure’s link opens the same scene in the page', async () => {
  const { page } = await browser.visit('index.html?lang=ja', helped());
  await Promise.all([page.waitForNavigation(), page.locator('#guide').click()]);
  await untilReady(page);
  expect(await page.evaluate(() => document.documentElement.lang)).toBe('ja');
  const { view, ...scene } = await page.$eval('#newton orbit-lab', (figure) =>
    figure.state().then(() => figure.scene),
  );
  await Promise.all([page.waitForNavigation(), page.click('#newton figcaption a')]);
  await untilReady(page);
  expect(await page.evaluate(() => lab.scene)).toEqual({
    ...scene,
    view: { ...view, controls: undefined },
  });
  expect(await page.evaluate(() => document.documentElement.lang)).toBe('ja');
});

test.each(['guide.html', 'guide.ja.html'])('%s fits a phone and passes axe-core', async (name) => {
  const { page } = await browser.visit(name, { viewport: { width: 360, height: 740 } });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  expect(await accessibilityFaults(page)).toEqual([]);
});
