// What a figure should hold, kept as plain data and worked out by runs that never go back.
import { momentOf } from '../../../web/src/formats/moment';
import { engine } from '../support/engine.js';

const SETTINGS = ['dt', ...engine.catalog.settings.map(({ key }) => key)];
/** Force evaluations a step, without and with a force that depends on velocity. */
const COSTS = {
  euler: [1, 1],
  verlet: [1, 2],
  rk4: [4, 4],
  yoshida4: [3, 6],
  'gauss-radau': [4, 4],
};

/**
 * `start` and the edits in `log` give the run, which is at `tick`. `beginning` is what a restart
 * uses, and dates from `beginningTick`. `saved` is the model that Reset returns to, in a reopened save.
 */
export function starting(model, scene) {
  return {
    ...model,
    start: scene,
    log: [],
    tick: 0,
    beginning: scene,
    beginningTick: 0,
    saved: undefined,
  };
}

export const modelOf = (scene, methods) =>
  starting({ methods, equalCost: false, ahead: Boolean(scene.view?.duration) }, scene);

const madeSoFar = ({ log, tick }) => log.filter((entry) => entry.tick <= tick);

export const withEdit = (model, edit) => ({
  ...model,
  log: [...madeSoFar(model), { tick: model.tick, edit }],
});

export function settingsOf(model) {
  const settings = Object.fromEntries(SETTINGS.map((key) => [key, model.start[key]]));
  return Object.assign(settings, ...madeSoFar(model).map(({ edit }) => edit.settings));
}

export const restarted = (model, changes) =>
  starting(model, { ...model.beginning, ...settingsOf(model), ...changes });

/** The time on the scene's clock. */
export function timeOf(model) {
  const run = engine.run(model.start);
  let [time, from, { dt }] = [run.time, 0, model.start];
  run.dispose();
  for (const { tick, edit } of madeSoFar(model)) {
    if (!edit.settings?.dt) continue;
    [time, from, dt] = [time + (tick - from) * dt, tick, edit.settings.dt];
  }
  return time + (model.tick - from) * dt;
}

function replayLane(model, method) {
  const dragged = Number(model.start.system?.type === 'double-pendulum');
  const cost = model.equalCost ? COSTS[method][dragged] : 4;
  const stepsBy = (tick) => Math.ceil((4 * tick) / cost);
  let { dt } = model.start;
  const run = engine.run({ ...model.start, method, dt: (dt * cost) / 4 });
  try {
    run.baseline();
    const ticks = Array.from({ length: model.tick + 1 }, (_, tick) => {
      if (tick > 0) run.step(stepsBy(tick) - stepsBy(tick - 1));
      for (const { edit } of model.log.filter((entry) => entry.tick === tick)) {
        dt = edit.settings?.dt ?? dt;
        run.edit(edit.settings ? { ...edit, settings: { ...edit.settings, dt } } : edit);
      }
      const { G, softening } = settingsOf({ ...model, tick });
      const settings = { G, softening, dt: run.dt, system: model.start.system };
      return { ...run.drift(), diagnostics: run.diagnostics(), moment: momentOf(run), settings };
    });
    return { ticks, now: ticks.at(-1), save: { ...run.save(), dt } };
  } finally {
    run.dispose();
  }
}

/** For each method, what it is at every tick so far, and its save now. */
export const replay = (model) => model.methods.map((method) => replayLane(model, method));
