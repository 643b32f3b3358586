import type { Body, Settings } from './scene';

// Generated from the engine's records, whose C++ declarations say what each member means.
export type * from '../../generated/records';

/** Here an orbit's `around` is a body's id. */
export type Edit =
  | { kind: 'add'; body: Body }
  | { kind: 'change'; id: number; body: Partial<Body> }
  | { kind: 'remove'; id: number }
  | { kind: 'settings'; settings: Settings };
