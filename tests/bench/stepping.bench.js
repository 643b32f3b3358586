import { load } from 'orbitlab';
import { benchmarksGame } from '../web/support/benchmarks-game.js';
import { bodyObjects, stepInJavaScript } from './plain-loop.js';

const GAME_STEPS = 20_000;
// Many short rounds, so that some fall between the interruptions of a busy machine.
const GAME_ROUNDS = { rounds: 200, warmups: 50 };

async function fiveBodies(bench, lab) {
  const scene = benchmarksGame();
  const sim = lab.simulation(scene);
  const bodies = bodyObjects(sim);
  const ms = await bench.race(
    {
      js() {
        for (let i = 0; i < GAME_STEPS; i++) stepInJavaScript(bodies, scene.dt);
      },
      wasm: () => sim.step(GAME_STEPS),
    },
    GAME_ROUNDS,
  );
  if (Math.abs(sim.positions()[3] - bodies[1].x) > 1e-3) throw new Error('The two runs differ.');
  sim.dispose();
  const perStep = (time) => ((time * 1e6) / GAME_STEPS).toFixed(0);
  bench.ratio('Five-body Benchmarks Game run, against JavaScript', ms.js / ms.wasm, {
    atLeast: 1,
    detail: `${perStep(ms.wasm)} against ${perStep(ms.js)} ns a step`,
  });
}

async function mergers(bench, lab) {
  // A disc on crossing orbits, in which every body has a size and a few merge in each step.
  const bodies = Array.from({ length: 2047 }, (_, i) => {
    const orbit = { semiMajorAxis: Math.sqrt(1 + i / 700), eccentricity: 0.1 };
    Object.assign(orbit, { argumentOfPeriapsis: i * i, meanAnomaly: 137.508 * i - i * i });
    return { mass: 1e-7, radius: 0.002, orbit };
  });
  const star = { mass: 1, radius: 0.05, position: [0, 0], velocity: [0, 0] };
  const start = { version: 1, dt: 0.01, softening: 0.001, bodies: [star, ...bodies] };

  const steps = 10;
  const runs = {};
  const contestant = (collisions) => ({
    setup() {
      runs[collisions]?.dispose();
      runs[collisions] = lab.simulation({ ...start, collisions });
      runs[collisions].step(1);
    },
    run: () => runs[collisions].step(steps),
  });
  const ms = await bench.race({ off: contestant('none'), on: contestant('merge') }, { rounds: 30 });
  bench.figure('Cost of mergers in a step of 2,048 bodies', 100 * (ms.on / ms.off - 1), '%', {
    atMost: 25,
    detail: `${(ms.on / steps).toFixed(2)} against ${(ms.off / steps).toFixed(2)} ms, with ${2048 - runs.merge.count} mergers in ${steps + 1} steps`,
  });
  for (const run of Object.values(runs)) run.dispose();
}

async function sharedVelocity(bench, lab) {
  // Without gravity, a step is all search. The cloud moves ten times its own width in each.
  const place = (i) => [0.8191725134, 0.6710436067, 0.5497004779].map((share) => (i * share) % 1);
  const cloud = (velocity) => {
    const bodies = Array.from({ length: 30_000 }, (_, i) => {
      return { mass: 1, radius: 1e-5, position: place(i), velocity };
    });
    return lab.simulation({ version: 1, G: 0, dt: 1, collisions: 'merge', bodies });
  };
  const runs = {
    resting: cloud([0, 0, 0]),
    moving: cloud([10, 10, 10]),
  };
  const steps = Object.entries(runs).map(([name, run]) => [name, () => run.step()]);
  const ms = await bench.race(Object.fromEntries(steps));
  bench.ratio('Merger search in a moving cloud of 30,000 ÷ at rest', ms.moving / ms.resting, {
    atMost: 1.5,
    detail: `${ms.moving.toFixed(1)} against ${ms.resting.toFixed(1)} ms`,
  });
  for (const run of Object.values(runs)) run.dispose();
}

export default async (bench) => {
  const lab = await load();
  await fiveBodies(bench, lab);
  await mergers(bench, lab);
  await sharedVelocity(bench, lab);
};
