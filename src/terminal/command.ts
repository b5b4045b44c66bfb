import { parseArgs } from 'node:util';
import { Languages } from '../language/languages.js';
import type { TextKey, Translator } from '../language/translator.js';
import { isSystemError, type Terminal, writeLines } from './streams.js';
import { version } from './version.js';

export const EXIT = { done: 0, unreadable: 1, misuse: 2 } as const;

export interface Option {
  readonly help: TextKey;
  /** What the help calls the option's value, or a list of all its values. A switch has neither. */
  readonly takes?: string | readonly string[];
  readonly short?: string;
}

export interface Invocation {
  readonly t: Translator;
  readonly terminal: Terminal;
  readonly values: Readonly<Record<string, string | boolean | undefined>>;
  readonly file: string | undefined;
}

/** What is wrong with the arguments, in the reader's language. */
export interface Misuse {
  readonly misuse: string;
}

export interface Command {
  readonly name: 'play' | 'judge';
  readonly takesFile: boolean;
  readonly options: Readonly<Record<string, Option>>;
  run(invocation: Invocation): Promise<number | Misuse>;
}

type Options = ReadonlyMap<string, Option>;

const COMMON_OPTIONS: Command['options'] = {
  language: { help: 'play.cli.language', takes: 'CODE' },
  help: { help: 'play.cli.help', short: 'h' },
  version: { help: 'play.cli.version', short: 'v' },
};

/** Runs a command and gives its exit code. Arguments, language, help and a closed pipe are handled here. */
export async function runCommand(command: Command, args: string[], terminal: Terminal): Promise<number> {
  // A failed write is reported to its callback. Without a listener it would also end the process.
  for (const stream of [terminal.stdout, terminal.stderr]) stream.on('error', () => {});
  try {
    return await dispatch(command, args, terminal);
  } catch (error) {
    if (!isSystemError(error)) throw error;
    // A reader such as `head` has seen all that it wants.
    if (error.code === 'EPIPE') return EXIT.done;
    terminal.stderr.write(`${error.message}\n`);
    return EXIT.misuse;
  }
}

async function dispatch(command: Command, args: string[], terminal: Terminal): Promise<number> {
  const options: Options = new Map(Object.entries({ ...command.options, ...COMMON_OPTIONS }));
  const { values, positionals, tokens } = parse(args, options);
  const { LC_ALL, LC_MESSAGES, LANG } = terminal.env;
  const t = new Languages().translator(
    typeof values.language === 'string' ? values.language : LC_ALL || LC_MESSAGES || LANG,
  );

  if (values.help || values.version) {
    await writeLines(terminal.stdout, values.help ? helpOf(t, command, options) : [version()]);
    return EXIT.done;
  }

  const surplus = positionals[command.takesFile ? 1 : 0];
  const misuse =
    tokens.map((token) => token.kind === 'option' && faultIn(t, token, options.get(token.name))).find(Boolean) ||
    (surplus !== undefined && t('play.cli.surplus', { argument: surplus }));
  const result = misuse ? { misuse } : await command.run({ t, terminal, values, file: positionals[0] });
  if (typeof result === 'number') return result;
  await writeLines(terminal.stderr, [result.misuse, t('play.cli.seeHelp')]);
  return EXIT.misuse;
}

/** Not strict, because Node's own complaints are in English only. `faultIn` makes the same checks. */
function parse(args: string[], options: Options): ReturnType<typeof parseArgs<{ strict: false; tokens: true }>> {
  const types = [...options].map(([name, { takes, short }]) => [
    name,
    { type: takes ? 'string' : 'boolean', ...(short && { short }) },
  ]);
  return parseArgs({ args, options: Object.fromEntries(types), strict: false, tokens: true });
}

function faultIn(t: Translator, given: { rawName: string; value?: string }, known?: Option): string | undefined {
  const { rawName: option, value } = given;
  if (!known) return t('play.cli.unknownOption', { option });
  if (!known.takes) return value === undefined ? undefined : t('play.cli.takesNoValue', { option });
  if (value === undefined || /^--\w/.test(value)) return t('play.cli.needsValue', { option });
  if (typeof known.takes === 'string' || known.takes.includes(value)) return undefined;
  return t('play.cli.badChoice', { option, value, choices: known.takes.join(', ') });
}

function helpOf(t: Translator, { name }: Command, options: Options): string[] {
  const entries = [...options].flatMap(([long, { help, takes = [], short }]) => [
    `  ${short ? `-${short}, ` : ''}--${long} ${[takes].flat().join('|')}`.trimEnd(),
    `      ${t(help)}`,
  ]);
  return [t(`${name}.help.usage`), '', t(`${name}.help.about`), '', ...entries, '', t(`${name}.help.notes`)];
}
