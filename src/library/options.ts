// Checks all that a host gives to the library: the options of `createTicTacToe`, and the arguments of its methods.

import type { Client } from 'discord.js';
import { z } from 'zod';
import { parseColor, parseEmoji } from '../discord/screens/theme.js';
import { FIRST_MOVERS } from '../games/lifecycle.js';
import { ALL_SETTINGS, type ChosenSettings, PACES, STYLES, type Takes } from '../games/settings.js';
import { COMMAND_NAME, Languages, type Wording } from '../language/languages.js';
import { checkLocales } from '../language/own-texts.js';
import { PLACEHOLDER, type TextKey, type Texts } from '../language/translator.js';
import { LEVELS } from '../opponents/levels.js';
import { VARIANTS } from '../rules/variants.js';
import { type Logger, redacting } from '../support/errors.js';
import { requireSupported } from './client-link.js';
import type { TextName, TicTacToeOptions } from './types.js';

/** Wrong options are a bug in the host, so they throw. */
export function check<Schema extends z.ZodType>(schema: Schema, where: string, given: unknown): z.output<Schema> {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new TypeError(`Wrong options for ${where}:\n${z.prettifyError(parsed.error)}`);
}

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

const locales = z.record(z.string(), z.unknown()).transform((languages, context) => {
  const checked = checkLocales(Object.entries(languages).map(([code, texts]) => ({ source: code, code, texts })));
  for (const problem of checked.problems) context.addIssue(problem);
  return checked.locales;
});

const command = z.string().regex(COMMAND_NAME.pattern, `Expected ${COMMAND_NAME.takes}`).optional();

const color = z
  .union([z.number(), z.string().transform((typed) => parseColor(typed) ?? -1)])
  .refine(
    (value) => Number.isInteger(value) && value >= 0 && value <= 0xffffff,
    "Expected a colour, such as '#ff8800'",
  );

function schemaOf(takes: Takes): z.ZodType {
  switch (takes.kind) {
    case 'whole':
      return z.int().min(takes.min).max(takes.max);
    case 'choice':
      return z.enum(takes.values);
    case 'boolean':
      return z.boolean();
    case 'language':
      return z.string();
    case 'emoji':
      return emoji;
    case 'color':
      return color;
  }
}

/** The host's defaults, for servers that have not chosen. Each has the name of its setting. */
const DEFAULTS = z.object(
  Object.fromEntries(
    ALL_SETTINGS.filter(({ isInLibrary }) => isInLibrary).map(({ key, takes }) => [key, schemaOf(takes).optional()]),
  ),
);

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
  const chosen = { ...DEFAULTS.parse(options), xEmoji: options.emoji?.X, oEmoji: options.emoji?.O };
  const defaults: ChosenSettings = Object.fromEntries(
    Object.entries(chosen).filter(([, value]) => value !== undefined),
  );
  const language = typeof defaults.language === 'string' && { language: languageOf(defaults.language, options) };
  return { ...options, defaults: { ...defaults, ...language } };
}

export type CheckedOptions = ReturnType<typeof checkOptions>;

function languageOf(typed: string, wording: Pick<Wording, 'locales'>): string {
  const languages = new Languages({ locales: wording.locales });
  const known = z.enum(languages.codes, `Expected one of ${languages.codes.join(', ')}, or a language in \`locales\``);
  return check(z.object({ language: known }), 'createTicTacToe', { language: languages.find(typed) }).language;
}

export const checkCommandOptions = (given: unknown) => check(COMMAND_OPTIONS, 'commandsFor', given);

export const rewordingOf = (texts: TicTacToeOptions['texts'] = {}): Texts =>
  Object.fromEntries(
    TEXT_NAMES.flatMap((name) => (texts[name] ? REWORDABLE[name].keys.map((key) => [key, texts[name]]) : [])),
  );

const QUIET_CONSOLE: Logger = {
  debug: () => undefined,
  info: () => undefined,
  warn: (message) => console.warn(`tictactoe-bot: ${message}`),
  error: (message) => console.error(`tictactoe-bot: ${message}`),
};

