import type { Registry } from './discord/feature.js';
import { describeError, redact, SetupError } from './support/errors.js';
import { HOUR } from './support/time.js';
import { HELP_AND_VERSION, parseArguments, version } from './terminal/command.js';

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
    run: () => start(),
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
    name: 'export',
    positionals: ['USER_ID'],
    summary: 'Print all that is kept about a person as JSON, even while the bot runs.',
    run: async (userId) =>
      wrongId('USER_ID', userId, 'Copy User ID') ??
      (await import('./program/maintenance.js')).exportCommand(await loadRegistry(), userId),
  },
  {
    name: 'forget',
    positionals: ['USER_ID'],
    summary: "Erase a person's data, even while the bot runs.",
    run: async (userId) =>
      wrongId('USER_ID', userId, 'Copy User ID') ??
      (await import('./program/maintenance.js')).forgetCommand(await loadRegistry(), userId),
  },
  {
    name: 'forget-server',
    positionals: ['SERVER_ID'],
    summary: "Stop a server's games and erase its data, even while the bot runs.",
    run: async (guildId) =>
      wrongId('SERVER_ID', guildId, 'Copy Server ID') ??
      (await import('./program/maintenance.js')).forgetServerCommand(await loadRegistry(), guildId),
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

const REPLACE_FLAG = '--replace-command';

const USAGE = [
  'Usage: tictactoe-bot [COMMAND]',
  '',
  ...COMMANDS.map(({ name, positionals, summary }) => `  ${[name, ...positionals].join(' ').padEnd(23)}  ${summary}`),
  '',
  `  start ${REPLACE_FLAG}  Take over a command of the same name that another program registered.`,
  `  start ${WAIT_FLAG}    After a fault in the set-up, wait to be stopped instead of exiting.`,
  '  --help, --version',
].join('\n');

const WRONG_USAGE = 2;
/** This is EX_CONFIG, which tells a supervisor that starting again will not help. */
const BAD_SETUP = 78;

async function main([name = 'start', ...args]: string[]): Promise<number> {
  const command = COMMANDS.find((entry) => entry.name === name);
  if (command?.hasOptions) return command.run(...args);
  if (name === 'start' && args.every((flag) => flag === WAIT_FLAG || flag === REPLACE_FLAG)) {
    const running = start(args.includes(REPLACE_FLAG));
    return args.includes(WAIT_FLAG) ? running.catch(waitOnFault) : running;
  }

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

async function start(replacesCommand = false): Promise<never> {
  // This one comes first, because it sets flags that must be in place when undici has loaded.
  const { startCommand } = await import('./program/start.js');

  // The gateway library may hold timers that nothing can cancel, so the end is not left to an empty event loop.
  return process.exit(await startCommand(await loadRegistry(), replacesCommand));
}

async function loadRegistry(): Promise<Registry> {
  return (await import('../commands/index.js')).registry;
}

/** Gives the exit code if the id cannot be one of Discord's. */
function wrongId(name: string, id: string, menuEntry: string): number | undefined {
  if (/^\d{17,20}$/.test(id)) return undefined;
  return usageError(`${name} has 17 to 20 digits. In Discord, turn on Developer Mode and choose ${menuEntry}.`);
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
