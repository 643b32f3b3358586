import { expect, test } from 'vitest';
import { useBrowser } from '../support/index.js';
import { recordLabels } from '../support/labels.js';
import { GREEN_PLANET, openSandbox, PHONE, viewed } from './support.js';

const browser = useBrowser();

async function expectGreenAt(lab, x, y) {
  const found = await lab.green();
  expect(Math.hypot(found.x - x, found.y - y)).toBeLessThan(0.02);
}

const cameraOf = async (lab) => (await lab.scene()).view.camera;

test('the mouse turns, pans and zooms, and the buttons give the side and top views', async () => {
  const lab = await openSandbox(browser, GREEN_PLANET);
  const { page } = lab;
  await expectGreenAt(lab, 1, 0);
  const [x, y] = await lab.pixel(0, -1);
  await lab.drag([x, y], [x + 100, y]);
  const yaw = (-(await cameraOf(lab)).yaw * Math.PI) / 180;
  expect(yaw).toBeGreaterThan(0.3);
  await expectGreenAt(lab, Math.cos(yaw), Math.sin(yaw));

  await lab.press('[aria-label="Restore the view"]');
  await lab.drag([x, y], await lab.pixel(-0.5, -0.75), { button: 'right' });
  await expectGreenAt(lab, 0.5, 0.25);

  const under = await lab.pixel(0.5, 0.25);
  await page.mouse.move(...under);
  await page.keyboard.down('Control');
  await page.mouse.wheel({ deltaY: -100 });
  await page.keyboard.up('Control');
  await lab.until(() => lab.scene.view.camera.radius < 2);
  const shrink = (await cameraOf(lab)).radius / 2;
  await expectGreenAt(lab, 0.5 * shrink, 0.25 * shrink);

  await lab.press('[aria-label="Restore the view"]');
  await lab.step(100);
  await lab.press('[aria-label="Side view"]');
  // From the side the planet is beyond the sun, 8 from the eye, so perspective draws it inwards.
  await expectGreenAt(lab, (Math.cos(1) * 8) / (8 + Math.sin(1)), 0);
  await lab.press('[aria-label="Top view"]');
  await expectGreenAt(lab, Math.cos(1), Math.sin(1));
  expect(lab.errors).toEqual([]);
});

test('the keys turn, pan, zoom and restore', async () => {
  const lab = await openSandbox(browser, GREEN_PLANET);
  const canvas = await lab.find('.motion canvas');
  for (const key of ['ArrowRight', 'ArrowUp', '+']) await canvas.press(key);
  const { yaw, tilt, radius } = await cameraOf(lab);
  expect([yaw < 0, tilt > 0, radius < 2]).toEqual([true, true, true]);
  await canvas.press('0');
  await lab.chord('Shift', 'ArrowLeft');
  await expectGreenAt(lab, 1 - (24 * 4) / (await canvas.boundingBox()).height, 0);
});

test('two fingers pinch and pan, and one turns and tilts, even in the editor', async () => {
  const lab = await openSandbox(browser, GREEN_PLANET, { viewport: PHONE });
  await lab.openTool('edit');
  const { touchscreen } = lab.page;
  const [x, y] = await lab.pixel(0, 0);
  const fingers = [
    await touchscreen.touchStart(x - 40, y - 40),
    await touchscreen.touchStart(x + 40, y - 40),
  ];
  for (const spread of [60, 70, 80]) {
    await fingers[0].move(x - spread, y - 40);
    await fingers[1].move(x + spread, y - 40);
  }
  for (const finger of fingers) await finger.end();
  await lab.until(() => Math.abs(lab.scene.view.camera.radius - 1) < 0.01);
  expect((await lab.scene()).bodies).toHaveLength(2);

  await lab.press('[name="select"]');
  const finger = await touchscreen.touchStart(x - 100, y - 40);
  for (const [dx, dy] of [
    [30, 0],
    [60, 0],
    [70, -30],
    [70, -60],
  ])
    await finger.move(x - 100 + dx, y - 40 + dy);
  await finger.end();
  await lab.until(() => lab.scene.view.camera.yaw < -20 && lab.scene.view.camera.tilt > 15);
});

