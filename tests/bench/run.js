// npm run bench [-- NAME...] [--rebound] [--scipy] [--plot].
// A missed target is reported; only an error fails the run.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { writeGenerated } from '../../web/build/generated.ts';
import { fromRoot } from '../../web/build/paths.ts';
import { Bench } from './harness.js';

const SUFFIX = '.bench.js';
/** Each is a flag, and a list of packages in .toolchain/. */
const PEERS = { rebound: 'REBOUND', scipy: 'SciPy and heyoka' };

function install(peer) {
  const prefix = execFileSync('bash', [fromRoot('.toolchain/conda.sh'), `${peer}.txt`], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  return `${prefix.trim()}/bin/python`;
}

const { values, positionals } = parseArgs({
  options: { rebound: { type: 'boolean' }, scipy: { type: 'boolean' }, plot: { type: 'boolean' } },
  allowPositionals: true,
});
const known = readdirSync(fromRoot('tests/bench'))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length))
  .sort();
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}.`);
  process.exit(2);
}

// npm keeps a flag that is not behind "--" for itself, and hands it on in the environment.
const asked = Object.keys(PEERS).filter(
  (peer) => values[peer] || process.env[`npm_config_${peer}`],
);
const pythons = Object.fromEntries(asked.map((peer) => [peer, install(peer)]));
writeGenerated();
console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const name of positionals.length ? positionals : known) {
  console.log(`\n## ${name}\n`);
  const bench = new Bench({ ...pythons, plot: values.plot });
  try {
    await (await import(`./${name}${SUFFIX}`)).default(bench);
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  }
  if (bench.rows.length > 0) console.log(bench.table());
}
for (const [peer, name] of Object.entries(PEERS)) {
  if (!pythons[peer]) console.log(`\nAdd --${peer} for the rows that compare with ${name}.`);
}
