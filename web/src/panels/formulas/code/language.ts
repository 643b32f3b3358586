/** The Δt that advice has found, and the steps of it that make a frame. */
export interface Pace {
  dt: number;
  frames?: { steps: number; perSecond: number };
}

/** What goes into a language's frame of state, functions and accumulator. */
export interface Parts {
  /** Comments that come first, each begun with `//`. */
  notes: string[];
  pace?: Pace;
  /** The arrays of the state besides x and v: the masses, and what is kept between steps. */
  arrays: string[];
  /** Whether the state holds the time, and whether the force takes it. */
  hasClock: boolean;
  timed: boolean;
  /** Whether the body calls a function such as sqrt. */
  usesMath: boolean;
  /** The statements of one substep. */
  body: string[];
  substeps: number;
}

export interface Language {
  name: string;
  /** What ends a statement, and what begins a comment. */
  end: string;
  comment: string;
  member(name: string): string;
  constant(value: number): string;
  call(name: string): string;
  declare(type: 'number' | 'array', name: string, isSetAgain: boolean): string;
  /** A new array as long as x. */
  blank: string;
  /** Repeats these for each coordinate i. */
  each(lines: string[]): string[];
  /** Does these if a kept array has no value yet. */
  unlessKept(member: string, lines: string[]): string[];
  /** The statement that takes that value away. */
  forget(member: string): string;
  program(parts: Parts): string;
}

export function indented(lines: string[], by: string): string[] {
  return lines.map((line) => line && by + line);
}

/** With a point, since 1 / 2 is 0 in several languages. */
export function decimal(value: number): string {
  return /^-?\d+$/.test(String(value)) ? `${value}.0` : String(value);
}

/** Joins the lines that are there, and writes their comments in a language's way. */
export function joined(
  comment: string,
  ...parts: (string | false | undefined | string[])[]
): string {
  const lines = parts.flat().filter((line): line is string => typeof line === 'string');
  return `${lines.join('\n').replace(/^(\s*)\/\//gm, `$1${comment}`)}\n`;
}

export const ABOUT_ADVANCE: string[] = [
  '// The accumulator. Call it once a frame, with the seconds since',
  '// the last. It takes whole steps of dt, keeps what is left over,',
  '// and returns the positions to draw, between the last two steps.',
];
export const ABOUT_LIMIT = '// A long frame slows the clock, or the next would be longer still.';
