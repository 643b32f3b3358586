import { expect, test } from 'vitest';
import { helped, PATIENT, untilReady } from '../element/support.js';
import { PHONE } from '../sandbox/support.js';
import { useBrowser } from '../support/index.js';
import { recordLabels as prepare } from '../support/labels.js';
import { chooseScene, openLab, press, typeValue, untilTitled } from './support.js';

const browser = useBrowser();

const METHODS = ['Explicit Euler', 'Semi-implicit Euler', 'Verlet', 'RK4'];

test('a phone’s first screen asks the question, names all it shows, and has Δt, play and Side by side', async () => {
  const { page } = await openLab(browser, '', { viewport: { ...PHONE, height: 640 }, prepare });
  const seen = await page.evaluate(async () => {
    await lab.seek(200);
    await studied();
    const inReach = (id) => {
      const { top, bottom } = inside(`[data-control=${id}]`).getBoundingClientRect();
      return bottom > top && bottom <= innerHeight;
    };
    return {
      headline: document.querySelector('h1').textContent,
      inReach: ['play', 'dt', 'layout'].filter(inReach),
      header: [...document.querySelectorAll('header :is(a, button, select)')]
        .filter((node) => node.checkVisibility())
        .map(({ id }) => id),
      written: written.map(({ text }) => text),
    };
  });
  expect(seen).toEqual({
    headline: 'Can a computer keep a planet in its orbit?',
    inReach: ['play', 'dt', 'layout'],
    header: ['gallery', 'menu'],
    written: expect.arrayContaining(['True orbit', 'Sun', ...METHODS]),
  });
});

test('the picture draws back after Euler, and a rewind brings it in again', async () => {
  const { page } = await openLab(browser, '', { prepare });
  const labelsAt = (time) =>
    page.evaluate(
      (day) => lab.seek(day).then(() => passFrames().then(() => written.map(({ text }) => text))),
      time,
    );
  const scaleOf = (labels) => Number.parseFloat(labels.find((text) => /^[\d.]+ au$/.test(text)));
  const [early, late] = [await labelsAt(50), await labelsAt(900)];
  // A body that is out of the picture has its distance after its name.
  expect(late).toContain('Explicit Euler');
  expect(scaleOf(late)).toBeGreaterThan(scaleOf(early));
  expect(await labelsAt(50)).toEqual(early);
});

test('one plot shows at a time, by tap or keys, and a reload keeps the tab', async () => {
  const { page } = await openLab(browser);
  const panels = () =>
    page.evaluate(() =>
      passFrames().then(() => shown('.panel').map(({ dataset }) => dataset.panel)),
    );
  expect(await panels()).toEqual(['motion', 'energy']);
  await page.click('orbit-lab >>> [data-tab=convergence]');
  expect(await panels()).toEqual(['motion', 'convergence']);
  await page.keyboard.press('ArrowRight');
  expect(await panels()).toEqual(['motion', 'table']);
  await page.reload();
  await untilReady(page);
  expect(await panels()).toEqual(['motion', 'table']);
  await page.evaluate(() => lab.set('panels', 'motion energy table'));
  expect(await panels()).toEqual(['motion', 'energy', 'table']);
});

test('the energy plot counts orbits, and gives its values to the pointer, a tap and the keys', async () => {
  const { page } = await openLab(browser, '', {
    viewport: { width: 1280, height: 800, hasTouch: true },
  });
  await page.evaluate(() => lab.seek(0).then(() => studied()));
  const card = () =>
    page.evaluate(() => [...inside('.plot-values').children].map((row) => row.textContent));
  const area = await page.$('orbit-lab >>> .plot-area');
  await area.press('End');
  const [place, ...rows] = await card();
  expect([place, rows.length]).toEqual(['Orbits: 100', METHODS.length]);
  // Each agrees with the run itself, stepped that far.
  const errors = await page.evaluate(async () => {
    const start = await lab.state();
    await lab.seek(36_530);
    return (await lab.state()).map(({ energy }, i) => 100 * (1 - energy / start[i].energy));
  });
  for (const [i, row] of rows.entries()) {
    const value = Number(row.match(/(\S+) %$/)[1].replace('−', '-'));
    expect([row.startsWith(METHODS[i]), value / errors[i]]).toEqual([true, expect.closeTo(1, 2)]);
  }
  await area.press('Escape');
  expect(await card()).toEqual([]);

  await page.evaluate(() => lab.seek(0).then(() => studied()));
  const { x, y, width } = await area.boundingBox();
  const orbits = async () => Number((await card())[0].split(': ')[1]);
  await page.mouse.move(x + width / 3, y + 50);
  expect(await orbits()).toBeLessThan(3);
  await page.touchscreen.tap(x + 0.9 * width, y + 50);
  expect(await orbits()).toBeGreaterThan(50);
});