/** Wraps the host's logger so that it sees no secrets. Its own errors are ignored, as there is nowhere to log them. */
export function loggerOf(logger: Logger = QUIET_CONSOLE): Logger {
  const write = async (level: keyof Logger, message: string): Promise<void> => logger[level](message);
  const at = (level: keyof Logger) => (message: string) => void write(level, message).catch(() => undefined);
  return redacting({ debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') });
}

const MAX_DATA_LENGTH = 2000;
const MAX_PAGE_ROWS = 100;

/** An option that may be left out, for which `null` will also do. */
const leftOut = <Schema extends z.ZodType>(schema: Schema) => schema.nullish().transform((value) => value ?? undefined);

function isSmall(data: unknown): boolean {
  try {
    return JSON.stringify(data).length <= MAX_DATA_LENGTH;
  } catch {
    return false;
  }
}

const id = (of: string) => z.string(`Expected a ${of} id`).regex(/^\d{17,20}$/, `Expected a ${of} id`);

const isBot = z.boolean().nullish();

const START_OPTIONS = z.strictObject({
  opponent: leftOut(
    z
      // A `GuildMember` has its `User` inside.
      .object({ id: id('user'), bot: isBot, user: z.object({ bot: isBot }).nullish() })
      .transform(({ id, bot, user }) => ({ id, isBot: (bot ?? user?.bot) === true })),
  ),
  open: leftOut(z.boolean()),
  variant: leftOut(z.enum(VARIANTS)),
  difficulty: leftOut(z.enum(LEVELS)),
  first: leftOut(z.enum(FIRST_MOVERS)),
  pace: leftOut(z.enum(PACES)),
  style: leftOut(z.enum(STYLES)),
  rated: leftOut(z.boolean()),
  data: leftOut(z.unknown().refine(isSmall, `Expected at most ${MAX_DATA_LENGTH} characters of JSON`).pipe(z.json())),
});

const ATTACH_OPTIONS = z.strictObject({ register: z.boolean().default(true) });

const LISTENER_OPTIONS = z.strictObject({ retry: z.boolean().default(false) });

const GAME_FILTER = z.strictObject({
  guildId: id('server').nullable().optional(),
  channelId: id('channel').optional(),
  userId: id('user').optional(),
});

export const checkListenerOptions = (given: unknown) => check(LISTENER_OPTIONS, 'on', given);

export const checkGameFilter = (given: unknown) => check(GAME_FILTER, 'games', given);

const PAGE = {
  limit: z
    .int()
    .min(1)
    .max(MAX_PAGE_ROWS)
    .nullish()
    .transform((limit) => limit ?? 10),
  offset: z
    .int()
    .min(0)
    .nullish()
    .transform((offset) => offset ?? 0),
};

const HISTORY_OPTIONS = z.strictObject({
  ...PAGE,
  before: leftOut(z.object({ id: id('game'), endedAt: z.int() })),
  publicOnly: z.boolean().nullish().transform(Boolean),
});

export function checkHistoryOptions(given: unknown) {
  const { before, ...rest } = check(HISTORY_OPTIONS, 'history', given);
  return { ...rest, from: before && ({ ...before, side: 'older' } as const) };
}

export function checkLeaderboardOptions(given: unknown, kinds: string[]) {
  const schema = z.strictObject({
    kind: z.enum(kinds).nullish(),
    variant: z.enum(VARIANTS).nullish(),
    ...PAGE,
  });
  const { kind, ...rest } = check(schema, 'leaderboard', given);
  return { kind: kind ?? 'rating', ...rest };
}

/** An id that is a number has lost its last digits, and a `User` or a mention in its place would match nothing. */
export function checkId(given: unknown, method: string, of: string): string {
  // A game's id is ours to choose, so any text is looked up.
  if (typeof given === 'string' && (of === 'game' || /^\d{1,20}$/.test(given))) return given;
  throw new TypeError(`${method} takes the id of a ${of}, as a string.`);
}

export const checkAttachOptions = (given: unknown) => check(ATTACH_OPTIONS, 'attach', given);

export const checkStartOptions = (given: unknown) => check(START_OPTIONS, 'start', given);
