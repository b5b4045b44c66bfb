import { describeError, SetupError } from './support/errors.js';
import { redact } from './support/log.js';
import { version } from './terminal/version.js';

const USAGE = `Usage: tictactoe-bot [COMMAND]

  start                  Run the bot. This is the default. Its settings come from the environment or .env.
  play                   Play in this terminal (see play --help).
  judge [FILE]           Say who has won a board (see judge --help).
  backup FILE            Copy the SQLite database safely, even while the bot runs.
  copy-database FROM TO  Copy everything from a SQLite file into an empty PostgreSQL database.

  --help, --version`;

const WRONG_USAGE = 2;
/** EX_CONFIG. It tells a supervisor that starting again will not help. */
const BAD_SETUP = 78;

/** Each command loads only what it needs. */
async function main([command = 'start', ...args]: string[]): Promise<number> {
  if (command === 'play') return (await import('./terminal/play.js')).playCommand(args);
  if (command === 'judge') return (await import('./terminal/judge.js')).judgeCommand(args);

  const has = (...flags: string[]): boolean => [command, ...args].some((word) => flags.includes(word));
  if (has('--help', '-h') || command === 'help') return print(USAGE);
  if (has('--version', '-v')) return print(version());

  const [first, second, ...rest] = args;
  const hasFlag = args.some((word) => word.startsWith('-'));
  if (command === 'start' && first === undefined) {
    const [{ startCommand }, { registry }] = await Promise.all([
      import('./program/start.js'),
      import('../commands/index.js'),
    ]);
    // The gateway library may hold timers that nothing can cancel, so the end is not left to an empty event loop.
    return process.exit(await startCommand(registry));
  }
  if (command === 'backup' && first && second === undefined && !hasFlag) {
    return (await import('./program/maintenance.js')).backupCommand(first);
  }
  if (command === 'copy-database' && first && second && rest.length === 0 && !hasFlag) {
    return (await import('./program/maintenance.js')).copyCommand(first, second);
  }
  console.error(USAGE);
  return WRONG_USAGE;
}

function print(text: string): number {
  console.log(text);
  return 0;
}

/** Node.js would print an error's properties too, and those of discord.js hold tokens. */
function fail(error: unknown): never {
  console.error(redact(describeError(error)));
  process.exit(error instanceof SetupError ? BAD_SETUP : 1);
}

process.on('uncaughtException', fail);
main(process.argv.slice(2)).then((code) => {
  process.exitCode = code;
}, fail);