test('a followed body stays in the middle through lopsided pinches', async () => {
  const scene = viewed(GREEN_PLANET, { camera: { radius: 2, follow: 1 } });
  const lab = await openSandbox(browser, scene, { viewport: PHONE });
  const { touchscreen } = lab.page;
  const [x, y] = await lab.pixel(0.6, 0.6);
  for (let pinch = 0; pinch < 4; pinch++) {
    const still = await touchscreen.touchStart(x, y);
    const moving = await touchscreen.touchStart(x - 50, y);
    for (const spread of [70, 85, 100]) await moving.move(x - spread, y);
    await Promise.all([moving.end(), still.end()]);
  }
  await lab.until(() => lab.scene.view.camera.radius < 0.2);
  const { x: right, y: up, count } = await lab.green();
  expect([count > 0, Math.hypot(right, up) < 0.002]).toEqual([true, true]);
});

test('a longer trail shows at once while paused, as if it had been that long all along', async () => {
  const [short, long] = [0.5, 5].map((trail) => viewed(GREEN_PLANET, { trail }));
  const lab = await openSandbox(browser, long);
  await lab.step(600);
  const allAlong = await lab.green();
  await lab.page.evaluate((scene) => Object.assign(lab, { scene }).step(600), short);
  expect((await lab.green()).count).toBeLessThan(allAlong.count / 2);
  await lab.page.evaluate(() => lab.set('trail', 5));
  expect((await lab.green()).count / allAlong.count).toBeCloseTo(1, 1);
  expect((await lab.state())[0].time).toBeCloseTo(6, 12);
});

test('following and turning with a pair hold a body still, and redraw its trail in that frame', async () => {
  const lab = await openSandbox(browser, viewed(GREEN_PLANET, { trail: 5 }));
  await lab.step(300);
  const withTrail = await lab.green();
  await lab.openTool('settings');
  await lab.press('[data-group=view] summary');
  await (await lab.find('[data-control="rotate"] select')).select('1');
  await expectGreenAt(lab, 1, 0);
  expect((await lab.green()).count).toBeLessThan(withTrail.count / 2);
  await (await lab.find('[data-control="rotate"] select')).select('');
  await (await lab.find('[data-control="follow"] select')).select('1');
  await lab.step(50);
  await expectGreenAt(lab, 0, 0);
});

test('a trail stays a smooth circle when a frame covers many orbits', async () => {
  const lab = await openSandbox(
    browser,
    viewed(GREEN_PLANET, { trail: 12, speed: 3000, camera: { radius: 2, follow: 0 } }),
  );
  await lab.press('[data-control="play"]');
  await lab.until(async () => (await timeOf()) > 500);
  await lab.press('[data-control="play"]');
  const radii = await lab.page.evaluate(async () => {
    await passFrames();
    const canvas = inside('.motion canvas');
    const { width, height, data } = canvas
      .getContext('2d')
      .getImageData(0, 0, canvas.width, canvas.height);
    const found = [];
    for (let i = 0; i < width * height; i++) {
      if (data[4 * i + 1] < 100 || data[4 * i] > 20) continue;
      found.push(
        (Math.hypot((i % width) - width / 2, Math.floor(i / width) - height / 2) * 4) / height,
      );
    }
    return found;
  });
  expect(radii.length).toBeGreaterThan(600);
  expect(Math.max(...radii.map((radius) => Math.abs(radius - 1)))).toBeLessThan(0.07);
});

test('the picture has names, a true scale bar and the date', async () => {
  const lab = await openSandbox(browser, 'solar-system', {
    prepare: recordLabels,
  });
  const { dt, view } = await lab.scene();
  await lab.step(Math.round(60 / dt));
  const texts = await lab.page.evaluate(() => written);
  expect(texts.map(({ text }) => text)).toEqual(expect.arrayContaining(['Earth', '2000-03-01']));
  const bar = texts.find(({ text }) => /^[\d.]+ au$/.test(text));
  const { height } = await (await lab.find('.motion canvas')).boundingBox();
  // The bar begins 12 pixels in, and its label 6 after its end.
  expect(bar.x - 18).toBeCloseTo(
    (Number.parseFloat(bar.text) * height) / 2 / view.camera.radius,
    3,
  );
});
