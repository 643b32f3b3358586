import { deflateSync, Inflate, strFromU8, strToU8 } from 'fflate';
import { LabError } from '../engine/error';
import type { Scene } from '../engine/scene';
import { readJsonObject } from '../import/json';
import { Report } from '../import/report';
import { atOnce } from '../import/task';
import { checksum } from './checksum';

// A fragment is scene=VERSION.LENGTH.CHECKSUM.DATA. The data is deflated JSON in letters and digits
// alone, since chat programs take _ and * for emphasis and drop punctuation from a link's end.

const VERSION = 1;
/** In characters. Browsers take more, but little that carries a link does. */
const MAX_LINK_LENGTH = 32_000;
const MAX_UNPACKED_BYTES = 8_000_000;
// Deflate packs about 1,000 to 1 at best, so one slice cannot pass the limit by more than 4 MB.
const INFLATE_SLICE = 4096;
const ESCAPES: Record<string, string> = { Z: 'Za', '+': 'Zb', '/': 'Zc', '=': '' };
const UNESCAPES: Record<string, string> = { Za: 'Z', Zb: '+', Zc: '/' };
const START = /(?:^|[#&]|%23)scene(?:=|%3D)/i;

/** The scene is sound, and can be offered as a file instead. */
export class LinkTooLongError extends LabError {
  constructor() {
    super('too-large', 'This scene is too big for a link. Save it as a file instead.');
  }
}

const damaged = () =>
  new LabError('bad-input', 'This link is damaged. Ask for it again, or for the scene as a file.');
const overLimit = () =>
  new LabError('too-large', 'A link can unpack to at most {0} MB.', MAX_UNPACKED_BYTES / 1e6);

function unpack(data: string): string {
  const inflated: Uint8Array[] = [];
  let size = 0;
  const inflater = new Inflate((chunk) => {
    size += chunk.length;
    if (size > MAX_UNPACKED_BYTES) throw overLimit();
    inflated.push(chunk);
  });
  try {
    const bytes = strToU8(atob(data.replace(/Z[abc]/g, (pair) => UNESCAPES[pair])), true);
    for (let at = 0; at < bytes.length; at += INFLATE_SLICE) {
      inflater.push(bytes.subarray(at, at + INFLATE_SLICE), at + INFLATE_SLICE >= bytes.length);
    }
  } catch (error) {
    throw error instanceof LabError ? error : damaged();
  }
  const decoder = new TextDecoder();
  return inflated.map((chunk) => decoder.decode(chunk, { stream: true })).join('');
}

export function fragmentOf(packed: Uint8Array): string {
  const data = btoa(strFromU8(packed, true)).replace(/[Z+/=]/g, (character) => ESCAPES[character]);
  return `scene=${VERSION}.${data.length}.${checksum(data)}.${data}`;
}

/** The fragment, without its `#`, that holds the scene and its view. */
export function encodeLink(scene: Scene): string {
  // The count spares a large scene the work of being written out just to be refused.
  if ((scene.bodies?.length ?? 0) > MAX_UNPACKED_BYTES / 40) throw new LinkTooLongError();
  const json = strToU8(JSON.stringify(scene));
  if (json.length > MAX_UNPACKED_BYTES) throw new LinkTooLongError();
  const packed = deflateSync(json, { level: 9 });
  if (packed.length > MAX_LINK_LENGTH) throw new LinkTooLongError();
  const fragment = fragmentOf(packed);
  if (fragment.length > MAX_LINK_LENGTH) throw new LinkTooLongError();
  return fragment;
}

/** Whether a fragment or a whole address is meant to hold a scene, as `#guide` is not. */
export function holdsScene(link: string): boolean {
  return START.test(link);
}

/**
 * The scene in a fragment or a whole address. Line breaks, quoting, percent-encoding and anything
 * after the end do no harm. As with any scene, the engine checks its keys when it is run.
 */
export function decodeLink(link: string): Scene {
  if (link.length > 2 * MAX_UNPACKED_BYTES) throw overLimit();
  const start = START.exec(link);
  if (!start) throw new LabError('bad-input', 'This link holds no scene.');
  const [version, length, sum, ...rest] = link
    .slice(start.index + start[0].length)
    .replace(/%2E/gi, '.')
    .replace(/%(?:25)?[\da-f]{2}|&(?:gt|amp);|[^a-z\d.]/gi, '')
    .split('.', 4);
  if (/^\d{1,4}$/.test(version) && Number(version) > VERSION) {
    throw new LabError(
      'bad-input',
      'This link is of format {0}, which needs a newer Orbit Lab.',
      version,
    );
  }
  const data = (rest[0] ?? '').slice(0, Number(length));
  if (rest.length === 0 || data.length < Number(length)) {
    throw new LabError(
      'bad-input',
      'This link was cut short. Copy the whole of it, or ask for the scene as a file.',
    );
  }
  if (version !== String(VERSION) || sum !== checksum(data)) throw damaged();
  return atOnce(readJsonObject(unpack(data), Report.start())) as unknown as Scene;
}

/** Whether a link to this address would open only on the computer that made it. */
export function isLocalAddress(address: string): boolean {
  const { protocol, hostname } = new URL(address);
  return (
    protocol === 'file:' ||
    /(?:^|\.)localhost\.?$|^127(?:\.\d+){3}$|^0\.0\.0\.0$|^\[::1?\]$/.test(hostname)
  );
}
