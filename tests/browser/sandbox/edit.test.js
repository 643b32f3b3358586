import { expect, test } from 'vitest';
import { accessibilityFaults, positionsInNode, STRICT_POLICY } from '../element/support.js';
import { useBrowser } from '../support/index.js';
import { GREEN_PLANET, gap, minus, openSandbox, PHONE, viewed } from './support.js';

const browser = useBrowser();

async function openEditor(source, options) {
  const lab = await openSandbox(browser, source, options);
  await lab.openTool('edit', source === 'empty-sky' ? '.invitation' : undefined);
  const choose = async (id) => {
    await (await lab.find('[name="body"]')).select(String(id));
    await lab.find('[name="mass"]');
    await lab.page.evaluate(() => passFrames());
  };
  return { ...lab, choose };
}

/** With G = 1. */
function expectCircular(body, centre) {
  const [offset, velocity] = ['position', 'velocity'].map((key) => minus(body[key], centre[key]));
  const speed = Math.sqrt((body.mass + centre.mass) / Math.hypot(...offset));
  expect(Math.hypot(...velocity) / speed).toBeCloseTo(1, 10);
  expect(offset[0] * velocity[0] + offset[1] * velocity[1]).toBeCloseTo(0, 10);
}

/** The time that the first body takes to get round the second, by small steps of our own. */
function timeOneTurn(given) {
  const bodies = structuredClone(given);
  const dt = 1e-4 * Math.sqrt(gap(given[0].position, given[1].position) ** 3 / given[1].mass);
  const bearing = () => Math.atan2(...minus(bodies[0].position, bodies[1].position).slice(0, 2));
  let time = 0;
  for (let turned = 0; turned < 2 * Math.PI; time += dt) {
    const before = bearing();
    for (const { position, velocity } of bodies) {
      for (const other of bodies) {
        const offset = minus(other.position, position);
        const pull = other.position === position ? 0 : other.mass / Math.hypot(...offset) ** 3;
        for (const k of [0, 1]) velocity[k] += dt * pull * offset[k];
      }
    }
    for (const { position, velocity } of bodies)
      for (const k of [0, 1]) position[k] += dt * velocity[k];
    turned += Math.abs(Math.asin(Math.sin(bearing() - before)));
  }
  return time;
}

test('on a phone, taps build a star, two planets and a moon that obey the third law', async () => {
  const lab = await openEditor('empty-sky', {
    viewport: PHONE,
    headers: { 'Content-Security-Policy': STRICT_POLICY },
  });
  const { page } = lab;
  const tap = (x, y) => lab.editing(async () => page.touchscreen.tap(...(await lab.pixel(x, y))));
  const [picture, drawer] = await Promise.all(
    ['.motion canvas', '.drawer'].map(async (part) => (await lab.find(part)).boundingBox()),
  );
  expect(picture.height).toBeGreaterThan(250);
  expect(picture.y + picture.height).toBeLessThanOrEqual(drawer.y);

  await tap(0, 0);
  await tap(0.7, 0);
  await tap(0, -1.6);
  await lab.press('[name="moon"]');
  await lab.until(async () => (await lab.get('camera')).follow === 2);
  // Half way to the edge of the close-up, which is no part of the scene.
  const [star, inner, outer, moon] = await tap(1, 0);
  expect((await lab.scene()).view.camera).toEqual({ radius: 2 });
  expect([star, inner, outer, moon].map(({ name }) => name)).toEqual([
    'Star',
    'Planet',
    'Planet 2',
    'Moon',
  ]);
  expect(gap(inner.position, [0.7, 0, 0])).toBeLessThan(0.02);
  expectCircular(inner, star);
  expectCircular(outer, star);
  expectCircular(moon, outer);

  await lab.until(() => shown('.edit tbody th').length === 3);
  const ratios = await page.evaluate(() =>
    shown('.edit tbody th').map(({ parentNode }) =>
      parentNode.lastChild.textContent.replace(',', ''),
    ),
  );
  // The bodies disturb one another, so each ratio is a little off 4π²/GM, and by a known amount.
  for (const [i, order] of [
    [inner, star, outer, moon],
    [outer, star, inner, moon],
    [moon, outer, star, inner],
  ].entries()) {
    const cube = gap(order[0].position, order[1].position) ** 3;
    expect((ratios[i] * cube) / timeOneTurn(order) ** 2).toBeCloseTo(1, 3);
  }
  const radius = gap(moon.position, outer.position);
  const month = 2 * Math.PI * Math.sqrt(radius ** 3 / (outer.mass + moon.mass));
  expect(Number(await lab.text('[data-period="kepler"]'))).toBeCloseTo(month, 3);
  // The star's tide makes the true month over 1 % longer than Kepler's.
  const trueMonth = timeOneTurn([moon, outer, star, inner]);
  expect((await lab.text('[data-period="measured"]')) / trueMonth).toBeCloseTo(1, 3);
  expect(await accessibilityFaults(page)).toEqual([]);

  await lab.press('[name="planet"]');
  await lab.until(async () => (await lab.get('camera')).radius === 2);
  await lab.press('[name="moon"]');
  await lab.until(async () => (await lab.get('camera')).follow === 2);
  await lab.press('.drawer-head button');
  expect(await page.evaluate(() => lab.get('camera'))).toMatchObject({ radius: 2 });
  await lab.step(30_000);
  const [{ positions }] = await lab.state();
  expect(gap(positions.slice(6, 9), positions.slice(9)) / radius).toBeCloseTo(1, 0);
  expect(lab.errors).toEqual([]);
});

