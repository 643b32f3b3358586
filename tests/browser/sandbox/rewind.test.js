import { expect, test } from 'vitest';
import { useBrowser } from '../support/index.js';
import { GREEN_PLANET, openSandbox, viewed } from './support.js';

const browser = useBrowser();

/** The green body meets a heavier one at about t = 0.5. */
const COLLIDING = {
  ...GREEN_PLANET,
  collisions: 'merge',
  bodies: [
    GREEN_PLANET.bodies[0],
    { ...GREEN_PLANET.bodies[1], radius: 0.03 },
    {
      name: 'Rock',
      mass: 0.002,
      radius: 0.03,
      color: '#00ff00',
      orbit: { semiMajorAxis: 1, inclination: 180, meanAnomaly: -60 },
    },
  ],
};

async function scrub(lab, tick) {
  await lab.until((least) => Number(inside('.timeline').max) >= least, tick);
  await lab.page.evaluate((value) => {
    const timeline = inside('.timeline');
    timeline.value = value;
    timeline.dispatchEvent(new Event('input'));
    return lab.step(0);
  }, tick);
  return lab.state();
}

test.each(['verlet rk4', 'gauss-radau'])(
  'the timeline replays a merger and edits bit for bit: %s',
  async (methods) => {
    const lab = await openSandbox(browser, COLLIDING, { attributes: `methods="${methods}"` });
    await lab.openTool('edit');
    const states = new Map([[0, await lab.state()]]);
    let tick = 0;
    const run = async (steps) => {
      await lab.step(steps);
      tick += steps;
      states.set(tick, await lab.state());
    };
    await run(30);
    await run(50);
    await lab.step(5);
    tick += 5;
    await lab.editing(async () => lab.page.mouse.click(...(await lab.pixel(-1.5, 0))));
    await run(20);
    await lab.step(5);
    tick += 5;
    await lab.type('[data-control="dt"] [type="text"]', 0.02);
    await lab.until(() => lab.scene.dt === 0.02);
    await run(40);
    expect([...states.values()].map(([{ positions }]) => positions.length / 3)).toEqual([
      3, 3, 2, 3, 3,
    ]);

    for (const to of [30, 105, 0, 150, 80, 150])
      expect(await scrub(lab, to)).toEqual(states.get(to));

    const timeline = await lab.find('.timeline');
    await timeline.press('Home');
    await lab.until(async () => (await timeOf()) === 0);
    await lab.step(150);
    expect(await lab.state()).toEqual(states.get(150));
    const { x, y, width, height } = await timeline.boundingBox();
    await lab.page.mouse.click(x + width / 5, y + height / 2);
    await lab.until(async () => (await timeOf()) < 0.5);
    expect(lab.errors).toEqual([]);
  },
);

test('an edit in the past replaces the future, and undo brings that future back', async () => {
  const lab = await openSandbox(browser, GREEN_PLANET);
  await lab.openTool('edit');
  await lab.step(100);
  await lab.editing(async () => lab.page.mouse.click(...(await lab.pixel(-1.5, 0))));
  await lab.step(100);
  const future = await lab.state();
  await scrub(lab, 50);
  await lab.editing(async () => lab.page.mouse.click(...(await lab.pixel(0, -1.5))));
  await lab.until(() => inside('.timeline').max === '50');
  await lab.editing(() => lab.press('[name="undo"]'));
  expect(await scrub(lab, 200)).toEqual(future);
});

test('a crowd replays its mergers from checkpoints bit for bit', async () => {
  const lab = await openSandbox(browser, 'accretion-disc', { attributes: 'panels="motion"' });
  const [start] = await lab.state();
  await lab.step(70);
  const middle = await lab.state();
  await lab.step(70);
  const end = await lab.state();
  expect(end[0].positions.length).toBeLessThan(middle[0].positions.length);
  expect(middle[0].positions.length).toBeLessThan(start.positions.length);
  expect(await scrub(lab, 70)).toEqual(middle);
  expect(await scrub(lab, 140)).toEqual(end);
});

test('the camera and the selection go on with the body that theirs merges into', async () => {
  const lab = await openSandbox(browser, viewed(COLLIDING, { camera: { radius: 2, follow: 1 } }));
  // A click finds the bodies where they were last painted.
  await lab.green();
  await lab.page.mouse.click(...(await lab.pixel(0, 0)));
  await lab.step(100);
  await lab.until(() => lab.scene.view.camera.follow === 2);
  const { x, y } = await lab.green();
  expect(Math.hypot(x, y)).toBeLessThan(0.01);
  await lab.openTool('edit');
  expect(await lab.text('[name="body"]')).toBe('Choose a bodySunRock');
  expect(await lab.page.evaluate(() => inside('[name="body"]').value)).toBe('2');
});

test('adding a method after an edit keeps the time', async () => {
  const lab = await openSandbox(browser, GREEN_PLANET);
  await lab.openTool('edit');
  await lab.step(100);
  await lab.editing(() => lab.press('[name="add"]'));
  await lab.step(20);
  const [before] = await lab.state();
  await lab.page.evaluate(() => lab.setAttribute('methods', 'verlet rk4'));
  expect((await lab.state())[0]).toEqual(before);
});
