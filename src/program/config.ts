import { isIP } from 'node:net';
import { ALL_SETTINGS, type ChosenSettings, type Takes } from '../games/settings.js';
import { COMMAND_NAME, DEFAULT_COMMAND } from '../language/languages.js';
import { DEFAULT_DATABASE } from '../store/database.js';
import { redact, SetupError } from '../support/errors.js';
import { type Environment, readEnvironment } from './env-file.js';

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;
const DISCORD_API = 'https://discord.com/api';
const MAX_SHARDS = 100_000;

/** How one environment variable is read. A schema library would do too, but would add a tenth to the cost of every start. */
interface Variable<Value> {
  /** What the setting takes. This is the fix in the message about a bad value. */
  readonly takes: string;
  /** Gives `undefined` for a bad value. */
  readonly parse: (text: string) => Value | undefined;
}

/** Capitals and full-width digits mean the same as the plain ones. */
const tidy = (text: string): string => text.normalize('NFKC').toLowerCase();

const anyText: Variable<string> = { takes: 'a text', parse: (text) => text };

const whole = (max: number, takes = `a whole number from 1 to ${max}`, min = 1): Variable<number> => ({
  takes,
  parse(text) {
    const number = /^\d+$/.test(tidy(text)) ? Number(tidy(text)) : -1;
    return number >= min && number <= max ? number : undefined;
  },
});

const port = whole(65_535, 'a port number from 1 to 65535');

const oneOf = <Word extends string>(words: readonly Word[], takes: string): Variable<Word> => ({
  takes,
  parse: (text) => words.find((word) => word === tidy(text)),
});

const trueOrFalse: Variable<boolean> = {
  takes: 'true or false',
  parse(text) {
    if (/^(true|1|yes|y|on|enabled)$/.test(tidy(text))) return true;
    return /^(false|0|no|n|off|disabled)$/.test(tidy(text)) ? false : undefined;
  },
};

const host: Variable<string> = {
  takes: 'a host name or an IP address with no port, such as 127.0.0.1',
  parse: (name) => (isIP(name) !== 0 || /^[\w.-]+$/.test(name) ? name : undefined),
};

const shardIds: Variable<number[]> = {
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

const apiUrl: Variable<string> = {
  takes: `an http or https URL, such as ${DISCORD_API}`,
  parse: (url) => (/^https?:\/\//i.test(url) && URL.canParse(url) ? url.replace(/(\/v\d+)?\/*$/, '') : undefined),
};

const commandName: Variable<string> = {
  takes: COMMAND_NAME.takes,
  parse: (text) => COMMAND_NAME.pattern.exec(tidy(text).replace(/^\//, ''))?.[0],
};

function readerOf(takes: Takes): Variable<unknown> {
  switch (takes.kind) {
    case 'whole': {
      const { min, max, unit } = takes;
      return whole(max, `a whole number ${unit ? `of ${unit} ` : ''}from ${min} to ${max}`, min);
    }
    case 'choice':
      return oneOf(takes.values, `one of ${takes.values.join(', ')}`);
    case 'boolean':
      return trueOrFalse;
    default:
      throw new Error(`A setting that takes a ${takes.kind} cannot be read from the environment.`);
  }
}

/** The variables that set the defaults of servers' settings. */
const DEFAULTS = ALL_SETTINGS.flatMap(({ key, env, takes, initial }) =>
  env ? [{ key, env, ...readerOf(takes), fallback: initial }] : [],
);

const VARIABLES = {
  DISCORD_TOKEN: { ...anyText, fallback: undefined },
  DATABASE_URL: { ...anyText, fallback: DEFAULT_DATABASE },
  KEEP_GAMES_DAYS: {
    ...whole(36_500, 'a whole number of days from 1 to 36500. Leave it unset to keep games for ever'),
    fallback: undefined,
  },
  COMMAND_NAME: { ...commandName, fallback: DEFAULT_COMMAND },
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

type Variables = typeof VARIABLES;

export type Config = {
  readonly [Key in keyof Variables]: NonNullable<ReturnType<Variables[Key]['parse']>> | Variables[Key]['fallback'];
};

const ALL_VARIABLES = [...Object.entries(VARIABLES).map(([env, variable]) => ({ env, ...variable })), ...DEFAULTS];

export const KEYS = ALL_VARIABLES.map(({ env }) => env);

export const defaultsIn = (config: Config & Readonly<Record<string, unknown>>): ChosenSettings =>
  Object.fromEntries(DEFAULTS.map(({ key, env }) => [key, config[env]]));

/** The settings from the environment and the folder's `.env`. */
export function loadConfig(folder: string, env: Environment): Config {
  const given = readEnvironment(folder, env, KEYS);
  const complaints: string[] = [];
  const entries = ALL_VARIABLES.map(({ env: name, takes, parse, fallback }) => {
    const text = given[name];
    if (!text) return [name, fallback];
    const value = parse(text);
    if (value === undefined) {
      complaints.push(`${name} is ${JSON.stringify(redact(text).slice(0, 60))}, but must be ${takes}.`);
    }
    return [name, value];
  });
  if (complaints.length > 0) throw new SetupError(complaints.join('\n'));

  const config: Config = Object.fromEntries(entries);
  const { SHARD_COUNT = 0, SHARD_IDS } = config;
  if (SHARD_IDS?.some((id) => id >= SHARD_COUNT)) {
    throw new SetupError('SHARD_IDS needs SHARD_COUNT, the number of shards over all processes. Each id is below it.');
  }
  return config;
}