test('a finger drags to launch, and the page does not scroll under it', async () => {
  const lab = await openEditor(GREEN_PLANET, { viewport: { ...PHONE, height: 600 } });
  const scrolled = await lab.page.evaluate(() => {
    document.body.style.paddingBottom = '900px';
    return scrollY;
  });
  const [x, y] = await lab.pixel(-1, 0);
  const [sun, , added] = await lab.editing(async () => {
    const finger = await lab.page.touchscreen.touchStart(x, y);
    for (const up of [20, 40, 56]) await finger.move(x, y - up);
    await finger.end();
  });
  expect(added.velocity[1]).toBeGreaterThan(0);
  expect(gap(added.velocity, sun.velocity) ** 2 * gap(added.position, sun.position)).toBeCloseTo(
    1.001,
    2,
  );
  expect(await lab.page.evaluate(() => scrollY)).toBe(scrolled);
});

test("the path shown during a drag is the one that the run's own method then takes", async () => {
  const coarse = {
    ...GREEN_PLANET,
    method: 'euler',
    dt: 0.05,
    bodies: GREEN_PLANET.bodies.slice(0, 1),
  };
  const lab = await openEditor(coarse);
  const [x, y] = await lab.pixel(1, 0);
  await lab.editing(() =>
    lab.drag([x, y], [x, y - 56], {
      async before() {
        // The path is in the accent colour, and it is the only thing that is to the left of the sun.
        await lab.until(() => {
          const canvas = inside('.motion canvas');
          const blue = findPixels(canvas, (r, g, b) => b > 200 && b > g && r < 150);
          return blue.count > 300 && blue.x < 0;
        });
        await lab.page.evaluate(async () => {
          await passFrames(6);
          const canvas = inside('.motion canvas');
          window.drawn = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        });
      },
    }),
  );
  const onPath = ([right, up]) =>
    lab.page.evaluate(
      (dx, dy) => {
        const { width, height, data } = drawn;
        const [column, row] = [width / 2 + (dx * height) / 4, height / 2 - (dy * height) / 4];
        for (let i = -4; i <= 4; i++) {
          for (let j = -4; j <= 4; j++) {
            if (data[4 * (Math.round(row + i) * width + Math.round(column + j)) + 2] > 150)
              return true;
          }
        }
        return false;
      },
      right,
      up,
    );
  for (let leg = 0; leg < 3; leg++) {
    await lab.step(30);
    expect(await onPath((await lab.state())[0].positions.slice(3))).toBe(true);
  }
  // Euler has spiralled well outside the true circle by the far side.
  expect(await onPath([-1, 0])).toBe(false);
});

test('dragging a planet takes its moon along, and dragging its arrow changes its velocity', async () => {
  const moon = { mass: 0, orbit: { around: 1, semiMajorAxis: 0.02, meanAnomaly: 180 } };
  const lab = await openEditor({ ...GREEN_PLANET, bodies: [...GREEN_PLANET.bodies, moon] });
  await lab.drag(await lab.pixel(1.02, 0), await lab.pixel(1.52, 0));
  await lab.until(() => lab.scene.bodies[2].position?.[0] > 1.4);
  const moved = (await lab.scene()).bodies;
  expect(moved[1].position[0]).toBeCloseTo(1.5, 1);
  expect(gap(moved[1].position, moved[2].position)).toBeCloseTo(0.02, 12);

  const circling = await lab.editing(() => lab.press('[name="circle"]'));
  expectCircular(circling[1], circling[0]);
  const [x, y] = await lab.pixel(...circling[1].position);
  const slowed = await lab.editing(() => lab.drag([x, y - 56], [x, y - 28]));
  expect(slowed[1].velocity[1] / circling[1].velocity[1]).toBeCloseTo(0.5, 2);
  expect(slowed[1].position).toEqual(circling[1].position);
});

