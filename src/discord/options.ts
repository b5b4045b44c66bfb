// The options of commands: how each kind is declared to Discord, and how its value is checked on the way back.

import { type ChannelType, ApplicationCommandOptionType as Type } from 'discord-api-types/v10';
import type { Opponent } from '../games/find.js';
import type { Languages } from '../language/languages.js';
import type { TextKey, Translator } from '../language/translator.js';
import {
  type Channel,
  type Interaction,
  type OptionValue,
  type Person,
  TEXT_CHANNELS,
} from './interactions/interaction.js';

interface OptionChoice {
  readonly value: string;
  readonly name: (t: Translator) => string;
}

/** A command's option: how it is declared to Discord, and how its value is checked on the way back. */
export interface CommandOption<Value, Required extends boolean = boolean> {
  readonly description: TextKey;
  readonly required: Required;
  readonly type: Type;
  readonly range?: { readonly min: number; readonly max: number };
  readonly maxLength?: number;
  readonly channelTypes?: readonly ChannelType[];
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

const optional = <Value>(
  type: Type,
  description: TextKey,
  details: Omit<CommandOption<Value>, 'type' | 'description' | 'required'>,
): CommandOption<Value, false> => ({ type, description, required: false, ...details });

export const user = (description: TextKey): CommandOption<Person, false> =>
  optional(Type.User, description, {
    read: (value) => (typeof value === 'object' && 'isBot' in value ? value : undefined),
  });

export const textChannel = (description: TextKey): CommandOption<Channel, false> =>
  optional(Type.Channel, description, {
    channelTypes: TEXT_CHANNELS,
    read: (value) => (typeof value === 'object' && 'botPermissions' in value ? value : undefined),
  });

export const boolean = (description: TextKey): CommandOption<boolean, false> =>
  optional(Type.Boolean, description, { read: (value) => (typeof value === 'boolean' ? value : undefined) });

export function integer(description: TextKey, range?: { min: number; max: number }): CommandOption<number, false> {
  const fits = (value: number): boolean => !range || (value >= range.min && value <= range.max);
  const read = (value: OptionValue): number | undefined =>
    typeof value === 'number' && Number.isInteger(value) && fits(value) ? value : undefined;
  return optional(Type.Integer, description, { range, read });
}

export const string = (description: TextKey, maxLength: number): CommandOption<string, false> =>
  optional(Type.String, description, { maxLength, read: (value) => (typeof value === 'string' ? value : undefined) });

export const choice = <Value extends string>(
  description: TextKey,
  values: readonly Value[],
  nameOf: (t: Translator, value: Value) => string,
): CommandOption<Value, false> =>
  optional(Type.String, description, {
    choices: () => values.map((value) => ({ value, name: (t) => nameOf(t, value) })),
    read: (value) => values.find((known) => known === value),
  });

/** Discord takes no more choices. A language beyond them still serves those who use Discord in it. */
const MAX_CHOICES = 25;

/** Each language is offered under its own name for itself. */
export const language = (description: TextKey): CommandOption<string, false> =>
  optional(Type.String, description, {
    choices: (all) =>
      all.codes.slice(0, MAX_CHOICES).map((value) => ({ value, name: () => all.translator(value)('language.name') })),
    read: (value, all) => all.codes.find((code) => code === value),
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

/** The option that says which game is meant, for someone who has several in a channel. */
export const opponentOption = user('option.whichOpponent');

export const opponentIn = ({ applicationId }: Interaction, person: Person | undefined): Opponent | undefined =>
  person && (person.id === applicationId ? 'bot' : { userId: person.id });
