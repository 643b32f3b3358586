#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { version } from '../../package.json';
import { checkCommand } from './check';
import { tell } from './messages';
import { runCommand } from './run';
import { Output, PipeClosed } from './run-output';
import { LAST_PORT, serve } from './serve';

const DEFAULT_PORT = '8173';

const HELP = `Orbit Lab ${version}: a gravity simulator and integrator laboratory

Usage:
  orbitlab [--port PORT]       Serve the page on this computer
  orbitlab run PRESET|FILE...  Run a scene and print the result; see "orbitlab run --help"
  orbitlab check FILE          Diagnose the table that a program printed; see "orbitlab check --help"

Options:
  -p, --port PORT  The first port to try (default ${DEFAULT_PORT}; 0 for any free port)
  -h, --help       Show this text
  -v, --version    Show the version`;

function readPort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= LAST_PORT) return Number(text);
  throw new Error(`--port must be a whole number from 0 to ${LAST_PORT}, not "${text}".`);
}

/** Prints the command's errors, and gives its exit code. */
async function perform(command: typeof runCommand, args: string[]): Promise<number> {
  process.stderr.on('error', () => {});
  try {
    return await command(args, new Output(process.stdout));
  } catch (error) {
    if (error instanceof PipeClosed) return 0;
    tell((error as Error).message);
    return 1;
  }
}

async function main(args: string[]): Promise<void> {
  if (args[0] === 'run' || args[0] === 'check') {
    process.exitCode = await perform(args[0] === 'run' ? runCommand : checkCommand, args.slice(1));
    return;
  }
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      port: { type: 'string', short: 'p', default: DEFAULT_PORT },
      help: { type: 'boolean', short: 'h' },
      version: { type: 'boolean', short: 'v' },
    },
  });
  if (values.help) return console.log(HELP);
  if (values.version) return console.log(version);
  if (positionals.length > 0) {
    throw new Error(`There is no command "${positionals[0]}". See "orbitlab --help".`);
  }
  // The build puts this script in dist/, beside the page.
  const address = await serve(fileURLToPath(new URL('.', import.meta.url)), readPort(values.port));
  console.log(`Orbit Lab is at ${address} (Ctrl+C stops it)`);
}

main(process.argv.slice(2)).catch((error: Error) => {
  // parseArgs follows its cause with advice about "--", which does not apply here.
  console.error(`orbitlab: ${error.message.split(/\n| To specify/)[0]}`);
  process.exitCode = 1;
});
