// Loops as people write them, right and wrong. They share nothing with the engine.

/** `world` has G, bodies of { m, x, v }, and perhaps softening or a force of its own. */
function acceleration(world, positions, i, { power = 2 } = {}) {
  const sum = positions[i].map(() => 0);
  for (const [j, other] of positions.entries()) {
    if (j === i) continue;
    const d = other.map((part, axis) => part - positions[i][axis]);
    const r = Math.hypot(...d, world.softening ?? 0);
    for (const axis of d.keys())
      sum[axis] += (world.G * world.bodies[j].m * d[axis]) / r ** (power + 1);
  }
  return world.extra ? plus(sum, world.extra(positions[i], world.bodies[i].v), 1) : sum;
}

const plus = (a, b, factor) => a.map((part, axis) => part + b[axis] * factor);
const times = (a, factor) => a.map((part) => part * factor);
const positionsOf = ({ bodies }) => bodies.map(({ x }) => x);
const forces = (world, positions = positionsOf(world), options = {}) =>
  positions.map((_, i) => acceleration(world, positions, i, options));

function kickAndDrift(world, a, dt, driftDt = dt) {
  for (const [i, body] of world.bodies.entries()) {
    body.v = plus(body.v, a[i], dt);
    body.x = plus(body.x, body.v, driftDt);
  }
}

function verlet(world, dt, force = forces) {
  const before = force(world);
  for (const [i, body] of world.bodies.entries()) {
    body.x = plus(plus(body.x, body.v, dt), before[i], (dt * dt) / 2);
  }
  const after = force(world);
  for (const [i, body] of world.bodies.entries())
    body.v = plus(body.v, plus(before[i], after[i], 1), dt / 2);
}

/** RK4 for a list of bodies, where `force` takes their positions. */
function rungeKutta(bodies, dt, force) {
  const slope = (from, h) => ({
    v: bodies.map(({ v }, i) => (from ? plus(v, from.a[i], h) : v)),
    a: force(bodies.map(({ x }, i) => (from ? plus(x, from.v[i], h) : x))),
  });
  const k1 = slope();
  const k2 = slope(k1, dt / 2);
  const k3 = slope(k2, dt / 2);
  const k4 = slope(k3, dt);
  const mean = (key, i) =>
    times(plus(plus(k1[key][i], k4[key][i], 1), plus(k2[key][i], k3[key][i], 1), 2), 1 / 6);
  for (const [i, body] of bodies.entries()) {
    [body.x, body.v] = [plus(body.x, mean('v', i), dt), plus(body.v, mean('a', i), dt)];
  }
}

function eachAlone(world, dt, others) {
  for (const [i, body] of world.bodies.entries()) {
    const positions = others();
    rungeKutta([body], dt, ([x]) => [acceleration(world, positions.with(i, x), i)]);
  }
}

export const LOOPS = {
  euler(world, dt) {
    const a = forces(world);
    for (const [i, body] of world.bodies.entries()) {
      [body.x, body.v] = [plus(body.x, body.v, dt), plus(body.v, a[i], dt)];
    }
  },
  'semi-implicit-euler': (world, dt) => kickAndDrift(world, forces(world), dt),
  verlet: (world, dt) => verlet(world, dt),
  rk4: (world, dt) => rungeKutta(world.bodies, dt, (positions) => forces(world, positions)),
  'moved-in-force-loop'(world, dt) {
    for (const [i, body] of world.bodies.entries()) {
      body.v = plus(body.v, acceleration(world, positionsOf(world), i), dt);
      body.x = plus(body.x, body.v, dt);
    }
  },
  'others-frozen'(world, dt) {
    const start = positionsOf(world);
    eachAlone(world, dt, () => start);
  },
  'stale-force'(world, dt) {
    const a = forces(world);
    verlet(world, dt, () => a);
  },
  'force-not-cleared'(world, dt) {
    world.sums = forces(world).map((a, i) => (world.sums ? plus(world.sums[i], a, 1) : a));
    kickAndDrift(world, world.sums, dt);
  },
  'own-mass'(world, dt) {
    kickAndDrift(
      world,
      forces(world).map((a, i) => times(a, world.bodies[i].m)),
      dt,
    );
  },
  'wrong-power': (world, dt) => verlet(world, dt, () => forces(world, undefined, { power: 1 })),
  'missing-dt': (world, dt) => kickAndDrift(world, forces(world), dt, 1),
  'damping-per-step'(world, dt) {
    verlet(world, dt);
    for (const body of world.bodies) body.v = times(body.v, 0.999);
  },
  'single-precision'(world, dt) {
    const a = forces(world);
    for (const [i, body] of world.bodies.entries()) {
      body.v = plus(body.v, a[i], dt).map(Math.fround);
      body.x = plus(body.x, body.v, dt).map(Math.fround);
    }
  },
  'varying-dt'(world, dt, step) {
    const frame = dt * (1 + 0.4 * Math.sin(step * step));
    verlet(world, frame);
    return frame;
  },
  'moved and frozen': (world, dt) => eachAlone(world, dt, () => positionsOf(world)),
  'moved and wrong power'(world, dt) {
    for (const [i, body] of world.bodies.entries()) {
      body.v = plus(body.v, acceleration(world, positionsOf(world), i, { power: 3 }), dt);
      body.x = plus(body.x, body.v, dt);
    }
  },
  'stale and damped'(world, dt) {
    LOOPS['stale-force'](world, dt);
    for (const body of world.bodies) body.v = times(body.v, 0.995);
  },
  'lagging and varying'(world, dt, step) {
    const frame = dt * (1 + 0.4 * Math.sin(step * step));
    const a = forces(world);
    kickAndDrift(world, world.last ?? a, frame);
    world.last = a;
    return frame;
  },
};

/** A triple star, in which no body is light. */
export const TRIPLE = {
  G: 1.5,
  bodies: [
    { m: 2, x: [-0.3, 0.02], v: [0.05, -0.55] },
    { m: 0.7, x: [0.8, -0.05], v: [-0.1, 1.3] },
    { m: 0.25, x: [0.4, 3.1], v: [-1.15, 0.1] },
  ],
};

/** The moments of a run, each as { step, t, bodies }. */
export function momentsOf(loop, start, { dt = 0.02, steps = 150, every = 1 } = {}) {
  const world = { ...start, bodies: structuredClone(start.bodies) };
  const moments = [];
  for (let step = 0, t = 0; step <= steps; step++) {
    if (step % every === 0)
      moments.push({ step, t, bodies: world.bodies.map((body) => ({ ...body })) });
    t += loop(world, dt, step) ?? dt;
  }
  return moments;
}

/** A row for each body at each moment. `columns` are among step, t, body, m, x, y, z, vx, vy and vz. */
export function longTable(moments, digits, columns = 't,body,m,x,y,vx,vy') {
  const print = (value) => (digits < 17 ? value.toPrecision(digits) : String(value));
  const rows = moments.flatMap(({ step, t, bodies }) =>
    bodies.map(({ m, x: [x, y, z], v: [vx, vy, vz] }, i) => {
      const [labels, numbers] = [
        { step, body: 'ABCDEFGHIJKL'[i] },
        { t, m, x, y, z, vx, vy, vz },
      ];
      return columns
        .split(',')
        .map((name) => labels[name] ?? print(numbers[name]))
        .join();
    }),
  );
  return `${[columns, ...rows].join('\n')}\n`;
}
