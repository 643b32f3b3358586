// An article's text drives the figure, and the figure never gets stuck in it.
import { describe, expect, test } from 'vitest';
import { typeValue } from '../page/support.js';
import { useBrowser } from '../support/index.js';
import {
  childScene,
  findInside,
  helped,
  openFigure,
  positionsInNode,
  pressInside,
  TWO_BODIES,
} from './support.js';

const browser = useBrowser();
const open = (attributes, options) =>
  openFigure(browser, `<orbit-lab ${attributes}></orbit-lab>`, options);

test('values start the run, follow a change, give way when dropped, and name a mistake', async () => {
  const { page } = await open('paused values="eccentricity=0.7 trail=200 dt=1/4"');
  const after = (text) =>
    page.evaluate(async (values) => {
      if (values) lab.setAttribute('values', values);
      const outcome = await refusal(lab.ready);
      const ids = ['eccentricity', 'trail', 'dt', 'layout'];
      return [outcome, ...(await Promise.all(ids.map((id) => lab.get(id))))];
    }, text);
  expect(await after()).toEqual(['accepted', 0.7, 200, 0.25, false]);
  // It starts at aphelion, a(1 + e) from the Sun.
  const [sunX, , , planetX] = await page.evaluate(async () => [
    ...(await lab.state())[0].positions,
  ]);
  expect(sunX - planetX).toBeCloseTo(1.7, 12);
  expect(await after('eccentricity = 0,5; trail=200, dt=2 layout=tiles')).toEqual([
    'accepted',
    0.5,
    200,
    2,
    true,
  ]);
  expect(await after('trail=100')).toEqual(['accepted', 0.3, 100, 10, false]);
  const [mistake, ...rest] = await after('trail=100 eccentricty=0.5 dt=5');
  expect([mistake, rest]).toEqual([
    expect.stringMatching(/^values.*eccentricty/),
    [0.3, 100, 5, false],
  ]);
});

test('tick tells each new time on screen, once in a frame at most', async () => {
  const { page } = await open('paused panels="motion"');
  const seen = await page.evaluate(async () => {
    await passFrames();
    const ticks = [];
    lab.addEventListener('tick', ({ detail }) =>
      ticks.push([document.timeline.currentTime, detail.time]),
    );
    const take = () => passFrames(4).then(() => ticks.splice(0));
    await lab.set('trail', 100);
    const atRest = await take();
    await lab.seek(300);
    const sought = (await take()).at(-1)[1];
    lab.play();
    await until(() => ticks.length > 20);
    lab.pause();
    return { atRest, sought, played: await take(), time: await timeOf() };
  });
  expect([seen.atRest, seen.sought, seen.played.at(-1)[1]]).toEqual([[], 300, seen.time]);
  for (const column of [0, 1])
    expect(new Set(seen.played.map((tick) => tick[column])).size).toBe(seen.played.length);
});

test('loop starts again only once Euler has left the picture', async () => {
  const { page } = await open('loop methods="euler rk4" panels="motion" speed="3000"');
  const { farthest, paused } = await page.evaluate(async () => {
    let [latest, farthest] = [0, 0];
    await until(async () => {
      const [{ time, positions }] = await lab.state();
      farthest = Math.max(farthest, Math.hypot(...positions.subarray(3)));
      latest = Math.max(latest, time);
      return time < latest;
    });
    return { farthest, paused: lab.paused };
  });
  expect([farthest > 1.6 * 3.5, paused]).toEqual([true, false]);
});

test('notices="none" keeps the figure’s own sentences back, and not its errors', async () => {
  const { page } = await open('paused panels="motion"');
  await page.evaluate(async () => {
    await lab.seek(500);
    await until(() => /Explicit Euler has gained energy/.test(inside('.notices').textContent));
    lab.setAttribute('notices', 'none');
    await until(() => inside('.notices').textContent === '');
    lab.setAttribute('dt', 'soon');
    await until(() => inside('.notices').textContent);
  });
  expect(await page.evaluate(() => inside('.notices span').textContent)).toBe(
    'dt: “soon” is not a number.',
  );
});

test('an equal scene leaves the run and the reader’s changes alone, and another starts', async () => {
  const { page } = await open('paused');
  const times = await page.evaluate(async (scene) => {
    const after = (given) =>
      Object.assign(lab, { scene: given })
        .state()
        .then(([lane]) => lane.time);
    await after(scene);
    await lab.set('dt', 0.5);
    await lab.step(4);
    const reordered = Object.fromEntries(Object.entries(structuredClone(scene)).reverse());
    const seen = [await after(reordered), await after(lab.scene), await after(scene)];
    await lab.step(100);
    // Its owner may change it in place.
    scene.bodies[1].mass = 0.002;
    return [...seen, await after(scene)];
  }, TWO_BODIES);
  expect(times).toEqual([2, 2, 0, 0]);
});

