// A button's id holds all that its handler needs, so that any process can serve a click on a message of any age:
//
//   ttt1:<subject>:<number>:<action>[.<argument>]
//
// `defineButton` gives these slots the names that they have for one action. Posted buttons live for ever, so an action
// may be added, but never renamed, removed or given other slots.

import type { APIMessage, APIMessageComponent } from 'discord-api-types/v10';

/** The parts of an id, as text. */
export interface Slots {
  readonly subject: string;
  readonly number: string;
  readonly action: string;
  readonly argument: string | undefined;
}

/** How one value is kept in a slot. */
export interface Field<Value> {
  readonly slot: Exclude<keyof Slots, 'action'>;
  /** Gives `undefined` for a text that `write` would never make. */
  read(text: string): Value | undefined;
  write(value: Value): string;
}

/** The buttons of one action. A screen draws them with `id`, and `onClick` gives them their handler. */
export interface ButtonKind<Values> {
  readonly action: string;
  id(values: Values): string;
  /** Gives `undefined` for a damaged id. */
  read(slots: Slots): Values | undefined;
}

/** Fills the subject's slot of a button that is about no game or person. */
export const NOBODY = '0';

const FORMAT = /^ttt1:(0|[1-9]\d{0,19}):(0|[1-9]\d{0,5}):([a-z]+)(?:\.([\w-]+))?$/;

/** The id of a game or of a person. */
export const SUBJECT: Field<string> = { slot: 'subject', read: (text) => text, write: (id) => id };

/** A number below a million, such as a ply or a page. */
export const NUMBER: Field<number> = { slot: 'number', read: Number, write: String };

/** Any value that can be written in letters, digits, `_` and `-`. */
export const argument = <Value>(read: Field<Value>['read'], write: Field<Value>['write'] = String): Field<Value> => ({
  slot: 'argument',
  read,
  write,
});

export const wordFrom = <Word extends string>(words: readonly Word[]): Field<Word> =>
  argument((text) => words.find((word) => word === text));

export const indexBelow = (count: number): Field<number> =>
  argument((text) => (/^(0|[1-9]\d*)$/.test(text) && Number(text) < count ? Number(text) : undefined));

export function defineButton<Values extends object>(
  action: string,
  fields: { readonly [Name in keyof Values]: Field<Values[Name]> },
): ButtonKind<Values> {
  const named = Object.entries(fields) as [keyof Values, Field<unknown>][];
  const takesArgument = named.some(([, { slot }]) => slot === 'argument');
  return {
    action,
    id(values) {
      const slots = { subject: NOBODY, number: '0', argument: '' };
      for (const [name, field] of named) slots[field.slot] = field.write(values[name]);
      return `ttt1:${slots.subject}:${slots.number}:${action}${takesArgument ? `.${slots.argument}` : ''}`;
    },
    read(slots) {
      if (takesArgument !== (slots.argument !== undefined)) return undefined;
      const entries = named.map(([name, field]) => [name, field.read(slots[field.slot] ?? '')]);
      return entries.some(([, value]) => value === undefined) ? undefined : Object.fromEntries(entries);
    },
  };
}

/** True of damaged ids too, and of those that a later version posted. */
export const isOurButton = (customId: string): boolean => /^ttt\d+:/.test(customId);

export function slotsOf(customId: string): Slots | undefined {
  const [, subject, number, action, argument] = FORMAT.exec(customId) ?? [];
  return subject && number && action ? { subject, number, action, argument } : undefined;
}

/** Our buttons in a message, however deeply nested. */
export function buttonsIn(components: readonly APIMessageComponent[] = []): Slots[] {
  return components.flatMap((component) => {
    if ('components' in component) return buttonsIn(component.components);
    return ('custom_id' in component && slotsOf(component.custom_id)) || [];
  });
}

/** Whether a message belongs to this game, or to whatever else its buttons name. */
export const hasButtonFor = (subject: string, { components }: APIMessage): boolean =>
  buttonsIn(components).some((slots) => slots.subject === subject);
