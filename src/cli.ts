import { describeError, SetupError } from './support/errors.js';
import { redact } from './support/log.js';
import { HOUR } from './support/time.js';
import { HELP_AND_VERSION, parseArguments } from './terminal/arguments.js';
import { version } from './terminal/version.js';

interface Entry {
  readonly name: string;
  /** These are the names of the positional arguments. `run` is called only if each has a value. */
  readonly positionals: readonly string[];
  readonly summary: string;
  /** A command with options of its own gets its arguments unchecked, and passes them to `parseArguments` itself. */
  readonly hasOptions?: boolean;
  /** Imports the command's code only when it runs, so that no command loads another's. Resolves to the exit code. */
  run(...args: string[]): Promise<number>;
}

const COMMANDS: readonly Entry[] = [
  {
    name: 'start',
    positionals: [],
    summary: 'Run the bot. This is the default. Its settings come from the environment or .env.',
    run: start,
  },
  {
    name: 'play',
    positionals: [],
    summary: 'Play in this terminal (see play --help).',
    hasOptions: true,
    run: async (...args) => (await import('./terminal/play.js')).playCommand(args),
  },
  {
    name: 'judge',
    positionals: ['[FILE|BOARD]'],
    summary: 'Say who has won a board (see judge --help).',
    hasOptions: true,
    run: async (...args) => (await import('./terminal/judge.js')).judgeCommand(args),
  },
  {
    name: 'backup',
    positionals: ['FILE'],
    summary: 'Copy the SQLite database safely, even while the bot runs.',
    run: async (file) => (await import('./program/maintenance.js')).backupCommand(file),
  },
  {
    name: 'forget',
    positionals: ['USER_ID'],
    summary: "Erase a person's data, even while the bot runs.",
    run: async (userId) =>
      /^\d{17,20}$/.test(userId)
        ? (await import('./program/maintenance.js')).forgetCommand(userId)
        : usageError('USER_ID has 17 to 20 digits. In Discord, turn on Developer Mode and choose Copy User ID.'),
  },
  {
    name: 'copy-database',
    positionals: ['FROM', 'TO'],
    summary: 'Copy everything from a SQLite file into an empty PostgreSQL database.',
    run: async (from, to) => (await import('./program/maintenance.js')).copyCommand(from, to),
  },
];

/** Docker cannot be told to leave a container down after one exit code, and would retry a wrong token for ever. */
const WAIT_FLAG = '--wait-on-fault';

const USAGE = [
  'Usage: tictactoe-bot [COMMAND]',
  '',
  ...COMMANDS.map(({ name, positionals, summary }) => `  ${[name, ...positionals].join(' ').padEnd(21)}  ${summary}`),
  '',
  `  start ${WAIT_FLAG}  After a fault in the set-up, wait to be stopped instead of exiting.`,
  '  --help, --version',
].join('\n');

const WRONG_USAGE = 2;
/** This is EX_CONFIG, which tells a supervisor that starting again will not help. */
const BAD_SETUP = 78;

async function main([name = 'start', ...args]: string[]): Promise<number> {
  const command = COMMANDS.find((entry) => entry.name === name);
  if (command?.hasOptions) return command.run(...args);
  if (name === 'start' && args.join(' ') === WAIT_FLAG) return start().catch(waitOnFault);

  const { values, positionals, error } = parseArguments(command ? args : [name, ...args], {
    options: HELP_AND_VERSION,
    maxPositionals: command?.positionals.length ?? 0,
  });
  if (values.help || name === 'help') return print(USAGE);
  if (values.version) return print(version());
  if (!command) return usageError(`There is no command ${JSON.stringify(redact(name))}.`);

  // These commands cannot use standard input or output, so a lone dash is no value for them.
  const given = positionals.filter((word) => word !== '' && word !== '-');
  if (error || given.length < command.positionals.length) return usageError(describeArguments(command));
  return command.run(...given);
}

async function start(): Promise<never> {
  // This one comes first, because it sets flags that must be in place when undici has loaded.
  const { startCommand } = await import('./program/start.js');
  const { registry } = await import('../commands/index.js');
  // The gateway library may hold timers that nothing can cancel, so the end is not left to an empty event loop.
  return process.exit(await startCommand(registry));
}

function waitOnFault(error: unknown): Promise<never> {
  if (!(error instanceof SetupError)) throw error;
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(BAD_SETUP));
  console.error(`${redact(error.message)}\nThe bot is not running. Correct this, and start it again.`);
  // A signal's listener does not keep the process alive, but a timer does.
  return new Promise(() => setInterval(() => undefined, HOUR));
}

/** The message never quotes the wrong argument, which could be a database URL with its password. */
function describeArguments({ name, positionals }: Entry): string {
  if (positionals.length === 0) return `${name} takes no arguments: put its settings in the environment or .env.`;
  return `${name} takes ${positionals.length === 1 ? 'one ' : ''}${positionals.join(' and ')}, and no options.`;
}

function usageError(cause: string): number {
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
