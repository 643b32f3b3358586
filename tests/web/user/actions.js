// What a user can do. Each action is done to the figure, and gives the model that should follow.
// To add one, give it an entry in `actions` and its rule here.
import fc from 'fast-check';
import { expect } from 'vitest';
import { everySetting } from '../../../web/src/controls/settings';
import { UndoStack } from '../../../web/src/tools/edit/undo';
import { Words } from '../../../web/src/ui/words';
import { throughJson } from '../support/engine.js';
import { replay, restarted, settingsOf, timeOf, withEdit } from './model.js';

const words = new Words();
export const controlsOf = (figure) => everySetting({ figure, words, t: words.t });
const control = (figure, id) => controlsOf(figure).find((each) => each.id === id);

/** The edited moment of the first method becomes the beginning. */
function adopted(model) {
  const { view: _, ...beginning } = replay(model)[0].save;
  return { ...model, beginning, beginningTick: model.tick, saved: undefined };
}

function withSettings(model, settings) {
  if (model.ahead || model.equalCost) return restarted(model, settings);
  const next = withEdit(model, { kind: 'settings', settings });
  return model.tick < model.beginningTick ? adopted(next) : next;
}

async function setting({ figure, model }, id, value, settings) {
  const found = control(figure, id);
  if (!found) return model;
  await found.set(value);
  return withSettings(model, settings);
}

/** Other lanes run from the beginning up to the time on screen. */
function withLanes(model, lanes) {
  const next = { ...restarted(model), ...lanes };
  return { ...next, tick: Math.max(0, Math.round((timeOf(model) - timeOf(next)) / next.start.dt)) };
}

async function editBodies(user, edit) {
  const { figure, model } = user;
  if (!figure.run.can.editable) return model;
  const done = UndoStack.of(figure).record(() => figure.edit(edit));
  let next;
  try {
    next = adopted(withEdit(model, edit));
  } catch (error) {
    // Under some method the body has merged into another.
    await expect(done).rejects.toThrow(error.message);
    return model;
  }
  await done;
  user.undo.push(model);
  user.redo = [];
  return model.ahead && model.methods.length > 1 ? restarted(next) : next;
}

async function travel(user, direction, other) {
  if (user[direction].length === 0) return user.model;
  await UndoStack.of(user.figure).travel(direction);
  user[other].push(user.model);
  return user[direction].pop();
}

const RULES = {
  async step({ figure, model }, count) {
    await figure.step(count);
    return { ...model, tick: model.tick + count };
  },

  /** Frames of play, with no limit on the time for stepping. */
  async play({ figure, model }, frames) {
    figure.setPlaying(true);
    for (let i = 0; i <= frames; i++) await figure.animate(40 * i, 1e9);
    figure.setPlaying(false);
    await figure.rest();
    expect(figure.run.frame.tick).toBeGreaterThanOrEqual(model.tick);
    return { ...model, tick: figure.run.frame.tick };
  },

  /** To this share of the timeline. */
  async scrub({ figure, model }, share) {
    const { opening, frame } = figure.run;
    const tick = Math.round(opening.firstTick + share * (frame.horizon - opening.firstTick));
    await figure.seek(tick);
    return { ...model, tick };
  },

  dt(user, factor) {
    const dt = factor * user.scene.dt;
    return setting(user, 'dt', dt, { dt });
  },
  softening: (user, softening) => setting(user, 'softening', softening, { softening }),
  mergers: (user, merge) =>
    setting(user, 'mergers', merge, { collisions: merge ? 'merge' : 'none' }),
  solver: (user, solver) => setting(user, 'solver', solver, { solver }),

  /** The scene's own slider, which goes away once a body has been edited. */
  async eccentricity({ figure, model }, eccentricity) {
    const orbit = model.beginning.bodies?.[1]?.orbit;
    expect(control(figure, 'eccentricity')?.value).toBe(orbit?.eccentricity);
    if (!orbit) return model;
    await control(figure, 'eccentricity').set(eccentricity);
    const { bodies } = model.beginning;
    return restarted(model, {
      bodies: bodies.with(1, { ...bodies[1], orbit: { ...orbit, eccentricity } }),
    });
  },

  async methods({ figure, model, always }, chosen) {
    const methods = [...chosen, ...always];
    await figure.setView({ methods });
    return String(methods) === String(model.methods) ? model : withLanes(model, { methods });
  },

  async equalCost({ figure, model }, equalCost) {
    await figure.setView({ equalCost });
    return equalCost === model.equalCost ? model : withLanes(model, { equalCost });
  },

  add(user, semiMajorAxis) {
    return editBodies(user, {
      kind: 'add',
      body: {
        mass: 1e-4,
        radius: 0.05,
        orbit: { semiMajorAxis, meanAnomaly: 37 * user.undo.length + 11 },
      },
    });
  },
  change: (user, mass) => editBodies(user, { kind: 'change', id: 1, body: { mass } }),
  remove: (user, id) => editBodies(user, { kind: 'remove', id }),
  undo: (user) => travel(user, 'undo', 'redo'),
  redo: (user) => travel(user, 'redo', 'undo'),

  async reset({ figure, model }) {
    await figure.restart();
    if (!model.saved) return restarted(model);
    const [then, now] = [settingsOf(model.saved), settingsOf(model)];
    const changed = Object.keys(now).filter((key) => now[key] !== then[key]);
    const settings = Object.fromEntries(changed.map((key) => [key, now[key] ?? USUAL[key]]));
    const back = { ...model.saved, saved: model.saved };
    return changed.length > 0 ? withEdit(back, { kind: 'settings', settings }) : back;
  },

  /** Saves this moment, and opens the file in its place. */
  async reopen(user) {
    const { figure, model } = user;
    await figure.load(throughJson(await figure.save()));
    [user.undo, user.redo] = [[], []];
    const kept = model.tick < model.beginningTick ? adopted(model) : model;
    const saved = {
      ...kept,
      log: kept.log.filter(({ tick }) => tick <= kept.tick),
      saved: undefined,
    };
    return { ...saved, saved };
  },
};

const USUAL = { softening: 0, collisions: 'none', solver: 'direct' };

export async function perform(user, [name, value]) {
  user.model = await RULES[name](user, value);
}

const action = (name, weight, values = fc.constant(null)) => ({
  weight,
  arbitrary: fc.tuple(fc.constant(name), values),
});

export const actions = fc.oneof(
  action('step', 6, fc.integer({ min: 1, max: 12 })),
  action('play', 2, fc.integer({ min: 1, max: 5 })),
  action('scrub', 5, fc.constantFrom(0, 0.3, 0.7, 1)),
  action('dt', 3, fc.constantFrom(0.5, 1, 1.5, -1)),
  action('softening', 2, fc.constantFrom(0, 0.02)),
  action('mergers', 1, fc.boolean()),
  action('solver', 1, fc.constantFrom('direct', 'barnes-hut', 'fmm')),
  action('eccentricity', 1, fc.constantFrom(0.1, 0.5)),
  action('methods', 2, fc.subarray(['euler', 'verlet', 'rk4', 'yoshida4'], { minLength: 1 })),
  action('equalCost', 1, fc.boolean()),
  action('add', 2, fc.constantFrom(1.7, 2.3)),
  action('change', 2, fc.constantFrom(1e-3, 1e-2)),
  action('remove', 1, fc.constantFrom(2, 3)),
  action('undo', 3),
  action('redo', 3),
  action('reset', 2),
  action('reopen', 2),
);
