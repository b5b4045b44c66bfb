import { isIP } from 'node:net';
import { DEFAULT_SETTINGS, MAX_GAMES_PER_CHANNEL, MAX_SLOW_TURN_SECONDS } from '../games/settings.js';
import { DEFAULT_DATABASE } from '../store/open.js';
import { SetupError } from '../support/errors.js';
import { redact } from '../support/log.js';
import { type Environment, readEnvironment } from './env-file.js';

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;
const DISCORD_API = 'https://discord.com/api';
const MAX_SHARDS = 100_000;

/** How one setting is read. A schema library would do too, but would add a tenth to the cost of every start. */
interface Setting<Value> {
  /** What the setting takes. This is the fix in the message about a bad value. */
  readonly takes: string;
  /** Gives `undefined` for a bad value. */
  readonly parse: (text: string) => Value | undefined;
}

/** Capitals and full-width digits mean the same as the plain ones. */
const tidy = (text: string): string => text.normalize('NFKC').toLowerCase();

const anyText: Setting<string> = { takes: 'a text', parse: (text) => text };

const whole = (max: number, takes = `a whole number from 1 to ${max}`): Setting<number> => ({
  takes,
  parse(text) {
    const number = /^\d+$/.test(tidy(text)) ? Number(tidy(text)) : 0;
    return number >= 1 && number <= max ? number : undefined;
  },
});

const seconds = (max: number): Setting<number> => whole(max, `a whole number of seconds from 1 to ${max}`);

const port = whole(65_535, 'a port number from 1 to 65535');

const oneOf = <Word extends string>(words: readonly Word[], takes: string): Setting<Word> => ({
  takes,
  parse: (text) => words.find((word) => word === tidy(text)),
});

const trueOrFalse: Setting<boolean> = {
  takes: 'true or false',
  parse(text) {
    if (/^(true|1|yes|y|on|enabled)$/.test(tidy(text))) return true;
    return /^(false|0|no|n|off|disabled)$/.test(tidy(text)) ? false : undefined;
  },
};

const host: Setting<string> = {
  takes: 'a host name or an IP address with no port, such as 127.0.0.1',
  parse: (name) => (isIP(name) !== 0 || /^[\w.-]+$/.test(name) ? name : undefined),
};

const shardIds: Setting<number[]> = {
  takes: 'shard numbers or ranges, such as 0,1 or 4-7',
  parse(text) {
    const ranges = tidy(text)
      .replace(/^\[|\]$/g, '')
      .replace(/\s*-\s*/g, '-')
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map(idsInRange);
    return ranges.length > 0 && ranges.every((ids) => ids.length > 0) ? [...new Set(ranges.flat())] : undefined;
  },
};

function idsInRange(range: string): number[] {
  if (!/^\d{1,5}(-\d{1,5})?$/.test(range)) return [];
  const [first = 0, last = first] = range.split('-').map(Number);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

const apiUrl: Setting<string> = {
  takes: `an http or https URL, such as ${DISCORD_API}`,
  parse: (url) => (/^https?:\/\//i.test(url) && URL.canParse(url) ? url.replace(/(\/v\d+)?\/*$/, '') : undefined),
};

const SETTINGS = {
  DISCORD_TOKEN: { ...anyText, fallback: undefined },
  DATABASE_URL: { ...anyText, fallback: DEFAULT_DATABASE },
  KEEP_GAMES_DAYS: {
    ...whole(36_500, 'a whole number of days from 1 to 36500. Leave it unset to keep games for ever'),
    fallback: undefined,
  },
  TURN_SECONDS: { ...seconds(3600), fallback: DEFAULT_SETTINGS.turnSeconds },
  CHALLENGE_SECONDS: { ...seconds(3600), fallback: DEFAULT_SETTINGS.challengeSeconds },
  SLOW_TURN_SECONDS: { ...seconds(MAX_SLOW_TURN_SECONDS), fallback: DEFAULT_SETTINGS.slowTurnSeconds },
  GAMES_PER_CHANNEL: { ...whole(MAX_GAMES_PER_CHANNEL), fallback: DEFAULT_SETTINGS.gamesPerChannel },
  PINGS: { ...trueOrFalse, fallback: DEFAULT_SETTINGS.pings },
  LOCALES_DIR: { ...anyText, fallback: undefined },
  TRANSPORT: { ...oneOf(['gateway', 'http'], 'gateway or http'), fallback: 'gateway' },
  HOST: { ...host, fallback: '0.0.0.0' },
  PORT: { ...port, fallback: 3000 },
  METRICS_HOST: { ...host, fallback: '127.0.0.1' },
  METRICS_PORT: { ...port, fallback: undefined },
  SHARD_COUNT: { ...whole(MAX_SHARDS), fallback: undefined },
  SHARD_IDS: { ...shardIds, fallback: undefined },
  DISCORD_API_URL: { ...apiUrl, fallback: DISCORD_API },
  LOG_LEVEL: { ...oneOf(LOG_LEVELS, `one of ${LOG_LEVELS.join(', ')}`), fallback: 'info' },
} as const;

type Settings = typeof SETTINGS;

export type Config = {
  readonly [Key in keyof Settings]: NonNullable<ReturnType<Settings[Key]['parse']>> | Settings[Key]['fallback'];
};

export const KEYS = Object.keys(SETTINGS);

/** The settings from the environment and the folder's `.env`. */
export function loadConfig(folder: string, env: Environment): Config {
  const given = readEnvironment(folder, env, KEYS);
  const complaints: string[] = [];
  const entries = Object.entries(SETTINGS).map(([key, { takes, parse, fallback }]) => {
    const text = given[key];
    if (!text) return [key, fallback];
    const value = parse(text);
    if (value === undefined)
      complaints.push(`${key} is ${JSON.stringify(redact(text).slice(0, 60))}, but must be ${takes}.`);
    return [key, value];
  });
  if (complaints.length > 0) throw new SetupError(complaints.join('\n'));

  const config: Config = Object.fromEntries(entries);
  const { SHARD_COUNT = 0, SHARD_IDS } = config;
  if (SHARD_IDS?.some((id) => id >= SHARD_COUNT)) {
    throw new SetupError('SHARD_IDS needs SHARD_COUNT, the number of shards over all processes. Each id is below it.');
  }
  return config;
}
