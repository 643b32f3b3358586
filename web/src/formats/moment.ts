import type { Run } from '../engine/run';

/** The bodies at one moment, with x y z for each where an array holds vectors. */
export interface Moment {
  method: string;
  time: number;
  energy: number;
  ids: ArrayLike<number>;
  /** By id. */
  names: Readonly<Record<number, string>>;
  masses: ArrayLike<number>;
  positions: ArrayLike<number>;
  velocities: ArrayLike<number>;
  radii: ArrayLike<number>;
  /** 0xRRGGBB, or anything larger for none. */
  colors: ArrayLike<number>;
}

export function momentOf(run: Run): Moment {
  return {
    method: run.method,
    names: run.names(),
    time: run.time,
    energy: run.diagnostics().energy,
    ids: run.ids(),
    masses: run.masses(),
    positions: run.positions(),
    velocities: run.velocities(),
    radii: run.radii(),
    colors: run.colors(),
  };
}
