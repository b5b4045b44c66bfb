// Checks what a host gives to an instance's methods.
import { z } from 'zod';
import { FIRST_MOVERS } from '../games/lifecycle.js';
import { PACES, STYLES } from '../games/settings.js';
import { LEVELS } from '../opponents/levels.js';
import { VARIANTS } from '../rules/variants.js';

const MAX_DATA_LENGTH = 2000;
const MAX_LEADERBOARD_ROWS = 100;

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

/** Wrong options are a bug in the host, so they throw. */
export function check<Schema extends z.ZodType>(schema: Schema, where: string, given: unknown): z.output<Schema> {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new TypeError(`Wrong options for ${where}:\n${z.prettifyError(parsed.error)}`);
}

export const checkListenerOptions = (given: unknown) => check(LISTENER_OPTIONS, 'on', given);

export const checkGameFilter = (given: unknown) => check(GAME_FILTER, 'games', given);

export function checkLeaderboardOptions(given: unknown, kinds: string[]) {
  const schema = z.strictObject({
    kind: z.enum(kinds).nullish(),
    variant: z.enum(VARIANTS).nullish(),
    limit: z.int().min(1).max(MAX_LEADERBOARD_ROWS).nullish(),
    offset: z.int().min(0).nullish(),
  });
  const { kind, variant, limit, offset } = check(schema, 'leaderboard', given);
  return { kind: kind ?? 'rating', variant, limit: limit ?? 10, offset: offset ?? 0 };
}

/** An id that is a number has lost its last digits, and a `User` or a mention in its place would match nothing. */
export function checkId(given: unknown, method: string, of: string): string {
  // A game's id is ours to choose, so any text is looked up.
  if (typeof given === 'string' && (of === 'game' || /^\d{1,20}$/.test(given))) return given;
  throw new TypeError(`${method} takes the id of a ${of}, as a string.`);
}

export const checkAttachOptions = (given: unknown) => check(ATTACH_OPTIONS, 'attach', given);

export const checkStartOptions = (given: unknown) => check(START_OPTIONS, 'start', given);
