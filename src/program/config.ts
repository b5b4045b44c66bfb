import { isIP } from 'node:net';
import { DefaultRestOptions } from '@discordjs/rest';
import { z } from 'zod';
import { DEFAULT_SETTINGS, MAX_GAMES_PER_CHANNEL, MAX_SLOW_TURN_SECONDS } from '../games/settings.js';
import { DEFAULT_DATABASE } from '../store/open.js';
import { SetupError } from '../support/errors.js';
import { redact } from '../support/log.js';
import { type Environment, readEnvironment } from './env-file.js';

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;
const MAX_SHARDS = 100_000;

const tidy = z.string().transform((text) => text.normalize('NFKC').toLowerCase());

const whole = (min: number, max: number) =>
  tidy.pipe(z.string().regex(/^\d+$/).transform(Number).pipe(z.number().min(min).max(max)));

const seconds = (fallback: number) =>
  whole(1, 3600).default(fallback).describe('a whole number of seconds from 1 to 3600');

const PORT = 'a port number from 1 to 65535';

const host = (fallback: string) =>
  z
    .string()
    .refine((name) => isIP(name) !== 0 || /^[\w.-]+$/.test(name))
    .default(fallback)
    .describe(`a host name or an IP address with no port, such as ${fallback}`);

const shardIds = tidy
  .transform((text) =>
    text
      .replace(/^\[|\]$/g, '')
      .replace(/\s*-\s*/g, '-')
      .split(/[\s,;]+/)
      .filter(Boolean),
  )
  .pipe(
    z
      .array(
        z
          .string()
          .regex(/^\d{1,5}(-\d{1,5})?$/)
          .transform(idsInRange)
          .pipe(z.array(z.number()).min(1)),
      )
      .min(1),
  )
  .transform((ranges) => [...new Set(ranges.flat())]);

function idsInRange(range: string): number[] {
  const [first = 0, last = first] = range.split('-').map(Number);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** Each setting's description says what it takes, and is the fix in the message about a bad value. */
const SCHEMA = z.object({
  DISCORD_TOKEN: z.string().optional(),
  DATABASE_URL: z.string().default(DEFAULT_DATABASE),
  KEEP_GAMES_DAYS: whole(1, 36_500).optional().describe('a whole number of days from 1 to 36500, or unset for ever'),
  TURN_SECONDS: seconds(DEFAULT_SETTINGS.turnSeconds),
  CHALLENGE_SECONDS: seconds(DEFAULT_SETTINGS.challengeSeconds),
  SLOW_TURN_SECONDS: whole(1, MAX_SLOW_TURN_SECONDS)
    .default(DEFAULT_SETTINGS.slowTurnSeconds)
    .describe(`a whole number of seconds from 1 to ${MAX_SLOW_TURN_SECONDS}, which is 14 days`),
  GAMES_PER_CHANNEL: whole(1, MAX_GAMES_PER_CHANNEL)
    .default(DEFAULT_SETTINGS.gamesPerChannel)
    .describe(`a whole number from 1 to ${MAX_GAMES_PER_CHANNEL}`),
  PINGS: tidy.pipe(z.stringbool()).default(DEFAULT_SETTINGS.pings).describe('true or false'),
  TRANSPORT: tidy
    .pipe(z.enum(['gateway', 'http']))
    .default('gateway')
    .describe('gateway or http'),
  HOST: host('0.0.0.0'),
  PORT: whole(1, 65_535).default(3000).describe(PORT),
  METRICS_HOST: host('127.0.0.1'),
  METRICS_PORT: whole(1, 65_535).optional().describe(PORT),
  SHARD_COUNT: whole(1, MAX_SHARDS).optional().describe(`a whole number from 1 to ${MAX_SHARDS}`),
  SHARD_IDS: shardIds.optional().describe('shard numbers or ranges, such as 0,1 or 4-7'),
  DISCORD_API_URL: z
    .url({ protocol: /^https?$/ })
    .transform((url) => url.replace(/(\/v\d+)?\/*$/, ''))
    .default(DefaultRestOptions.api)
    .describe(`an http or https URL, such as ${DefaultRestOptions.api}`),
  LOG_LEVEL: tidy
    .pipe(z.enum(LOG_LEVELS))
    .default('info')
    .describe(`one of ${LOG_LEVELS.join(', ')}`),
});

export type Config = z.output<typeof SCHEMA>;

type Key = keyof Config;

/** The settings from the environment and the folder's `.env`. */
export function loadConfig(folder: string, env: Environment): Config {
  const given = readEnvironment(folder, env, Object.keys(SCHEMA.shape));
  const parsed = SCHEMA.safeParse(given);
  if (!parsed.success) {
    const keys = new Set(parsed.error.issues.map(({ path }) => path[0] as Key));
    const complaint = (key: Key): string =>
      `${key} is ${JSON.stringify(redact(given[key] ?? '').slice(0, 60))}, but must be ${SCHEMA.shape[key].description}.`;
    throw new SetupError([...keys].map(complaint).join('\n'));
  }
  const { SHARD_COUNT = 0, SHARD_IDS } = parsed.data;
  if (SHARD_IDS?.some((id) => id >= SHARD_COUNT)) {
    throw new SetupError('SHARD_IDS needs SHARD_COUNT, the number of shards over all processes. Each id is below it.');
  }
  return parsed.data;
}
