// Typed equations from text to answer, beside SciPy's solve_ivp and heyoka, and a built-in model.
import { load } from 'orbitlab';

const SCRIPT = new URL('./equations_scipy.py', import.meta.url);
/** One solution is too short for the clock, and the module takes some hundreds to warm up. */
const REPEATS = 400;

// `truth` is the first numbers of the state at the end. SciPy runs at `tolerance`.
const PROBLEMS = [
  {
    id: 'arenstorf',
    start: [0.994, 0, 0, -2.0015851063790824],
    duration: 17.065216560157964,
    answer: 'r',
    truth: [0.994, 0],
    methods: ['dormand-prince', 'RK45'],
    tolerance: 1e-9,
    atLeast: 75,
  },
  {
    id: 'lorenz',
    start: [1, 1, 1],
    duration: 10,
    answer: '[x, y, z]',
    truth: [-4.902687541, -3.743872922, 24.6908581],
    methods: ['dormand-prince', 'RK45'],
    tolerance: 1e-9,
    atLeast: 75,
  },
  {
    id: 'van-der-pol',
    start: [2, 0],
    duration: 2000,
    answer: "[x, x']",
    truth: [1.706167732, -0.000892809701],
    methods: ['radau-iia', 'Radau'],
    tolerance: 1e-6,
    atLeast: 50,
  },
];

const errorOf = (state, { truth }) => Math.hypot(...truth.map((value, i) => state[i] - value));
const brief = (value) => value.toExponential(1);

let solutions = 0;

function solve(lab, text, { duration, answer, methods }, tolerance) {
  // The engine remembers a text that it has read, so no two are the same.
  const system = { type: 'equations', text: `${text}\n# ${solutions++}` };
  const sim = lab.simulation({ version: 1, dt: duration, method: methods[0], tolerance, system });
  sim.step();
  const state = sim.evaluate(answer);
  sim.dispose();
  return state;
}

/** The loosest that is within an error, as are the next few, so that it is no lucky cancelling. */
function toleranceFor(errorAt, error) {
  const ladder = Array.from({ length: 81 }, (_, i) => 10 ** (-3 - i / 8));
  const within = ladder.map((tolerance) => errorAt(tolerance) <= error);
  return ladder.find((_, i) => within.slice(i, i + 4).every(Boolean));
}

async function againstPeers(bench, lab, problem) {
  const { title, system } = lab.scene(problem.id);
  const [method, peerMethod] = problem.methods;
  const name = `${title}, ${lab.methods.find(({ id }) => id === method).name}`;
  const errorAt = (tolerance) => errorOf(solve(lab, system.text, problem, tolerance), problem);
  const peer = (by) => bench.scipy(SCRIPT, { ...problem, method: by });
  const peerError = bench.scipy && errorOf(peer(peerMethod).state, problem);
  const tolerance = bench.scipy ? toleranceFor(errorAt, peerError) : problem.tolerance;

  const ms = await bench.race(
    {
      ours() {
        for (let i = 0; i < REPEATS; i++) solve(lab, system.text, problem, tolerance);
      },
      ...(bench.scipy && { scipy: { measure: () => peer(peerMethod).ms } }),
    },
    { rounds: 5, warmups: 2 },
  );
  const ours = ms.ours / REPEATS;
  bench.figure(name, ours, 'ms', {
    detail: `error ${brief(errorAt(tolerance))} at a tolerance of ${brief(tolerance)}`,
  });
  if (!bench.scipy) return;
  bench.ratio(`${name}: SciPy's ${peerMethod} ÷ ours`, ms.scipy / ours, {
    atLeast: problem.atLeast,
    detail: `${ms.scipy.toFixed(1)} ms, error ${brief(peerError)}`,
  });
  const taylor = peer('heyoka');
  bench.figure(`${title}, heyoka`, taylor.ms, 'ms', {
    detail: `error ${brief(errorOf(taylor.state, problem))}, after ${taylor.compiling.toFixed(0)} ms of compiling`,
  });
}

async function againstBuiltIn(bench, lab, method) {
  const stepping = (system) => () => {
    const sim = lab.simulation({ version: 1, dt: 0.01, method, system });
    sim.step(500_000);
    sim.dispose();
  };
  const ms = await bench.race({
    builtIn: stepping({ type: 'pendulum', angle: 90, length: 2, g: 9.81 }),
    typed: stepping({
      type: 'equations',
      text: "g = 9.81; L = 2; theta'' = -g/L*sin(theta); theta(0) = pi/2; theta'(0) = 0",
    }),
  });
  bench.ratio(`Pendulum, ${method}: typed ÷ built-in`, ms.typed / ms.builtIn, { atMost: 2 });
}

export default async (bench) => {
  const lab = await load();
  for (const problem of PROBLEMS) await againstPeers(bench, lab, problem);
  for (const method of ['verlet', 'rk4']) await againstBuiltIn(bench, lab, method);
};
