import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';
import { fromRoot } from '../../../web/build/paths.ts';

/** Calls whose arguments are shown to the user, by their last name. */
const MARKERS = /^(?:t|phrase)$/;
/** Any other text that starts and ends like a sentence is a message, translated where it is shown. */
const SENTENCE = /^(?:[A-Z{“]|[a-z]+:).* .*[.}?]$/s;
/** In C++, labels and messages start with a capital or a slot, and keys and ids do not. */
const CPP_TEXT = /^(?:[A-Z{“]|[a-zΔθ].* ).*[a-z]{2}/;
/** These look like labels, and are names for the bindings. */
const NEVER_SHOWN = /^(?:|Object|ArrayBuffer|Study|.*StudyName.*|ABCDEF.*)$/;

function textsIn(folder, ending) {
  return readdirSync(fromRoot(folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => ending.test(file))
    .sort()
    .map((file) => readFileSync(fromRoot(`${folder}/${file}`), 'utf8'));
}

function isMarked(literal) {
  let node = literal;
  while (ts.isConditionalExpression(node.parent) && node !== node.parent.condition)
    node = node.parent;
  const call = node.parent;
  if (!ts.isCallExpression(call) || call.arguments[0] !== node) return false;
  const { expression } = call;
  const name = ts.isPropertyAccessExpression(expression) ? expression.name : expression;
  return ts.isIdentifier(name) && MARKERS.test(name.text);
}

function isSchemaNote({ parent }) {
  return parent.expression?.text === 'noted' || parent.parent?.parent?.expression?.text === 'noted';
}

function inTypeScript(text) {
  const found = [];
  const visit = (node) => {
    if (
      ts.isStringLiteralLike(node) &&
      !isSchemaNote(node) &&
      (isMarked(node) || SENTENCE.test(node.text))
    )
      found.push(node.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile('source.ts', text, ts.ScriptTarget.Latest, true));
  return found;
}

function inCpp(text) {
  // Raw strings and notes are for the schema.
  const pieces = text.matchAll(
    /\/\/.*|^#.*|R"\([\s\S]*?\)"|\.note = ".*|'(?:\\.|[^'\\\n])'|((?:"(?:\\.|[^"\\\n])*"\s*)+)/gm,
  );
  return [...pieces]
    .flatMap(([, literals]) =>
      literals
        ? [
            literals
              .trim()
              .replace(/(?<!\\)"\s+"/g, '')
              .slice(1, -1)
              .replaceAll('\\"', '"'),
          ]
        : [],
    )
    .filter((literal) => CPP_TEXT.test(literal));
}

/** Every English text that the element and the page can show. */
export function englishPhrases() {
  const groups = textsIn('presets', /\.json$/).flatMap(
    (text) => JSON.parse(text).view?.gallery?.group ?? [],
  );
  const all = [
    ...['web/src', 'web/app'].flatMap((folder) => textsIn(folder, /\.ts$/)).flatMap(inTypeScript),
    // Type names are for the generated declarations.
    ...textsIn('cpp', /(?<!type_names|module|to_val|declarations.main)\.[ch]pp$/).flatMap(inCpp),
    ...groups,
  ];
  return [...new Set(all)].filter((text) => !NEVER_SHOWN.test(text));
}
