import { LabError } from '../engine/error';
import type { Context } from '../ui/context';
import { parseNumber } from '../ui/format';
import { refusalFor } from '../ui/refusal';
import { listIn } from './attributes';
import { accessControl, type ControlValue } from './control-values';

/** `eccentricity=0.7 methods=euler,verlet` as each id and its text. Commas or semicolons may part them too. */
function pairsOf(text: string): Map<string, string | undefined> {
  const bare = (part: string): string => part.replace(/^[\s,;]+|[\s,;]+$/g, '');
  const [stray, ...parts] = text.split(/([^\s=,;]+)\s*=/).map(bare);
  const pairs = parts.flatMap((id, i): [string, string][] =>
    i % 2 === 0 ? [[id, parts[i + 1]]] : [],
  );
  return new Map<string, string | undefined>(stray ? [[stray, undefined], ...pairs] : pairs);
}

/** As the kind of value that the control has now. */
function readValue(id: string, text: string, present: ControlValue): unknown {
  const typed = (word: string): unknown => {
    if (word === 'true' || word === 'false' || word === 'null') return JSON.parse(word);
    return /\s/.test(word) || Number.isNaN(parseNumber(word)) ? word : parseNumber(word);
  };
  if (id === 'layout' && (text === 'tiles' || text === 'overlay')) return text === 'tiles';
  const listed = (Array.isArray(present) || id === 'rotate') && !/^(true|false|null)$/.test(text);
  return listed ? listIn(text).map(typed) : typed(text);
}

/** Sets, in order, the controls whose text differs from `before`. A bad one does not hold up the rest. */
export async function applyValues(context: Context, text: string, before = ''): Promise<void> {
  const known = pairsOf(before);
  const refusals: unknown[] = [];
  for (const [id, given] of pairsOf(text)) {
    if (given !== undefined && known.get(id) === given) continue;
    let path = 'values';
    try {
      if (given === undefined)
        throw new LabError('bad-input', 'values: “{0}” must be written as id=value.', id);
      const control = accessControl(context, id, 'values');
      path = `values: ${id}`;
      await control.set(readValue(id, given, control.get()));
      await context.figure.settled();
    } catch (error) {
      refusals.push(refusalFor(path, error));
    }
  }
  if (refusals.length > 0) throw refusals[0];
}
