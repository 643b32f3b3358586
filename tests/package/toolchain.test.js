import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { fromRoot } from '../../web/build/paths.ts';
import { findProgram } from '../browser/support/find.js';

const SHELL_TOOLS =
  'bash cat chmod cksum cut dirname env flock git grep mkdir perl rm sed sleep sort touch';
const PINNED = fs.readFileSync(fromRoot('.toolchain/packages.txt'), 'utf8').trim().split('\n');
const EMSCRIPTEN = PINNED.find((pin) => pin.startsWith('emscripten=')).split('=')[1];

/** A home with an empty cache, and a PATH on which there is no compiler and no package manager. */
let home;
let env;

beforeEach(() => {
  home = fs.mkdtempSync(join(tmpdir(), 'orbit lab '));
  env = { HOME: home, PATH: join(home, 'bin'), GIT_ALLOW_PROTOCOL: 'file' };
  fs.mkdirSync(env.PATH);
  for (const name of SHELL_TOOLS.split(' ')) {
    const path = spawnSync('bash', ['-c', `command -v ${name}`], {
      encoding: 'utf8',
    }).stdout.trim();
    if (path) fs.symlinkSync(path, join(env.PATH, name));
  }
});
afterEach(() => fs.rmSync(home, { recursive: true }));

/** Writes a stand-in for a program, which records its calls. */
function fake(file, script) {
  const path = join(home, file);
  fs.mkdirSync(dirname(path), { recursive: true });
  const record = `echo "${basename(file)} $*" >> "$HOME/calls"`;
  fs.writeFileSync(path, `#!/bin/sh\n${record}\n${script}\n`, { mode: 0o755 });
}

const calls = () => fs.readFileSync(join(home, 'calls'), 'utf8').trim().split('\n');
const TOOL = fromRoot('.toolchain/tool.sh');
const tool = (name) => spawnSync('bash', [TOOL, name], { env, encoding: 'utf8' });
const prefix = () =>
  spawnSync('bash', [fromRoot('.toolchain/prefix.sh')], { env, encoding: 'utf8' }).stdout.trim();
const MAKE_PREFIX = 'while [ "$1" != --prefix ]; do shift; done; mkdir -p "$2"';

describe('finding Emscripten', () => {
  test.each([EMSCRIPTEN, '4.0.10', '5.0.0'])('uses version %s on PATH as it is', (version) => {
    fake('bin/emcc', `echo "emcc (Emscripten gcc/clang-like replacement) ${version} (abc123)"`);
    fake('bin/micromamba', MAKE_PREFIX);
    expect(tool('emcc').stdout.trim()).toBe(join(home, 'bin/emcc'));
    expect(calls()).toEqual(['emcc --version']);
  });

  test('passes over an old one on PATH', () => {
    fake('bin/emcc', 'echo "emcc (Emscripten gcc/clang-like replacement) 3.1.6 ()"');
    fake('bin/micromamba', MAKE_PREFIX);
    expect(tool('emcc').stdout).toContain(prefix());
  });

  test.each(['micromamba', 'mamba', 'conda'])('installs the pins once with %s', (manager) => {
    fake(`bin/${manager}`, MAKE_PREFIX);
    expect(tool('emcc').stdout).toContain(prefix());
    expect(tool('cmake').stdout).toContain(prefix());
    expect(calls()).toHaveLength(1);
    expect(calls()[0]).toContain(`--channel conda-forge ${PINNED.join(' ')}`);
  });

  test('clears what a killed install left, and installs again', () => {
    fake('bin/micromamba', `${MAKE_PREFIX}; touch "$2/half"; kill -KILL $PPID`);
    expect(tool('emcc').status).not.toBe(0);
    expect(fs.readdirSync(prefix())).toEqual(['half']);
    fake('bin/micromamba', MAKE_PREFIX);
    expect(tool('emcc').status).toBe(0);
    expect(fs.readdirSync(prefix())).toEqual(['.complete']);
  });

  test('installs once for two builds that start together', async () => {
    fake('bin/micromamba', `${MAKE_PREFIX}; sleep 0.5`);
    const builds = [1, 2].map(() => once(spawn('bash', [TOOL, 'emcc'], { env }), 'close'));
    expect((await Promise.all(builds)).map(([code]) => code)).toEqual([0, 0]);
    expect(calls()).toHaveLength(1);
  });

  test('falls back on emsdk at the same version, and retries after a failed download', () => {
    const mirror = join(home, 'emsdk.git');
    fake('emsdk.git/emsdk', '[ -e "$HOME/online" ]');
    fs.writeFileSync(
      join(home, '.gitconfig'),
      `[url "file://${home}/"]\ninsteadOf = https://github.com/emscripten-core/
[user]\nname = Test\nemail = test@example.invalid\n`,
    );
    for (const args of ['init', 'add .', 'commit -m mirror', `tag ${EMSCRIPTEN}`]) {
      expect(spawnSync('git', args.split(' '), { cwd: mirror, env }).status).toBe(0);
    }
    expect(tool('emcc').status).not.toBe(0);
    fs.writeFileSync(join(home, 'online'), '');
    const emcc = join(home, `.cache/orbitlab/emsdk-${EMSCRIPTEN}/upstream/emscripten/emcc`);
    expect([tool('emcc').stdout.trim(), tool('emcc').stdout.trim()]).toEqual([emcc, emcc]);
    expect(calls()).toEqual(
      ['install', 'install', 'activate'].map((verb) => `emsdk ${verb} ${EMSCRIPTEN}`),
    );
  });
});

