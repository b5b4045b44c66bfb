import { ApplicationCommandOptionType } from 'discord-api-types/v10';
import type { Languages } from '../../language/languages.js';
import type { TextKey, Translator } from '../../language/translator.js';
import type { OptionValue, Person } from '../interactions/interaction.js';

export interface OptionChoice {
  readonly value: string;
  readonly name: (t: Translator) => string;
}

/** A command's option: how it is declared to Discord, and how its value is checked on the way back. */
export interface CommandOption<Value, Required extends boolean = boolean> {
  readonly description: TextKey;
  readonly required: Required;
  readonly type: ApplicationCommandOptionType;
  readonly range?: { readonly min: number; readonly max: number };
  readonly maxLength?: number;
  readonly choices?: (languages: Languages) => readonly OptionChoice[];
  /** `undefined` if the value is not one that the option takes. */
  readonly read: (value: OptionValue, languages: Languages) => Value | undefined;
}

export type CommandOptions = Readonly<Record<string, CommandOption<unknown>>>;

export type ValuesOf<Declared extends CommandOptions> = {
  readonly [Name in keyof Declared]: Declared[Name] extends CommandOption<infer Value, infer Required>
    ? Value | (Required extends true ? never : undefined)
    : never;
};

export const required = <Value>(option: CommandOption<Value>): CommandOption<Value, true> => ({
  ...option,
  required: true,
});

export const user = (description: TextKey): CommandOption<Person, false> => ({
  description,
  required: false,
  type: ApplicationCommandOptionType.User,
  read: (value) => (typeof value === 'object' ? value : undefined),
});

export const boolean = (description: TextKey): CommandOption<boolean, false> => ({
  description,
  required: false,
  type: ApplicationCommandOptionType.Boolean,
  read: (value) => (typeof value === 'boolean' ? value : undefined),
});

export const integer = (description: TextKey, range?: { min: number; max: number }): CommandOption<number, false> => ({
  description,
  required: false,
  type: ApplicationCommandOptionType.Integer,
  range,
  read: (value) => {
    if (typeof value !== 'number' || !Number.isInteger(value)) return undefined;
    return !range || (value >= range.min && value <= range.max) ? value : undefined;
  },
});

export const string = (description: TextKey, maxLength: number): CommandOption<string, false> => ({
  description,
  required: false,
  type: ApplicationCommandOptionType.String,
  maxLength,
  read: (value) => (typeof value === 'string' ? value : undefined),
});

export const choice = <Value extends string>(
  description: TextKey,
  values: readonly Value[],
  nameOf: (t: Translator, value: Value) => string,
): CommandOption<Value, false> => ({
  description,
  required: false,
  type: ApplicationCommandOptionType.String,
  choices: () => values.map((value) => ({ value, name: (t) => nameOf(t, value) })),
  read: (value) => values.find((known) => known === value),
});

/** Each language is offered under its own name for itself. */
export const language = (description: TextKey): CommandOption<string, false> => ({
  description,
  required: false,
  type: ApplicationCommandOptionType.String,
  choices: (languages) =>
    languages.codes.map((value) => ({ value, name: () => languages.translator(value)('language') })),
  read: (value, languages) => languages.codes.find((code) => code === value),
});

/** The values of a command's options, or the name of the first that is wrong. */
export function readOptions<Declared extends CommandOptions>(
  declared: Declared,
  given: Readonly<Record<string, OptionValue | undefined>>,
  languages: Languages,
): ValuesOf<Declared> | string {
  const values: Record<string, unknown> = {};
  for (const [name, option] of Object.entries(declared)) {
    const value = given[name];
    values[name] = value === undefined ? undefined : option.read(value, languages);
    if (values[name] === undefined && (option.required || value !== undefined)) return name;
  }
  return values as ValuesOf<Declared>;
}
