import type { Client } from 'discord.js';
import { z } from 'zod';
import { parseEmoji } from '../discord/screens/emoji.js';
import { FIRST_MOVERS } from '../games/lifecycle.js';
import { checkLocales } from '../language/own-texts.js';
import { PLACEHOLDER, type TextKey, type Texts } from '../language/translator.js';
import { LEVELS } from '../opponents/levels.js';
import { VARIANTS } from '../rules/variants.js';
import type { Logger } from '../support/log.js';
import type { TextName, TicTacToeOptions } from './types.js';

const MAX_DATA_LENGTH = 2000;

/** The texts that a host may reword: which of ours each replaces, and what it can refer to. */
const REWORDABLE: Record<TextName, { keys: TextKey[]; placeholders: string[] }> = {
  invitation: { keys: ['invitation.named', 'invitation.open'], placeholders: ['challenger', 'opponent'] },
  turn: { keys: ['board.turn'], placeholders: ['player', 'mark'] },
  win: { keys: ['board.win'], placeholders: ['winner', 'loser'] },
  draw: { keys: ['board.draw'], placeholders: [] },
  timeout: { keys: ['board.timeout'], placeholders: ['winner', 'loser'] },
};

const TEXT_NAMES = Object.keys(REWORDABLE) as TextName[];

function text(name: TextName) {
  const { placeholders } = REWORDABLE[name];
  const isKnown = ([, placeholder = '']: RegExpMatchArray): boolean => placeholders.includes(placeholder);
  const allowed = placeholders.map((placeholder) => `{${placeholder}}`).join(' and ') || 'none';
  return z
    .string()
    .trim()
    .min(1)
    .max(300)
    .refine(
      (template) => [...template.matchAll(PLACEHOLDER)].every(isKnown),
      `Unknown placeholder: it takes ${allowed}`,
    )
    .optional();
}

const hook = <Name extends keyof TicTacToeOptions>(_name: Name) =>
  z
    .custom<NonNullable<TicTacToeOptions[Name]>>((value) => typeof value === 'function', 'Expected a function')
    .optional();

const hasMethods = (value: unknown, ...names: string[]): boolean =>
  names.every((name) => typeof Object(value)[name] === 'function');

export const isClient = (value: unknown): value is Client => hasMethods(value, 'on', 'isReady', 'login');

const emoji = z
  .string()
  .transform(parseEmoji)
  .pipe(z.string('Expected one emoji, such as ❌ or <:name:id>'))
  .optional();

const seconds = z.int().min(1).max(3600).optional();

const locales = z.record(z.string(), z.unknown()).transform((languages, context) => {
  const checked = checkLocales(Object.entries(languages).map(([code, texts]) => ({ source: code, code, texts })));
  for (const problem of checked.problems) context.addIssue(problem);
  return checked.locales;
});

const OPTIONS = z.strictObject({
  database: z.string().min(1).optional(),
  client: z.custom<Client>(isClient, 'Expected a discord.js Client').optional(),
  command: z
    .string()
    .regex(/^[-_\p{Ll}\p{Lm}\p{Lo}\p{N}]{1,26}$/u, 'Expected 1 to 26 lower-case letters, digits, - or _')
    .optional(),
  turnSeconds: seconds,
  challengeSeconds: seconds,
  emoji: z
    .strictObject({ X: emoji, O: emoji })
    .refine(({ X, O }) => !X || X !== O, 'X and O must differ')
    .optional(),
  texts: z.strictObject(Object.fromEntries(TEXT_NAMES.map((name) => [name, text(name)]))).optional(),
  locales: locales.optional(),
  logger: z
    .custom<Logger>(
      (value) => hasMethods(value, 'debug', 'info', 'warn', 'error'),
      'Expected debug, info, warn and error methods',
    )
    .optional(),
  beforeSeat: hook('beforeSeat'),
  invitationLine: hook('invitationLine'),
  finalLine: hook('finalLine'),
});

const leftOut = <Schema extends z.ZodType>(schema: Schema) => schema.nullish().transform((value) => value ?? undefined);

function isSmall(data: unknown): boolean {
  try {
    return JSON.stringify(data).length <= MAX_DATA_LENGTH;
  } catch {
    return false;
  }
}

const START_OPTIONS = z.strictObject({
  opponent: leftOut(
    z
      .object({ id: z.string().regex(/^\d{17,20}$/, 'Expected a user id'), bot: z.boolean().nullish() })
      .transform(({ id, bot }) => ({ id, isBot: bot === true })),
  ),
  open: leftOut(z.boolean()),
  variant: leftOut(z.enum(VARIANTS)),
  difficulty: leftOut(z.enum(LEVELS)),
  first: leftOut(z.enum(FIRST_MOVERS)),
  rated: leftOut(z.boolean()),
  data: leftOut(z.unknown().refine(isSmall, `Expected at most ${MAX_DATA_LENGTH} characters of JSON`).pipe(z.json())),
});

const ATTACH_OPTIONS = z.strictObject({ register: z.boolean().default(true) });

/** Wrong options are a bug in the host, so they throw. */
function check<Schema extends z.ZodType>(schema: Schema, where: string, given: unknown): z.output<Schema> {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new TypeError(`Wrong options for ${where}:\n${z.prettifyError(parsed.error)}`);
}

export const checkOptions = (given: unknown): TicTacToeOptions => check(OPTIONS, 'createTicTacToe', given);

export const checkAttachOptions = (given: unknown) => check(ATTACH_OPTIONS, 'attach', given);

export const checkStartOptions = (given: unknown) => check(START_OPTIONS, 'start', given);

export const rewordingOf = (texts: TicTacToeOptions['texts'] = {}): Texts =>
  Object.fromEntries(
    TEXT_NAMES.flatMap((name) => (texts[name] ? REWORDABLE[name].keys.map((key) => [key, texts[name]]) : [])),
  );
