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

  const [first, second] = args;
  const isGiven = (count: number): boolean => args.length === count && !args.some((word) => word.startsWith('-'));
  switch (command) {
    case 'start':
      return isGiven(0) ? start() : misuse('start takes no arguments: put its settings in the environment or .env.');
    case 'backup':
      if (!first || !isGiven(1)) return misuse('backup takes one FILE, and no options.');
      return (await import('./program/maintenance.js')).backupCommand(first);
    case 'copy-database':
      if (!first || !second || !isGiven(2)) return misuse('copy-database takes FROM and TO, and no options.');
      return (await import('./program/maintenance.js')).copyCommand(first, second);
    default:
      return misuse(`There is no command ${JSON.stringify(redact(command))}.`);
  }
}

async function start(): Promise<never> {
  const [{ startCommand }, { registry }] = await Promise.all([
    import('./program/start.js'),
    import('../commands/index.js'),
  ]);
  // The gateway library may hold timers that nothing can cancel, so the end is not left to an empty event loop.
  return process.exit(await startCommand(registry));
}

function misuse(cause: string): number {
  console.error(`${USAGE}\n\n${cause}`);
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
