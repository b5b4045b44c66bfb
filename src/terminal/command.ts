// `play` and `judge` are for players, so their help and errors are translated. This file holds what they share.
import { Languages } from '../language/languages.js';
import type { Translator } from '../language/translator.js';
import { type Arguments, HELP_AND_VERSION, parseArguments, type Syntax } from './arguments.js';
import { isSystemError, type Terminal, writeLines } from './streams.js';
import { version } from './version.js';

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
