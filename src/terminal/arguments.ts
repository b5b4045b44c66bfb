import { parseArgs } from 'node:util';
import type { TextKey, Values } from '../language/translator.js';

export interface Option {
  readonly help: TextKey;
  /** This is the name of the option's value in the help, or a list of all its values. A flag has neither. */
  readonly takes?: string | readonly string[];
  readonly short?: string;
}

export interface Syntax {
  readonly options: Readonly<Record<string, Option>>;
  readonly maxPositionals: number;
  /** Picks out words that start with a dash but are no options, such as the board `--X-O----`. */
  readonly isPositional?: (word: string) => boolean;
}

/** The error is a text key with its values, because the language is itself one of the arguments. */
export interface ArgumentError {
  readonly key: TextKey;
  readonly values: Values;
}

export interface Arguments {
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
