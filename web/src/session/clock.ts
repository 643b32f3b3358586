import type { Edit } from '../engine/types';

/** The time at one tick, and the Δt from there on. */
export interface Clock {
  tick: number;
  time: number;
  dt: number;
}

export function timeAt(clock: Clock, tick: number): number {
  return clock.time + (tick - clock.tick) * clock.dt;
}

/** The same clock, unless the edit changes Δt. */
export function clockAfter(clock: Clock, { tick, edit }: { tick: number; edit: Edit }): Clock {
  const dt = (edit.kind === 'settings' ? edit.settings.dt : undefined) ?? clock.dt;
  return dt === clock.dt ? clock : { tick, time: timeAt(clock, tick), dt };
}

/**
 * The tick nearest to a time, from `first` on, on a timeline whose clocks follow one another.
 * Where Δt has changed sign a time comes twice, and the visit nearer to `present` is taken.
 */
export function tickNearest(time: number, clocks: Clock[], first: number, present: number): number {
  const visits = clocks.map((clock, i) => {
    const wanted = clock.tick + Math.round((time - clock.time) / clock.dt);
    const tick = Math.min(Math.max(wanted, clock.tick, first), clocks[i + 1]?.tick ?? Infinity);
    return { tick, miss: Math.abs(timeAt(clock, tick) - time), away: Math.abs(tick - present) };
  });
  return visits.sort((a, b) => a.miss - b.miss || a.away - b.away)[0].tick;
}
