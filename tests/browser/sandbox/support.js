import { childScene, findInside, openFigure } from '../element/support.js';
import { catchDownloads } from '../support/downloads.js';

export const PHONE = { width: 360, height: 740, hasTouch: true, isMobile: true };

/** A planet in pure green, which nothing else in the picture is, on a circle of radius 1. */
export const GREEN_PLANET = {
  version: 1,
  title: 'Green planet',
  units: { length: 'au', time: 'yr', mass: 'M☉' },
  dt: 0.01,
  bodies: [
    { name: 'Sun', mass: 1, position: [0, 0], velocity: [0, 0], color: '#ff8000' },
    { name: 'Green', mass: 0.001, orbit: { semiMajorAxis: 1 }, color: '#00ff00' },
  ],
  view: { camera: { radius: 2 }, trail: 0, speed: 1 },
};

export const viewed = (scene, view) => ({ ...scene, view: { ...scene.view, ...view } });

/** Runs in the page. */
function installHelpers() {
  /** The middle and the number of the pixels of an image or a canvas that pass a test. */
  window.findPixels = (source, passes = (r, g, b) => g > 100 && r < g / 4 && b < g / 4) => {
    const width = source.videoWidth ?? source.width;
    const height = source.videoHeight ?? source.height;
    const pen = new OffscreenCanvas(width, height).getContext('2d');
    pen.drawImage(source, 0, 0);
    const { data } = pen.getImageData(0, 0, width, height);
    let [x, y, count, left] = [0, 0, 0, width];
    for (let i = 0; i < width * height; i++) {
      if (!passes(data[4 * i], data[4 * i + 1], data[4 * i + 2])) continue;
      x += (i % width) + 0.5;
      y += Math.floor(i / width) + 0.5;
      count++;
      left = Math.min(left, (i % width) + 0.5);
    }
    // From the middle, with y upwards, in halves of the shorter side.
    const half = Math.min(width, height) / 2;
    return {
      x: (x / count - width / 2) / half,
      y: (height / 2 - y / count) / half,
      left: (left - width / 2) / half,
      count,
    };
  };
}

/** Opens a paused figure of a preset or a scene, with the means to work its controls. */
export async function openSandbox(browser, source, { attributes = '', prepare, ...options } = {}) {
  const [preset, child] =
    typeof source === 'string' ? [`preset="${source}"`, ''] : ['', childScene(source)];
  const { page, errors } = await openFigure(
    browser,
    `<main><h1>Sandbox</h1><orbit-lab paused theme="dark" ${preset} ${attributes}>${child}</orbit-lab></main>`,
    {
      viewport: { width: 1040, height: 800 },
      ...options,
      async prepare(opened) {
        await opened.evaluateOnNewDocument(catchDownloads);
        await opened.evaluateOnNewDocument(installHelpers);
        await prepare?.(opened);
      },
    },
  );
  const until = (condition, ...values) =>
    page.waitForFunction(condition, { polling: 20, timeout: 60_000 }, ...values);
  const find = (selector) => findInside(page, selector);
  const press = async (selector) => {
    const node = await find(selector);
    await (options.viewport?.hasTouch ? node.tap() : node.click());
    await page.evaluate(() => passFrames(2));
  };
  const scene = () => page.evaluate(() => lab.scene);

  return {
    page,
    errors,
    until,
    find,
    press,
    scene,
    step: (count) => page.evaluate((steps) => lab.step(steps).then(() => passFrames()), count),
    text: async (selector) => (await find(selector)).evaluate((node) => node.textContent),
    state: () =>
      page.evaluate(async () =>
        (await lab.state()).map((lane) => ({ ...lane, positions: [...lane.positions] })),
      ),
    async openTool(id, button = `[data-control="${id}"]`) {
      await press(button);
      await find('.drawer-body > *');
      await page.evaluate(() => passFrames());
    },
    async type(selector, text) {
      const field = await find(selector);
      await field.evaluate((input) => {
        input.focus();
        input.select();
      });
      await page.keyboard.type(String(text));
      await page.keyboard.press('Enter');
    },
    async chord(...keys) {
      for (const key of keys) await page.keyboard.down(key);
      for (const key of keys.reverse()) await page.keyboard.up(key);
    },
    /** Does something, and waits until it has changed the scene's bodies. Gives them. */
    async editing(act) {
      const before = await page.evaluate(() => JSON.stringify(lab.scene.bodies));
      await act();
      await until((old) => JSON.stringify(lab.scene.bodies) !== old, before);
      await page.evaluate(() => lab.state().then(() => passFrames()));
      return (await scene()).bodies;
    },
    /** The page's pixel for a point this far right of and above the middle, seen from the top. */
    pixel: (x, y) =>
      page.evaluate(
        (right, up) => {
          const box = inside('.motion canvas').getBoundingClientRect();
          const scale = Math.min(box.width, box.height) / 2 / lab.scene.view.camera.radius;
          return [box.x + box.width / 2 + right * scale, box.y + box.height / 2 - up * scale];
        },
        x,
        y,
      ),
    async drag([x, y], [toX, toY], { button, before } = {}) {
      await page.mouse.move(x, y);
      await page.mouse.down({ button });
      await page.mouse.move(toX, toY, { steps: 4 });
      await before?.();
      await page.mouse.up({ button });
    },
    /** Where the green body is drawn, in the scene's units from the middle of the picture. */
    green: () =>
      page.evaluate(async () => {
        await passFrames();
        const { x, y, count } = findPixels(inside('.motion canvas'));
        const { radius } = lab.scene.view.camera;
        return { x: x * radius, y: y * radius, count };
      }),
    /** Presses a button of the export tool, and gives the file that it saves. */
    async save(name) {
      const count = await page.evaluate(() => saved.length);
      await press(`.export [name="${name}"]`);
      await until((had) => saved.length > had || inside('.export .problem'), count);
      const file = await page.evaluate(async (index) => {
        if (!saved[index]) throw new Error(inside('.export .problem').textContent);
        const reader = new FileReader();
        reader.readAsDataURL(saved[index].blob);
        await new Promise((resolve) => reader.addEventListener('load', resolve));
        return { name: saved[index].name, base64: reader.result.split('base64,')[1] };
      }, count);
      const bytes = Buffer.from(file.base64, 'base64');
      return { name: file.name, bytes, text: new TextDecoder().decode(bytes) };
    },
  };
}

export const minus = (a, b) => a.map((value, k) => value - b[k]);
export const gap = (a, b) => Math.hypot(...minus(a, b));