test('the keyboard alone adds, changes and deletes, and each edit fires change', async () => {
  const lab = await openEditor('empty-sky');
  const { page } = lab;
  await page.evaluate(() => lab.addEventListener('change', () => (window.told = lab.scene.bodies)));
  while (!(await page.evaluate(() => lab.shadowRoot.activeElement.name === 'add'))) {
    await page.keyboard.press('Tab');
  }
  await lab.editing(() => page.keyboard.press('Enter'));
  const [star, planet] = await lab.editing(() => page.keyboard.press('Enter'));
  expectCircular(planet, star);

  await lab.editing(() => lab.type('[name="name"]', '<b>Vulcan'));
  await lab.editing(() => lab.type('[name="mass"]', '0,002'));
  await lab.editing(() => lab.type('[name="radius"]', '1e-2'));
  await lab.editing(async () =>
    (await lab.find('[name="color"]')).evaluate((input) => {
      input.value = '#00ff00';
      input.dispatchEvent(new Event('change'));
    }),
  );
  await (await lab.find('[data-part="orbit"] summary')).press('Enter');
  await lab.editing(() => lab.type('[name="eccentricity"]', 0.5));
  await (await lab.find('[data-part="state"] summary')).press('Enter');
  const [, edited] = await lab.editing(() => lab.type('[name="vz"]', '−0.25'));
  expect(edited).toMatchObject({ name: '<b>Vulcan', mass: 0.002, radius: 0.01, color: '#00ff00' });
  expect(edited.velocity[2]).toBe(-0.25);
  // The heavier planet was a little too slow for its circle, so it was at the far end of its orbit.
  const a = 1 / (2 - 1.001 / 1.002);
  expect(gap(edited.position, star.position)).toBeCloseTo(1.5 * a, 10);
  expect((await page.evaluate(() => told))[1]).toEqual(edited);
  expect(await page.evaluate(() => inside('[name="body"] :checked').textContent)).toBe('<b>Vulcan');

  await (await lab.find('.motion canvas')).focus();
  expect(await lab.editing(() => page.keyboard.press('Delete'))).toEqual([star]);
  expect(lab.errors).toEqual([]);
});

test('a refused edit says why, keeps what was typed, and leaves nothing to undo', async () => {
  const lab = await openEditor(GREEN_PLANET, { attributes: 'methods="verlet rk4"' });
  await lab.step(20);
  await lab.choose(1);
  const before = [await lab.state(), await lab.scene()];
  const complaint = async (words) => {
    await lab.until(
      (text) => shown('.edit .problem').some((p) => p.textContent.includes(text)),
      words,
    );
    expect([await lab.state(), await lab.scene()]).toEqual(before);
  };
  await lab.type('[name="radius"]', 'big');
  await complaint('Radius: “big” is not a number.');
  await lab.type('[name="radius"]', -1);
  await complaint('Radius must be at least 0');
  expect(await lab.page.evaluate(() => inside('[name="radius"]').value)).toBe('-1');
  expect(await lab.page.evaluate(() => inside('[name="undo"]').ariaDisabled)).toBe('true');

  await lab.press('[data-part="orbit"] summary');
  await lab.type('[name="eccentricity"]', 2);
  await complaint('Eccentricity does not suit this orbit');
  const [sun, flyby] = await lab.editing(() => lab.type('[name="semiMajorAxis"]', -1));
  const energy =
    gap(flyby.velocity, sun.velocity) ** 2 / 2 - 1.001 / gap(flyby.position, sun.position);
  expect(energy).toBeCloseTo(1.001 / 2, 10);
});

test("a moon placed in a comparison goes round each method's own planet", async () => {
  const lab = await openEditor(GREEN_PLANET, { attributes: 'methods="euler rk4"' });
  await lab.step(600);
  await lab.press('[name="moon"]');
  await lab.editing(() => lab.press('[name="add"]'));
  const [euler, rk4] = (await lab.state()).map(({ positions }) => [
    positions.slice(3, 6),
    positions.slice(6),
  ]);
  expect(gap(euler[0], rk4[0])).toBeGreaterThan(0.1);
  expect(gap(minus(...euler), minus(...rk4))).toBeLessThan(1e-14);
  expect((await lab.scene()).bodies[1].position).toEqual(rk4[0]);
});

test('where plots look ahead, every method starts again from the edit, and undo parts them again', async () => {
  const lab = await openEditor('kepler', { attributes: 'panels="motion energy"' });
  await lab.step(50);
  const before = await lab.state();
  await lab.choose(0);
  await lab.editing(() => lab.type('[name="mass"]', 2));
  for (const lane of await lab.state()) {
    expect(lane).toMatchObject({ time: 500, positions: before[3].positions });
  }
  await lab.editing(() => lab.press('[name="undo"]'));
  expect(await lab.state()).toEqual(before);
  await lab.find('[data-control="eccentricity"]');
  expect(lab.errors).toEqual([]);
});

