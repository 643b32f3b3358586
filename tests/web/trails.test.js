import { describe, expect, test } from 'vitest';
import { markedFrom } from '../../web/src/panels/motion/annotations';
import { cameraOf } from '../../web/src/panels/motion/camera';
import { Projection, positionAt } from '../../web/src/panels/motion/projection';
import { paintTrails } from '../../web/src/panels/motion/trails';
import { lab, sceneOf } from './support/engine.js';
import { figureOf } from './support/figure.js';

const BOX = { x: 0, y: 0, width: 800, height: 800 };
const RADIUS = 4;

function layerOf(figure) {
  const [track] = figure.run.tracks;
  const moment = track.latest;
  return { lane: 0, track, moment, projection: new Projection(cameraOf(figure), BOX, moment) };
}

/** The lengths of the strokes of each colour, in the scene's units. */
function strokes(figure) {
  const byColor = {};
  let [at, lengths] = [[], []];
  const pen = {
    setLineDash() {},
    fillRect() {},
    beginPath() {
      lengths = [];
    },
    moveTo(x, y) {
      at = [x, y];
    },
    lineTo(x, y) {
      lengths.push((Math.hypot(x - at[0], y - at[1]) * 2 * RADIUS) / BOX.width);
      at = [x, y];
    },
    stroke() {
      byColor[this.strokeStyle] = [...(byColor[this.strokeStyle] ?? []), ...lengths];
    },
  };
  paintTrails(pen, layerOf(figure), { figure, theme: { dark: true } });
  return Object.values(byColor).filter((lengths) => lengths.length > 0);
}

// Without gravity no body moves more than 0.02 in a step, so a stroke of over 0.1 is a false one.
const DRIFTING = sceneOf(
  [
    [2, -2, 0, 0, 0, 0.5, 0, 0.3],
    [1, 2, 1, 0, 0, -0.5, 0, 0.3],
    [1, 0, -2, 0, 0.5, 0, 0, 0.3],
  ],
  { G: 0, dt: 0.02, collisions: 'merge' },
);
const add = (mass, position, velocity) => ({
  kind: 'add',
  body: { mass, radius: 0.3, position, velocity, color: '#ff00ff' },
});
const FAR_AWAY = add(5, [3, 3], [0, 0]);
const INTO_THE_SECOND = add(3, [2.8, 0.6], [-0.5, -0.5]);

async function after(edit, camera) {
  const figure = await figureOf(DRIFTING, { trail: 10, camera: { radius: RADIUS } });
  await figure.step(40);
  await figure.edit(edit);
  await figure.setView({ camera: { radius: RADIUS, ...camera } });
  await figure.step(40);
  await figure.rest();
  return figure;
}

describe('a trail has no false straight line', () => {
  test.each([
    ['the followed body is added', FAR_AWAY, { follow: 3 }],
    ['the turn-with body is added', FAR_AWAY, { rotateWith: [0, 3] }],
    ['the followed body is deleted', { kind: 'remove', id: 1 }, { follow: 1 }],
    ['the turn-with body is deleted', { kind: 'remove', id: 1 }, { rotateWith: [0, 1] }],
    ['the followed body is absorbed', INTO_THE_SECOND, { follow: 1 }],
    ['the followed body absorbs another', INTO_THE_SECOND, { follow: 3 }],
    ['the turn-with body is absorbed', INTO_THE_SECOND, { rotateWith: [0, 1] }],
    ['the centre of mass gains a body', FAR_AWAY, { follow: 'center-of-mass' }],
  ])('when %s', async (_, edit, camera) => {
    const lengths = strokes(await after(edit, camera));
    expect(lengths.flat().length).toBeGreaterThan(20);
    const jumps = lengths.flat().filter((length) => length > 0.1);
    expect(jumps).toEqual([]);
  });
});

test('a body that is added and merges within the length of the trail keeps its own', async () => {
  const figure = await after(add(0.001, [2.9, 0.6], [-0.7, -0.5]), {});
  expect([...figure.run.tracks[0].latest.roster.ids]).toEqual([0, 1, 2]);
  expect(strokes(figure)).toHaveLength(4);
});

test('the edge marker measures the Sun from the Earth that is followed', async () => {
  const layer = layerOf(await figureOf(lab.scene('sun-earth-moon')));
  const from = markedFrom(layer, true);
  const distance = Math.hypot(
    ...positionAt(layer.moment, 0).map((value, axis) => value - from[axis]),
  );
  // The Earth is near perihelion on 1 January.
  expect(distance).toBeCloseTo(0.9833, 3);
});
