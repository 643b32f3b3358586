// For each language: one program that holds many pieces of generated code, plays the frames of
// each through its accumulator, and prints a line of numbers for each.
import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { lookFor } from '../../browser/support/find.js';

const listOf = (numbers) => Array.from(numbers, (value) => value.toExponential()).join(', ');
const lines = (cases, write) => cases.map(write).join('\n');

/** A case's force is written with sqrt and sin, and reads x[0], v[0] and t. */
const forceOf = ({ force }, prefix = '', capital = false) =>
  force.join(', ').replace(/\bs(qrt|in)\b/g, (_, rest) => `${prefix}${capital ? 'S' : 's'}${rest}`);

const javascript = (cases) => ({
  files: {
    'main.js': lines(
      cases,
      (each) => `{
${each.code}
const state = { x: [${listOf(each.x)}], v: [${listOf(each.v)}], mass: [${listOf(each.mass)}], t: 0 };
let calls = 0, drawn;
const force = (x, v, t) => (calls++, [${forceOf(each, 'Math.')}]);
for (const frame of [${listOf(each.frames)}]) drawn = advance(state, frame, ${each.dt}, force);
console.log('=', calls, ...state.x, ...state.v, ...drawn);
}`,
    ),
  },
  commands: [[process.execPath, 'main.js']],
});

const python = (cases) => ({
  files: {
    ...Object.fromEntries(cases.map(({ code }, i) => [`piece${i}.py`, code])),
    'main.py': lines(
      cases,
      (each, i) => `import math, piece${i} as piece
state = piece.State([${listOf(each.x)}], [${listOf(each.v)}]${each.weighs ? `, [${listOf(each.mass)}]` : ''})
calls = []
def force(x, v${each.timed ? ', t' : ''}):
    calls.append(1)
    return [${forceOf(each, 'math.')}]
for frame in [${listOf(each.frames)}]:
    drawn = piece.advance(state, frame, ${each.dt}, force)
print('=', len(calls), *state.x, *state.v, *drawn)`,
    ),
  },
  commands: [[lookFor('python'), 'main.py']],
});

const cpp = (cases) => ({
  files: {
    'main.cpp': `${cases[0].code.match(/^#include.*\n/gm).join('')}#include <cstdio>
${lines(
  cases,
  (each, i) => `namespace piece${i} {
${each.code}
void play() {
  State state{{${listOf(each.x)}}, {${listOf(each.v)}}${each.weighs ? `, {${listOf(each.mass)}}` : ''}};
  int calls = 0;
  auto force = [&](const Array& x, [[maybe_unused]] const Array& v${each.timed ? ', double t' : ''}) {
    ++calls;
    return Array{${forceOf(each, 'std::')}};
  };
  Array drawn;
  for (double frame : {${listOf(each.frames)}}) drawn = advance(state, frame, ${each.dt}, force);
  std::printf("= %d", calls);
  for (const Array* array : {&state.x, &state.v, &drawn}) for (double u : *array) std::printf(" %.17g", u);
  std::printf("\\n");
}
}`,
)}
int main() {${lines(cases, (_, i) => `piece${i}::play();`)}}`,
  },
  commands: [
    [lookFor('cpp'), '-std=c++17', '-Wall', '-Wextra', '-Werror', '-o', 'main', 'main.cpp'],
    ['./main'],
  ],
});

const csharp = (cases) => ({
  files: {
    'main.cs': `${lines(
      cases,
      (each, i) => `namespace Piece${i} {
${each.code}
static class Case { public static void Play() {
  var state = new State { x = new[] { ${listOf(each.x)} }, v = new[] { ${listOf(each.v)} }${each.weighs ? `, mass = new[] { ${listOf(each.mass)} }` : ''} };
  int calls = 0;
  Integrator.Force force = (x, v${each.timed ? ', t' : ''}) => { calls++; return new double[] { ${forceOf(each, 'Math.', true)} }; };
  double[] drawn = null;
  foreach (double frame in new[] { ${listOf(each.frames)} }) drawn = Integrator.Advance(state, frame, ${each.dt}, force);
  Console.Write("= " + calls);
  foreach (var array in new[] { state.x, state.v, drawn })
    foreach (double u in array) Console.Write(" " + u.ToString("G17", System.Globalization.CultureInfo.InvariantCulture));
  Console.WriteLine();
} }
}`,
    )}
static class Program { static void Main() {${lines(cases, (_, i) => `Piece${i}.Case.Play();`)}} }`,
  },
  commands: [
    [lookFor('mcs'), '-warnaserror', 'main.cs'],
    [lookFor('mono'), 'main.exe'],
  ],
});

const gdscript = (cases) => ({
  files: {
    'project.godot': '',
    ...Object.fromEntries(
      cases.flatMap((each, i) => [
        [`piece${i}.gd`, each.code],
        [
          `case${i}.gd`,
          `extends "res://piece${i}.gd"
var calls = 0
func acceleration(at, rate${each.timed ? ', time' : ''}):
\tcalls += 1
\treturn [${forceOf(each).replaceAll('x[', 'at[').replaceAll('v[', 'rate[').replace(/\bt\b/g, 'time')}]
func play():
\tx = [${listOf(each.x)}]
\tv = [${listOf(each.v)}]
${each.weighs ? `\tmass = [${listOf(each.mass)}]\n` : ''}\tvar drawn
\tfor frame in [${listOf(each.frames)}]:
\t\tdrawn = advance(frame, ${each.dt})
\tvar line = "= %d" % calls
\tfor u in x + v + drawn:
\t\tline += " %.15f" % u
\tprint(line)
`,
        ],
      ]),
    ),
    'main.gd': `extends SceneTree
func _init():
\tquit()
\tfor i in range(${cases.length}):
\t\tvar node = load("res://case%d.gd" % i).new()
\t\tnode.play()
\t\tnode.free()
`,
  },
  commands: [[lookFor('godot'), '--headless', '--no-window', '-s', 'main.gd']],
});

const PROGRAMS = { javascript, python, cpp, csharp, gdscript };

/** Each case's numbers, or undefined if the language's tools are not on this machine. */
export async function playIn(language, cases) {
  const { files, commands } = PROGRAMS[language](cases);
  if (commands.some(([program]) => !program)) return undefined;
  const cwd = await mkdtemp(join(tmpdir(), 'orbitlab-code-'));
  try {
    for (const [name, text] of Object.entries(files)) await writeFile(join(cwd, name), text);
    // Godot keeps its logs in the user's folders.
    const env = { ...process.env, XDG_DATA_HOME: cwd, XDG_CONFIG_HOME: cwd, XDG_CACHE_HOME: cwd };
    let printed;
    for (const [program, ...args] of commands) {
      printed = await promisify(execFile)(program, args, { cwd, env, timeout: 50_000 });
    }
    const rows = printed.stdout.match(/^= .*/gm) ?? [];
    if (rows.length !== cases.length) throw new Error(printed.stdout + printed.stderr);
    return rows.map((row) => row.trim().split(' ').slice(1).map(Number));
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}
