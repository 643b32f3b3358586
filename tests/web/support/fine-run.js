// Gravity with mergers by plain RK4 at a fine fixed step. It shares no code with the engine.

function slope({ masses }, y) {
  const rate = new Float64Array(y.length);
  for (let i = 0; i < y.length; i += 6) {
    for (let k = 0; k < 3; k++) rate[i + k] = y[i + 3 + k];
    for (let j = 0; j < i; j += 6) {
      const [dx, dy, dz] = [y[j] - y[i], y[j + 1] - y[i + 1], y[j + 2] - y[i + 2]];
      const square = dx * dx + dy * dy + dz * dz;
      const onI = masses[j / 6] / (square * Math.sqrt(square));
      const onJ = masses[i / 6] / (square * Math.sqrt(square));
      rate[i + 3] += onI * dx;
      rate[i + 4] += onI * dy;
      rate[i + 5] += onI * dz;
      rate[j + 3] -= onJ * dx;
      rate[j + 4] -= onJ * dy;
      rate[j + 5] -= onJ * dz;
    }
  }
  return rate;
}

function rk4(state, h) {
  const { y } = state;
  const along = (rate, share) => y.map((value, i) => value + share * h * rate[i]);
  const a = slope(state, y);
  const b = slope(state, along(a, 0.5));
  const c = slope(state, along(b, 0.5));
  const d = slope(state, along(c, 1));
  return { ...state, y: y.map((value, i) => value + (h / 6) * (a[i] + 2 * (b[i] + c[i]) + d[i])) };
}

function overlappingPair({ y, radii }) {
  for (let i = 0; i < radii.length; i++) {
    for (let j = 0; j < i; j++) {
      const gap = [0, 1, 2].map((k) => y[6 * i + k] - y[6 * j + k]);
      if (Math.hypot(...gap) < radii[i] + radii[j]) return [j, i];
    }
  }
}

function merged({ ids, masses, radii, y }, pair) {
  const [kept, lost] = masses[pair[1]] > masses[pair[0]] ? pair.toReversed() : pair;
  const mass = masses[kept] + masses[lost];
  const next = y.slice();
  for (let k = 0; k < 6; k++) {
    next[6 * kept + k] = (masses[kept] * y[6 * kept + k] + masses[lost] * y[6 * lost + k]) / mass;
  }
  return {
    ids: ids.toSpliced(lost, 1),
    masses: masses.with(kept, mass).toSpliced(lost, 1),
    radii: radii.with(kept, Math.cbrt(radii[kept] ** 3 + radii[lost] ** 3)).toSpliced(lost, 1),
    y: next.filter((_, i) => Math.floor(i / 6) !== lost),
  };
}

/** A step that ends in an overlap is cut at the moment of contact. */
function step(state, h) {
  const end = rk4(state, h);
  if (!overlappingPair(end)) return end;
  let [apart, touching] = [0, h];
  for (let i = 0; i < 50; i++) {
    const middle = (apart + touching) / 2;
    if (overlappingPair(rk4(state, middle))) touching = middle;
    else apart = middle;
  }
  const contact = rk4(state, touching);
  return step(merged(contact, overlappingPair(contact)), h - touching);
}

/** Runs rows of `m x y z vx vy vz [radius]` with G = 1, and gives a way to look at any time. */
export function fineRun(rows, end, steps) {
  const h = end / steps;
  const states = [
    {
      ids: rows.map((_, i) => i),
      masses: rows.map(([mass]) => mass),
      radii: rows.map((row) => row[7] ?? 0),
      y: Float64Array.from(rows.flatMap((row) => row.slice(1, 7))),
    },
  ];
  for (let i = 0; i < steps; i++) states.push(step(states[i], h));
  return (time) => {
    const before = Math.min(steps, Math.floor(time / h));
    const { ids, masses, radii, y } = step(states[before], time - before * h);
    return {
      ids,
      positions: y.filter((_, i) => i % 6 < 3),
      rows: ids.map((_, i) => [masses[i], ...y.subarray(6 * i, 6 * i + 6), radii[i]]),
    };
  };
}
