import { Lines } from './lines';
import type { Report } from './report';
import { COMMENT } from './rows';
import type { Task } from './task';

const FIRST_LINES = 40;
/** `x=1.5`, `"t": 0.1` or `pos: (1, 0)`. */
const FIELD =
  /(?<![\p{L}\d_.'])"?(\p{L}[\p{L}\d_.']{0,40})"? {0,8}[=:] {0,30}(?:\w{0,12}[([<]([^()[\]<>]{1,400})[)\]>]|"?([^\s,;|"}]{1,400}))/gu;
/** A name that stands before the first label. */
const LEADING_NAME = /^\W*(\p{L}[\p{L}\d _-]{0,40}?)[\s:,]*$/u;
const BRACKETS = /[()[\]]/g;

interface Fields {
  labels: string[];
  cells: string[];
}

function fieldsOf(line: string): Fields {
  const fields: Fields = { labels: [], cells: [] };
  // In "Earth: x=1" the colon ends a name.
  const text = line.replace(/:(?= +\p{L}[\p{L}\d_.']{0,40} ?[=:])/u, ' ');
  for (const { index, 1: label, 2: vector, 3: single } of text.matchAll(FIELD)) {
    const name = fields.labels.length === 0 && LEADING_NAME.exec(text.slice(0, index))?.[1];
    const counted = name && /^(\p{L}+) (\d+)$/u.exec(name);
    if (name) fields.labels.push(counted ? counted[1] : 'name');
    if (name) fields.cells.push(counted ? counted[2] : name);
    const parts = vector?.trim().split(/[\s,;]+/) ?? [single];
    fields.labels.push(
      ...parts.map((_, axis) => (parts.length > 1 ? `${label}_${'xyz'[axis] ?? axis}` : label)),
    );
    fields.cells.push(...parts);
  }
  return fields;
}

function* rewritten(text: string, report: Report, rewrite: (line: string) => string): Task<string> {
  const lines = new Lines(text, report);
  const out: string[] = [];
  for (let line = lines.next(); line !== undefined; line = lines.next()) {
    if (lines.pauseIsDue()) yield;
    out.push(COMMENT.test(line) ? line : rewrite(line));
  }
  return out.join('\n');
}

/**
 * Makes a plain table of lines such as `t=0.1 pos=(1, 0)` or `0.1 [1. 0.]`, as programs print them.
 * Every line keeps its number, and any other text is left as it is.
 */
export function* withoutLabels(
  text: string,
  report: Report,
): Task<{ text: string; labels?: string[] }> {
  const head = new Lines(text, report);
  const first: string[] = [];
  for (
    let line = head.next();
    line !== undefined && first.length < FIRST_LINES;
    line = head.next()
  ) {
    if (/\d/.test(line) && !COMMENT.test(line)) first.push(line);
  }
  const isUsual = (test: (line: string) => boolean) => 2 * first.filter(test).length > first.length;
  const { labels } = fieldsOf(first[first.length >> 1] ?? '');
  const hasThem = (fields: Fields) => fields.labels.join() === labels.join();
  if (labels.length >= 2 && isUsual((line) => hasThem(fieldsOf(line)))) {
    const rewrite = (line: string) => {
      const fields = fieldsOf(line);
      // One that begins like the others is a damaged row, and is to be refused as one.
      return fields.labels[0] === labels[0]
        ? fields.cells.join(',')
        : `"${line.replaceAll('"', '""')}"`;
    };
    return { text: yield* rewritten(text, report, rewrite), labels };
  }
  if (!isUsual((line) => /[([]\s*[-+]?[\d.]+(?:e[-+]?\d+)?[\s,]+[-+\d.]/i.test(line)))
    return { text };
  const bare = (line: string) =>
    line
      .replace(BRACKETS, ' ')
      .replace(/[\s,;"]+/g, ' ')
      .trim();
  return {
    text: yield* rewritten(text, report, (line) =>
      /\d[\s,]+[-+\d.([]/.test(line) ? bare(line) : line,
    ),
  };
}
