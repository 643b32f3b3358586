import { check, integer, list, range, record, refuse, text } from './checks';

/** One printed quantity, with a value for each moment. */
export interface Track {
  /** Its header. */
  name: string;
  /** An index into the run's `names`. */
  body: number;
  /** 0 to 5 for x, y, z, vx, vy and vz, or −1 for anything else. */
  coordinate: number;
  values: Float64Array;
  /** The significant digits, and the digits after the point, to which it was printed. */
  digits: number;
  decimals: number;
  /** What the printed numbers have been multiplied by, to bring them to one set of units. */
  factor: number;
}

/** What a program printed, as `readRun` gives it. */
export interface RecordedRun {
  names: string[];
  times: Track | null;
  steps: Track | null;
  /** With a value for each body. */
  masses: Track | null;
  tracks: Track[];
}

export const MAX_RECORDED_BODIES = 64;

const numbers = check({}, (value, path) => {
  if (!(value instanceof Float64Array) || !value.every(Number.isFinite)) {
    refuse('{0} must be a Float64Array of finite numbers.', path);
  }
});

function trackCheck(bodies: number) {
  const members = {
    name: text(1000),
    body: integer(0, bodies - 1),
    coordinate: integer(-1, 5),
    values: numbers,
    digits: integer(1, 17),
    decimals: integer(-330, 330),
    factor: range(1e-100, 1e100),
  };
  return record(members, Object.keys(members));
}

/** The engine trusts what has passed this. */
export function checkRecording(run: RecordedRun): void {
  if (!Array.isArray(run?.tracks)) refuse('{0} must be what readRun gave.', 'run');
  list(text(1000), 1, MAX_RECORDED_BODIES)(run.names, 'run.names');
  const checkTrack = trackCheck(run.names.length);
  list(checkTrack, 1, 1000)(run.tracks, 'run.tracks');
  const moments = run.tracks[0].values.length;
  let isSound = run.tracks.every(({ values }) => values.length === moments);
  for (const key of ['times', 'steps', 'masses'] as const) {
    const track = run[key];
    if (track === null) continue;
    checkTrack(track, `run.${key}`);
    const { values } = track;
    const runsForward = () =>
      values.every((value, i) => i === 0 || value >= values[i - 1]) &&
      (moments < 2 || values[moments - 1] > values[0]);
    isSound &&=
      key === 'masses'
        ? values.length === run.names.length
        : values.length === moments && runsForward();
  }
  if (!isSound || run.steps?.values.some((step) => !Number.isSafeInteger(step))) {
    refuse('{0} must be what readRun gave.', 'run');
  }
}
