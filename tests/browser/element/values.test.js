import { expect, test } from 'vitest';
import { useBrowser } from '../support/index.js';
import { childScene, HEAVY, openFigure, positionsInNode, TWO_BODIES } from './support.js';

const browser = useBrowser();
const open = (attributes, scene) =>
  openFigure(
    browser,
    `<orbit-lab paused ${attributes}>${scene ? childScene(scene) : ''}</orbit-lab>`,
  );

test('every listed control can be read, and set to what it reads', async () => {
  const { page, errors } = await open('preset="kepler"');
  for (const preset of ['kepler', 'thin-wall', 'globular-cluster']) {
    const [before, after] = await page.evaluate(async (id) => {
      lab.setAttribute('preset', id);
      await lab.ready;
      const read = async () =>
        Object.fromEntries(
          await Promise.all(
            lab.listControls().map(async (control) => [control.id, await lab.get(control.id)]),
          ),
        );
      const values = await read();
      for (const [name, value] of Object.entries(values))
        if (value !== null) await lab.set(name, value);
      return [values, await read()];
    }, preset);
    // Naming the methods makes a comparison of a scene, which brings a switch for their names.
    expect({ labels: after.labels, ...before }).toEqual(after);
    expect(before).toMatchObject({ play: false, timeline: 0, reset: null, refinement: false });
  }
  expect(errors).toEqual([]);
});

test('set acts as the reader would, in the order of the calls, and shows on the controls', async () => {
  const { page } = await open('preset="kepler"');
  const seen = await page.evaluate(async () => {
    lab.set('eccentricity', 0.6);
    lab.set('methods', ['verlet', 'rk4']);
    lab.set('dt', 2);
    lab.set('equal-cost', true);
    lab.set('follow', 1);
    lab.set('arrows', ['force']);
    lab.step(10);
    const lanes = await lab.state();
    await passFrames();
    return {
      lanes: lanes.map(({ method, time, dt, forceEvaluations }) => [
        method,
        time,
        dt,
        forceEvaluations,
      ]),
      fields: ['dt', 'eccentricity'].map((id) => inside(`[data-control=${id}] input`).value),
      view: lab.scene.view,
    };
  });
  expect(seen.lanes).toEqual([
    ['verlet', 20, 0.5, 41],
    ['rk4', 20, 2, 40],
  ]);
  expect(seen.fields).toEqual(['2', '0.6']);
  expect(seen.view).toMatchObject({
    forceArrows: true,
    velocityArrows: false,
    camera: { follow: 1, radius: 1.6 },
  });
});

const REFUSALS = [
  ["set('eccentricty', 1)", 'id cannot be "eccentricty". Use one of: dt, speed'],
  ["get('constructor')", 'id cannot be "constructor"'],
  ["set('dt', '5')", 'dt must be a number.'],
  ["set('dt', 0)", 'dt must not be 0.'],
  ["set('layout', 1)", 'layout must be true or false.'],
  ["set('solver', 'magic')", 'solver cannot be "magic"'],
  ["set('methods', ['leapfrog'])", 'cannot be "leapfrog"'],
  ["set('methods')", 'view.methods must be a list.'],
  ["set('follow', 7)", 'No body has the id 7.'],
  ["set('reset', true)", 'reset is a button'],
  ["seek('soon')", 'time must be a number.'],
  ['seek(1e300)', 'too many steps'],
];

test('a bad call is refused by its cause, and changes nothing', async () => {
  const { page } = await open('preset="kepler" panels="motion"');
  const before = await page.evaluate(() => lab.scene);
  for (const [call, message] of REFUSALS) {
    expect(await page.evaluate(`refusal(lab.${call})`)).toContain(message);
    expect(await page.evaluate(() => lab.scene), call).toEqual(before);
  }
});

test('seek goes to the nearest step either way, and get gives the values of that moment', async () => {
  const { page } = await open('', TWO_BODIES);
  const visit = (time) =>
    page.evaluate(async (wanted) => {
      await lab.seek(wanted);
      await passFrames();
      const [{ time: reached, positions, velocities }] = await lab.state();
      const field = inside('[data-control=dt] input').value;
      return {
        reached,
        field,
        dt: await lab.get('dt'),
        mergers: await lab.get('mergers'),
        positions: [...positions],
        speed: Math.hypot(...velocities.subarray(3)),
      };
    }, time);
  const first = await visit(0.504);
  expect(first).toMatchObject({ reached: 0.5, positions: await positionsInNode(TWO_BODIES, 50) });
  expect(first.speed).toBeCloseTo(1.005, 2);
  await page.evaluate(() => Promise.all([lab.set('dt', 0.25), lab.set('mergers', true)]));
  expect(await visit(1.6)).toMatchObject({ reached: 1.5, field: '0.25', dt: 0.25, mergers: true });
  expect(await visit(0.196)).toMatchObject({
    reached: 0.2,
    field: '0.01',
    dt: 0.01,
    mergers: false,
  });
  expect(await visit(-3)).toMatchObject({ reached: 0 });
  expect(await visit(0.9)).toMatchObject({ reached: 1, dt: 0.25 });
});

test('set can take back a solver that would take minutes', async () => {
  const scene = {
    ...HEAVY,
    solver: 'fmm',
    accuracy: 0.1,
    generator: { type: 'plummer', count: 400_000 },
  };
  const { page } = await open('', scene);
  const seen = await page.evaluate(async () => {
    await lab.step(2);
    const exact = lab.set('solver', 'direct');
    await passFrames(30);
    await Promise.all([exact, lab.set('solver', 'fmm')]);
    return [await lab.get('solver'), await timeOf()];
  });
  expect(seen).toEqual(['fmm', 0.02]);
});
