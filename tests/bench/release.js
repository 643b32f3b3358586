import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { fromRoot } from '../../web/build/paths.ts';

/** The first release, which is the rival of the rows on answers. */
const RELEASE = 'c0c2881';

/** Builds it once from this repository's history, and gives its dist/. */
export function releaseDist() {
  const root = fromRoot(`build/release-${RELEASE}`);
  if (!existsSync(`${root}/dist/cli.js`)) {
    rmSync(root, { recursive: true, force: true });
    mkdirSync(root, { recursive: true });
    const input = execFileSync('git', ['archive', RELEASE], { cwd: fromRoot(''), maxBuffer: 1e9 });
    execFileSync('tar', ['-x'], { cwd: root, input });
    execFileSync('npm', ['run', 'build'], { cwd: root, stdio: ['ignore', 2, 2] });
  }
  return `${root}/dist`;
}