test.each(['verlet', 'gauss-radau'])(
  'undo and redo are exact under %s, across a reset too',
  async (method) => {
    const lab = await openEditor({ ...GREEN_PLANET, method });
    await lab.step(40);
    const untouched = [await lab.state(), await lab.scene()];
    await lab.editing(async () => lab.page.mouse.click(...(await lab.pixel(-1.5, 0))));
    await lab.step(25);
    const added = await lab.state();
    await lab.editing(() => lab.type('[name="mass"]', 0.2));
    await lab.step(10);
    const heavier = await lab.state();

    await lab.editing(() => lab.chord('Control', 'z'));
    expect(await lab.state()).toEqual(added);
    await lab.editing(() => lab.press('[name="undo"]'));
    expect([await lab.state(), await lab.scene()]).toEqual(untouched);
    await lab.editing(() => lab.press('[name="redo"]'));
    await lab.editing(() => lab.chord('Control', 'Shift', 'z'));
    expect(await lab.state()).toEqual(heavier);

    await lab.press('[data-control="reset"]');
    await lab.until(async () => (await timeOf()) < 0.7);
    await lab.press('[data-control="edit"]');
    await lab.openTool('edit');
    await lab.editing(() => lab.chord('Control', 'z'));
    expect(await lab.state()).toEqual(added);
    await lab.editing(() => lab.chord('Control', 'y'));
    expect((await lab.scene()).bodies[2].mass).toBe(0.2);

    await lab.editing(() => lab.press('[name="undo"]'));
    await lab.editing(() => lab.press('[name="delete"]'));
    expect(await lab.page.evaluate(() => inside('[name="redo"]').ariaDisabled)).toBe('true');
    expect(lab.errors).toEqual([]);
  },
);

test.each([
  ['a mass', '[name="mass"]', 2],
  ['the softening', '[data-control="softening"] [type="text"]', 0.8],
])('after a change of %s while paused, nothing is stale', async (_, field, value) => {
  const scene = viewed({ ...GREEN_PLANET, softening: 0.1 }, { forceArrows: true });
  const lab = await openEditor(scene);
  await lab.step(30);
  await lab.choose(0);
  // Arrows are scaled to their first size, so the planet's arrow is read as a ratio.
  const arrow = () =>
    lab.page.evaluate(async () => {
      await passFrames();
      return findPixels(inside('.motion canvas'), (r, g, b) => r > 150 && b > 1.1 * g && r > b);
    });
  const [before, [{ energy }]] = [await arrow(), await lab.state()];
  await lab.type(field, value);
  await lab.until(async (old) => (await lab.state())[0].energy !== old, energy);
  const after = await arrow();

  const { resume, ...fresh } = await lab.page.evaluate(() => lab.save());
  const [sun, planet] = fresh.bodies;
  const r = gap(sun.position, planet.position);
  const pull = (mass, softening) => (mass * r) / (r * r + softening ** 2) ** 1.5;
  const [{ x }, { radius }] = [await lab.green(), scene.view.camera];
  const growth = (x - radius * after.left) / (x - radius * before.left);
  expect(Math.abs(growth / (pull(sun.mass, fresh.softening) / pull(1, 0.1)) - 1)).toBeLessThan(0.1);

  const kinetic = fresh.bodies.reduce(
    (sum, { mass, velocity }) => sum + (mass * Math.hypot(...velocity) ** 2) / 2,
    0,
  );
  const potential = (-sun.mass * planet.mass) / Math.hypot(r, fresh.softening);
  expect((await lab.state())[0].energy).toBeCloseTo(kinetic + potential, 15);
  await lab.step(5);
  expect((await lab.state())[0].positions).toEqual(await positionsInNode(fresh, 5));
});

test('a body that is put somewhere else leaves no line from where it was', async () => {
  const lab = await openEditor(viewed(GREEN_PLANET, { trail: 20 }));
  await lab.step(200);
  await lab.choose(1);
  await lab.press('[data-part="state"] summary');
  const [, moved] = await lab.editing(() => lab.type('[name="x"]', 2));
  await lab.step(1);
  const { x, y } = await lab.green();
  expect(gap([x, y], moved.position)).toBeLessThan(0.03);
});

test('an orbit too quick for Δt is offered a shorter one, which mends its period', async () => {
  const lab = await openEditor({ ...GREEN_PLANET, dt: 0.5 });
  await lab.choose(1);
  const miss = async () =>
    Math.abs(Number.parseFloat(await lab.text('[data-period="measured"]')) / (2 * Math.PI) - 1);
  expect(await miss()).toBeGreaterThan(0.02);
  await lab.press('.period .warning button');
  await lab.until(() => lab.scene.dt === 0.05 && !inside('.period .warning'));
  expect(await miss()).toBeLessThan(0.002);
});