describe('with no Play control', () => {
  const stillness = {
    prepare: (page) =>
      page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]),
  };

  test.each([
    ['reduced motion', '', stillness],
    ['the paused attribute', 'paused', {}],
  ])('a figure that rests through %s offers to play', async (_, attribute, options) => {
    const { page } = await open(`controls="dt" panels="motion" ${attribute}`, options);
    expect(await page.evaluate(() => moves())).toBe(false);
    await pressInside(page, '.play-offer button');
    await page.evaluate(() => until(moves));
    expect(await page.evaluate(() => shown('.play-offer').length)).toBe(0);
  });

  test('controls="none" has no button at any time, and takes a tap or Space', async () => {
    const { page } = await open('controls="none"', stillness);
    const buttons = () => page.evaluate(() => passFrames().then(() => shown('button').length));
    expect(await buttons()).toBe(0);
    await page.click('orbit-lab >>> .motion canvas');
    await page.evaluate(() => until(moves));
    await page.keyboard.press('Space');
    expect(await page.evaluate(() => moves())).toBe(false);
    // Each of these has a button of its own in a figure that may have any.
    for (const change of [
      () => lab.seek(30_000),
      () => lab.set('methods', ['euler']).then(() => lab.seek(3000)),
      () => lab.setAttribute('speed', 'fast'),
    ]) {
      await page.evaluate(change);
      await page.evaluate(() => until(() => inside('.notices').textContent));
      expect(await buttons()).toBe(0);
    }
  });
});

describe('a failed download', () => {
  /** Cuts off the files that match until `mend` is called. */
  function outage(pattern) {
    let broken = true;
    const prepare = async (page) => {
      await page.setRequestInterception(true);
      page.on('request', (request) =>
        broken && pattern.test(request.url()) ? request.abort() : request.continue(),
      );
    };
    const mend = () => {
      broken = false;
    };
    return { prepare, mend };
  }
  const tryAgain = (page) => pressInside(page, 'button', 'Try again');

  test.each([
    ['the engine', '', /\.wasm/],
    ['the scene', 'src="scene.json"', /scene\.json/],
  ])('of %s is said on the poster, and can be tried again', async (_, attribute, pattern) => {
    const { prepare, mend } = outage(pattern);
    const pages = { 'scene.json': JSON.stringify(TWO_BODIES) };
    const body = `<orbit-lab ${attribute}></orbit-lab>`;
    const { page } = await browser.article(body, helped({ prepare, pages }));
    expect(await page.evaluate(() => refusal(lab.ready))).toMatch(
      /could not be downloaded\. Check your connection/,
    );
    mend();
    await tryAgain(page);
    await page.evaluate(() => until(moves));
    expect(await page.evaluate(() => shown('.failure').length)).toBe(0);
  });

  test('of the whole engine leaves the run as it was, until it is tried again', async () => {
    const { prepare, mend } = outage(/engine\.wasm/);
    const body = `<orbit-lab paused>${childScene(TWO_BODIES)}</orbit-lab>`;
    const { page } = await openFigure(browser, body, { prepare });
    await page.evaluate(() => lab.step(10));
    await typeValue(page, 'dt', '0.02');
    await findInside(page, '.problem', 'could not be downloaded');
    const positions = () => page.evaluate(async () => [...(await lab.state())[0].positions]);
    expect(await positions()).toEqual(await positionsInNode(TWO_BODIES, 10));
    mend();
    await tryAgain(page);
    await page.waitForFunction(() => lab.scene.dt === 0.02 && !inside('.problem'));
    expect(await page.evaluate(() => lab.step(5).then(() => timeOf()))).toBeCloseTo(0.2, 14);
  });

  test('of a panel’s code can be tried again', async () => {
    const { page } = await open('paused');
    await page.evaluate(() => studied());
    await page.setOfflineMode(true);
    await page.click('orbit-lab >>> [data-tab=table]');
    await findInside(page, '.problem', 'could not be downloaded');
    await page.setOfflineMode(false);
    await tryAgain(page);
    await findInside(page, '.numbers');
    expect(await page.evaluate(() => shown('.problem').length)).toBe(0);
  });
});
