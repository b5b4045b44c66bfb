// This file reads the arguments of any command. It also runs `play` and `judge`, which are for players, and so have
// their help and errors translated.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Languages } from '../language/languages.js';
import type { TextKey, Translator, Values } from '../language/translator.js';
import { PACKAGE, packageFolder, requireInstalled } from '../support/package.js';
import { isSystemError, type Terminal, writeLines } from './streams.js';

interface Option {
  readonly help: TextKey;
  /** This is the name of the option's value in the help, or a list of all its values. A flag has neither. */
  readonly takes?: string | readonly string[];
  readonly short?: string;
}

interface Syntax {
  readonly options: Readonly<Record<string, Option>>;
  readonly maxPositionals: number;
  /** Picks out words that start with a dash but are no options, such as the board `--X-O----`. */
  readonly isPositional?: (word: string) => boolean;
}

/** The error is a text key with its values, because the language is itself one of the arguments. */
interface ArgumentError {
  readonly key: TextKey;
  readonly values: Values;
}

interface Arguments {
  readonly values: Readonly<Record<string, string | boolean | undefined>>;
  readonly positionals: readonly string[];
  readonly error: ArgumentError | undefined;
}

export const HELP_AND_VERSION: Syntax['options'] = {
  help: { help: 'cli.help', short: 'h' },
  version: { help: 'cli.version', short: 'v' },
};

/** Parses the arguments of any command. */
export function parseArguments(args: readonly string[], { options, maxPositionals, isPositional }: Syntax): Arguments {
  const known = new Map(Object.entries(options));
  const types = [...known].map(([name, { takes, short }]) => [
    name,
    { type: takes ? 'string' : 'boolean', ...(short && { short }) },
  ]);
  // Strict mode reports errors only in English, so `checkOption` makes the same checks.
  const { values, tokens } = parseArgs({
    // A leading space keeps `parseArgs` from taking a word for an option. The word itself is read from `args` below.
    args: args.map((word) => (word.startsWith('-') && isPositional?.(word) ? ` ${word}` : word)),
    options: Object.fromEntries(types),
    strict: false,
    tokens: true,
  });

  const positionals = args.filter((_, at) => tokens.some(({ kind, index }) => kind === 'positional' && index === at));
  const errors = tokens.flatMap(
    (token) => (token.kind === 'option' && checkOption(token, known.get(token.name))) || [],
  );
  const argument = positionals[maxPositionals];
  if (argument !== undefined) errors.push({ key: 'cli.surplus', values: { argument } });
  return { values, positionals, error: errors[0] };
}

function checkOption(given: { rawName: string; value?: string }, known?: Option): ArgumentError | undefined {
  const { rawName: option, value } = given;
  if (!known) return { key: 'cli.unknownOption', values: { option } };
  if (!known.takes) return value === undefined ? undefined : { key: 'cli.takesNoValue', values: { option } };
  if (value === undefined || /^--\w/.test(value)) return { key: 'cli.needsValue', values: { option } };
  if (typeof known.takes === 'string' || known.takes.includes(value)) return undefined;
  return { key: 'cli.badChoice', values: { option, value, choices: known.takes.join(', ') } };
}

/**
 * Resolves a file argument against the folder in which the command was typed.
 * `npm run` moves to the project's root and leaves that folder in `INIT_CWD`. Every program started
 * under any npm script inherits the variable, so it counts only when the script is one of ours.
 */
export function userPath(file: string, env: NodeJS.ProcessEnv = process.env, cwd: string = process.cwd()): string {
  const isOurScript = env.npm_package_name === PACKAGE && cwd === packageFolder();
  return resolve((isOurScript && env.INIT_CWD) || cwd, file);
}

export const version = (): string => requireInstalled<{ version: string }>('./package.json').version;

export const EXIT = { done: 0, unreadable: 1, usageError: 2 } as const;

export interface Invocation extends Omit<Arguments, 'error'> {
  readonly t: Translator;
  readonly terminal: Terminal;
}

/** The text says what is wrong with the arguments, in the user's language. */
export interface UsageError {
  readonly usageError: string;
}

export interface Command extends Syntax {
  readonly name: 'play' | 'judge';
  run(invocation: Invocation): Promise<number | UsageError>;
}

const COMMON_OPTIONS: Syntax['options'] = {
  language: { help: 'cli.language', takes: 'CODE' },
  ...HELP_AND_VERSION,
};

/** Runs a command and returns its exit code. Arguments, language, help and a closed pipe are handled here. */
export async function runCommand(command: Command, args: string[], terminal: Terminal): Promise<number> {
  // A failed write is reported to its callback. Without a listener it would also end the process.
  for (const stream of [terminal.stdout, terminal.stderr]) stream.on('error', () => {});
  try {
    return await dispatch({ ...command, options: { ...command.options, ...COMMON_OPTIONS } }, args, terminal);
  } catch (error) {
    if (!isSystemError(error)) throw error;
    // A program such as `head` closes the pipe when it has read enough, which is no failure.
    if (error.code === 'EPIPE') return EXIT.done;
    terminal.stderr.write(`${error.message}\n`);
    return EXIT.usageError;
  }
}

async function dispatch(command: Command, args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals, error } = parseArguments(args, command);
  const { LC_ALL, LC_MESSAGES, LANG } = terminal.env;
  const t = new Languages().translator(
    typeof values.language === 'string' ? values.language : LC_ALL || LC_MESSAGES || LANG,
  );

  if (values.help || values.version) {
    await writeLines(terminal.stdout, values.help ? helpOf(t, command) : [version()]);
    return EXIT.done;
  }

  const result = error
    ? { usageError: t(error.key, error.values) }
    : await command.run({ t, terminal, values, positionals });
  if (typeof result === 'number') return result;
  await writeLines(terminal.stderr, [result.usageError, t('cli.seeHelp')]);
  return EXIT.usageError;
}

function helpOf(t: Translator, { name, options }: Command): string[] {
  const entries = Object.entries(options).flatMap(([long, { help, takes = [], short }]) => [
    `  ${short ? `-${short}, ` : ''}--${long} ${[takes].flat().join('|')}`.trimEnd(),
    `      ${t(help)}`,
  ]);
  return [t(`cli.${name}.usage`), '', t(`cli.${name}.about`), '', ...entries, '', t(`cli.${name}.notes`)];
}