test('a tool that is missing and cannot be installed is named', () => {
  const { status, stderr } = tool('cmake');
  expect(status).toBe(1);
  expect(stderr).toContain('needs cmake 3.24 or later');
});

describe('installing npm packages', () => {
  const lock = (version) => JSON.stringify({ packages: { '': {}, 'node_modules/a': { version } } });
  function installs() {
    fake('bin/npm', '');
    fs.cpSync(fromRoot('.toolchain/packages.js'), join(home, '.toolchain/packages.mjs'));
    fs.writeFileSync(join(home, 'package-lock.json'), lock('2.0.0'));
    expect(
      spawnSync(process.execPath, [join(home, '.toolchain/packages.mjs')], { env }).status,
    ).toBe(0);
    return fs.existsSync(join(home, 'calls')) && calls()[0].startsWith('npm ci --ignore-scripts');
  }

  test.each([
    ['were left half installed', undefined, true],
    ['are older than the lock file', '1.0.0', true],
    ['match the lock file', '2.0.0', false],
  ])('when they %s', (_, version, expected) => {
    fs.mkdirSync(join(home, 'node_modules'));
    if (version) fs.writeFileSync(join(home, 'node_modules/.package-lock.json'), lock(version));
    expect(installs()).toBe(expected);
  });

  test('never happens over a link to another checkout', () => {
    fs.symlinkSync(join(home, 'bin'), join(home, 'node_modules'));
    expect(installs()).toBe(false);
  });
});

// On macOS a browser is found in /Applications whatever PATH says.
describe.runIf(process.platform === 'linux')('finding a browser', () => {
  beforeEach(() => {
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    vi.stubEnv('ORBITLAB_CHROMIUM', '');
    return () => vi.unstubAllEnvs();
  });

  test('prefers the setting to PATH, and refuses a wrong one', () => {
    fake('bin/chromium', '');
    fake('mine', '');
    vi.stubEnv('ORBITLAB_CHROMIUM', join(home, 'mine'));
    expect(findProgram('chromium')).toBe(join(home, 'mine'));
    vi.stubEnv('ORBITLAB_CHROMIUM', join(home, 'absent'));
    expect(() => findProgram('chromium')).toThrow('absent');
  });

  test('installs a missing one with its fonts', () => {
    fake('bin/sudo', 'shift; "$@"');
    fake('bin/apt-get', 'touch "$PATH/chromium"; chmod +x "$PATH/chromium"');
    expect(findProgram('chromium')).toBe(join(home, 'bin/chromium'));
    expect(calls().at(-1)).toMatch(/^apt-get .*install .*chromium .*fonts-noto-cjk/);
  });

  test('fails where it cannot install one', () => {
    expect(() => findProgram('chromium')).toThrow('set ORBITLAB_CHROMIUM');
  });
});

test('the lock file names no registry', () => {
  expect(fs.readFileSync(fromRoot('package-lock.json'), 'utf8')).not.toContain('"resolved"');
});
