// Checks the options of `createTicTacToe` and `commandsFor`.
import type { Client } from 'discord.js';
import { z } from 'zod';
import { parseColor } from '../discord/screens/color.js';
import { parseEmoji } from '../discord/screens/emoji.js';
import { requireSupported } from '../discord/transports/host-client.js';
import { type ChosenSettings, MAX_GAMES_PER_CHANNEL, MAX_SLOW_TURN_SECONDS, STYLES } from '../games/settings.js';
import { Languages, type Wording } from '../language/languages.js';
import { checkLocales } from '../language/own-texts.js';
import { PLACEHOLDER, type TextKey, type Texts } from '../language/translator.js';
import { LEVELS } from '../opponents/levels.js';
import { VARIANTS } from '../rules/variants.js';
import type { Logger } from '../support/log.js';
import { check } from './arguments.js';
import type { TextName, TicTacToeOptions } from './types.js';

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

/** The name is taken only for its type, which picks the hook's signature. */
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

const seconds = z.int().min(1).max(3600);

const locales = z.record(z.string(), z.unknown()).transform((languages, context) => {
  const checked = checkLocales(Object.entries(languages).map(([code, texts]) => ({ source: code, code, texts })));
  for (const problem of checked.problems) context.addIssue(problem);
  return checked.locales;
});

const command = z
  .string()
  .regex(/^[-_\p{Ll}\p{Lm}\p{Lo}\p{N}]{1,26}$/u, 'Expected 1 to 26 lower-case letters, digits, - or _')
  .optional();

const color = z
  .union([z.number(), z.string().transform((typed) => parseColor(typed) ?? -1)])
  .refine(
    (value) => Number.isInteger(value) && value >= 0 && value <= 0xffffff,
    "Expected a colour, such as '#ff8800'",
  );

/** The host's defaults, for servers that have not chosen. Each has the name of its setting. */
const DEFAULTS = z
  .object({
    language: z.string(),
    color,
    difficulty: z.enum(LEVELS),
    variant: z.enum(VARIANTS),
    style: z.enum(STYLES),
    gamesPerChannel: z.int().min(1).max(MAX_GAMES_PER_CHANNEL),
    turnSeconds: seconds,
    challengeSeconds: seconds,
    slowTurnSeconds: z.int().min(1).max(MAX_SLOW_TURN_SECONDS),
    pings: z.boolean(),
  })
  .partial();

const OPTIONS = z.strictObject({
  ...DEFAULTS.shape,
  database: z.string().min(1).optional(),
  client: z.custom<Client>(isClient, 'Expected a discord.js Client').optional(),
  command,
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

const COMMAND_OPTIONS = z.strictObject({ command, locales: locales.optional() });

export function checkOptions(given: unknown) {
  const options = check(OPTIONS, 'createTicTacToe', given);
  if (options.client) requireSupported(options.client);
  return options.language === undefined ? options : { ...options, language: languageOf(options.language, options) };
}

export type CheckedOptions = ReturnType<typeof checkOptions>;

function languageOf(typed: string, wording: Pick<Wording, 'locales'>): string {
  const languages = new Languages({ locales: wording.locales });
  const known = z.enum(languages.codes, `Expected one of ${languages.codes.join(', ')}, or a language in \`locales\``);
  return check(z.object({ language: known }), 'createTicTacToe', { language: languages.find(typed) }).language;
}

export function defaultsOf(options: CheckedOptions): ChosenSettings {
  const given = { ...DEFAULTS.parse(options), xEmoji: options.emoji?.X, oEmoji: options.emoji?.O };
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
}

export const checkCommandOptions = (given: unknown) => check(COMMAND_OPTIONS, 'commandsFor', given);

export const rewordingOf = (texts: TicTacToeOptions['texts'] = {}): Texts =>
  Object.fromEntries(
    TEXT_NAMES.flatMap((name) => (texts[name] ? REWORDABLE[name].keys.map((key) => [key, texts[name]]) : [])),
  );
