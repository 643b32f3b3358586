import type { Message } from './types';

/**
 * `bad-input`: a scene, file or argument cannot be used. `stopped`: a run rests at its last good
 * state. `too-large`: past a limit, or out of memory. `unsupported`: the module cannot load here.
 */
export type FailureKind = 'bad-input' | 'stopped' | 'too-large' | 'unsupported';

export function fill(text: string, values: readonly (string | number)[]): string {
  return text.replace(/\{(\d)\}/g, (slot, index: string) => String(values[Number(index)] ?? slot));
}

/** An error whose sentence is kept apart from its values, so that the page can translate it. */
export class LabError extends Error implements Message {
  override readonly name = 'LabError';
  readonly values: string[];

  constructor(
    readonly kind: FailureKind,
    readonly text: string,
    ...values: (string | number)[]
  ) {
    super(fill(text, values));
    this.values = values.map(String);
  }
}

/** A file did not arrive, so that asking again may succeed. */
export class DownloadError extends LabError {}

/** For code that loads on demand. A browser's own words for its failure mean nothing to a reader. */
export function downloaded<Code>(code: Promise<Code>): Promise<Code> {
  return code.catch((cause: unknown) => {
    const error = new DownloadError(
      'unsupported',
      'Part of Orbit Lab could not be downloaded. Check your connection, and try again or reload the page.',
    );
    throw Object.assign(error, { cause });
  });
}
