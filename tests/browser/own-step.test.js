import { expect, test } from 'vitest';
import {
  accessibilityFaults,
  childScene,
  findInside,
  MARKUP,
  openFigure,
  positionsInNode,
  positionsInPage,
  pressInside,
  STRICT_POLICY,
  TWO_BODIES,
} from './element/support.js';
import { useBrowser } from './support/index.js';

const browser = useBrowser();

async function retype(page, selector, text) {
  await (await findInside(page, selector)).evaluate((input) => {
    input.focus();
    input.select();
  });
  await page.keyboard.sendCharacter(text);
}

test('a reader opens Euler, changes it, pastes a loop, mends it, and takes it all back', async () => {
  const { page, errors } = await openFigure(
    browser,
    `<main><h1>A step</h1><orbit-lab methods="verlet" panels="motion formulas" paused>${childScene(TWO_BODIES)}</orbit-lab></main>`,
    {
      headers: { 'Content-Security-Policy': STRICT_POLICY },
      viewport: { width: 1200, height: 800 },
    },
  );
  const methods = () => page.evaluate(async () => (await lab.state()).map(({ method }) => method));
  const finds = (text) => findInside(page, '.findings', text);
  await (await findInside(page, 'select.chip')).select('own step');
  await finds('This is Explicit Euler, to round-off.');
  expect(await methods()).toEqual(['verlet', 'mine-1']);

  const [force, drift, kick] = await page.evaluate(() => inside('textarea').value.split('\n'));
  await retype(page, 'textarea', [force, kick, drift].join('\n'));
  await finds('This is Semi-implicit Euler, to round-off.');

  await retype(
    page,
    'textarea',
    'Vector3 next = 2f*pos - old + acc*dt*dt;\nold = pos;\npos = next;',
  );
  await findInside(page, '.tool .problem', 'Line 1: “old” is used before it is set');
  expect(await accessibilityFaults(page)).toEqual([]);
  await pressInside(page, '.tool button', 'Add old(0)');
  await finds('This is Verlet, to round-off.');

  await retype(page, 'input[name=name]', MARKUP.slice(0, 40));
  await page.keyboard.press('Enter');
  await findInside(page, '.chips .chip', MARKUP.slice(0, 40));
  const scene = await page.evaluate(async () => {
    await lab.set('methods', ['mine-1']);
    return lab.scene;
  });
  expect(await positionsInPage(page, 50)).toEqual(
    await positionsInNode(scene, 50, { method: 'mine-1' }),
  );

  await pressInside(page, '.tool button', 'Remove');
  await findInside(page, '.tool p', 'no step of your own');
  expect(await methods()).toEqual(['verlet']);
  await pressInside(page, '.tool [title=Undo]');
  await finds('This is Verlet, to round-off.');

  await pressInside(page, '.drawer [title=Close]');
  await (await findInside(page, '[data-control=panel-method] select')).select('mine-1');
  await (await findInside(page, '[data-control=panel-language] select')).select('python');
  await findInside(page, '.code-box code', 'state.old[i] = x[i]\n');
  expect(errors).toEqual([]);
});