test('a number box takes 1/60, and an error has the control’s label and goes when mended', async () => {
  const { page } = await openLab(browser);
  const problem = () =>
    page.evaluate(() => passFrames().then(() => inside('.problem span')?.textContent));
  for (const [id, bad, message, good, value] of [
    ['speed', '-1', /^Speed must be/, '50', 50],
    ['eccentricity', '1.5', /^Eccentricity does not suit this orbit/, '1/2', 0.5],
    ['dt', '1/0', /“1\/0” is not a number/, '1/60', 1 / 60],
  ]) {
    await typeValue(page, id, bad);
    await expect.poll(problem, PATIENT).toMatch(message);
    await typeValue(page, id, good);
    await expect.poll(problem, PATIENT).toBeUndefined();
    expect(await page.evaluate((control) => lab.get(control), id)).toBe(value);
  }
});

test('the settings of gravity are folded for an orbit, and open for a cluster', async () => {
  const { page } = await openLab(browser);
  const isOpen = () =>
    page.evaluate(() => passFrames().then(() => inside('[data-group=gravity]').open));
  await page.click('orbit-lab >>> [data-control=settings]');
  expect(await isOpen()).toBe(false);
  await chooseScene(page, 'globular-cluster');
  await untilTitled(page, 'Globular cluster');
  expect(await isOpen()).toBe(true);
});

test('a phone held sideways gives the editor most of its height', async () => {
  const viewport = { ...PHONE, width: 740, height: 360 };
  const { page } = await openLab(browser, '', { viewport });
  const inSight = await page.evaluate(async () => {
    lab.scrollIntoView();
    inside('[data-control=edit]').click();
    await until(() => inside('.edit'));
    await passFrames();
    const { top, bottom } = inside('.motion').getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  });
  expect(inSight).toBeGreaterThan(0.75 * viewport.height);
});

test('the first scene loops until the reader takes it in hand', async () => {
  const { page } = await openLab(browser);
  await page.waitForSelector('orbit-lab[loop]');
  await page.click('orbit-lab >>> .motion canvas');
  expect(await page.$('orbit-lab[loop]')).toBeNull();
});

test('Back closes a dialog and leaves the scene, and a closed dialog leaves no step behind', async () => {
  const { page } = await openLab(browser, '?preset=spring', { viewport: PHONE });
  await chooseScene(page, 'kepler');
  await untilTitled(page, 'One orbit, four methods');
  await page.evaluate(() => lab.seek(300));
  for (const close of [
    () => page.evaluate(() => history.back()),
    () => page.keyboard.press('Escape'),
  ]) {
    await press(page, 'share');
    await page.waitForSelector('dialog[open]');
    await close();
    await page.waitForFunction(() => !document.querySelector('dialog') && !history.state.dialog);
    expect(await page.evaluate(() => timeOf())).toBe(300);
  }
  await page.evaluate(() => history.back());
  await untilTitled(page, 'Spring');
});

test('a scene with no Play control plays after Back, though the one before it was paused', async () => {
  const { page } = await openLab(browser, '?preset=binary-star&controls=dt');
  await chooseScene(page, 'spring');
  await untilTitled(page, 'Spring');
  await page.evaluate(() => lab.pause() ?? history.back());
  await untilTitled(page, 'Binary star');
  expect(await page.evaluate(() => moves())).toBe(true);
});

test.each(['guide.html', 'guide.ja.html'])(
  '%s opens on a picture that loops, on a phone',
  async (name) => {
    const { page } = await browser.visit(name, helped({ viewport: PHONE }));
    await untilReady(page);
    const [bottom, loops] = await page.evaluate(() => [
      inside('.motion').getBoundingClientRect().bottom,
      lab.hasAttribute('loop'),
    ]);
    expect([bottom < PHONE.height, loops]).toEqual([true, true]);
  },
);
