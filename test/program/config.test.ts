import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadConfig } from '../../src/program/config.js';
import { parseToken } from '../../src/program/env-file.js';
import { SetupError } from '../../src/support/errors.js';
import { folderWith, TOKEN } from './support.js';

const configOf = (env) => loadConfig(folderWith(), env);

function complaintOf(work) {
  try {
    return work() && 'none';
  } catch (error) {
    expect(error).toBeInstanceOf(SetupError);
    return error.message;
  }
}

test('the defaults', () => {
  expect(configOf({})).toEqual({
    DATABASE_URL: 'data/tictactoe.db',
    TURN_SECONDS: 300,
    SLOW_TURN_SECONDS: 86_400,
    GAMES_PER_CHANNEL: 1,
    PINGS: true,
    CHALLENGE_SECONDS: 120,
    COMMAND_NAME: 'tictactoe',
    TRANSPORT: 'gateway',
    HOST: '0.0.0.0',
    PORT: 3000,
    METRICS_HOST: '127.0.0.1',
    DISCORD_API_URL: 'https://discord.com/api',
    LOG_LEVEL: 'info',
  });
});

test('.env.example shows every setting, each at its default', () => {
  const example = readFileSync('.env.example', 'utf8').replace(/^# (?=\w+=)/gm, '');
  expect(loadConfig(folderWith({ '.env': example }), {})).toEqual(configOf({}));
  expect(example.match(/^\w+(?==)/gm).sort()).toEqual(Object.keys(configOf({})).sort());
});

test.each([
  ['TURN_SECONDS', ['0', '3601', '1.5', '-1', '5m', '1e3'], 'a whole number of seconds from 1 to 3600'],
  ['CHALLENGE_SECONDS', ['0', '3601', 'soon'], 'a whole number of seconds from 1 to 3600'],
  ['TRANSPORT', ['https', 'websocket'], 'gateway or http'],
  ['HOST', ['http://localhost', 'my host', 'localhost:3000'], 'a host name or an IP address'],
  ['PORT', ['0', '65536', 'eighty'], 'a port number'],
  ['METRICS_HOST', ['*', '127.0.0.1:9090'], 'a host name or an IP address'],
  ['METRICS_PORT', ['true', ':9090'], 'a port number'],
  ['SHARD_COUNT', ['0', 'auto'], 'a whole number'],
  ['SHARD_IDS', ['all', '3-1', '-1', ','], 'shard numbers or ranges'],
  ['DISCORD_API_URL', ['localhost:8080', 'ws://localhost', 'api'], 'an http or https URL'],
  ['LOG_LEVEL', ['verbose'], 'one of trace, debug, info'],
])('a bad %s gets one line with the value and the fix', (key, values, fix) => {
  for (const value of values) {
    const complaint = complaintOf(() => configOf({ [key]: value }));
    expect(complaint).toContain(`${key} is "${value}", but must be ${fix}`);
    expect(complaint).not.toContain('\n');
  }
});

test('all bad values are named at once, but no secret that landed in the wrong setting', () => {
  const complaint = complaintOf(() => configOf({ PORT: TOKEN, HOST: 'postgres://bot:sesame@localhost/games' }));
  expect(complaint.split('\n')).toEqual([expect.stringMatching(/^HOST is/), expect.stringMatching(/^PORT is/)]);
  expect(complaint).not.toMatch(/sesame|G00000/);
});

test.each(['localhost', 'bot-1.internal', '10.0.0.2', '::', 'fe80::1%eth0'])('%s is a host', (HOST) => {
  expect(configOf({ HOST }).HOST).toBe(HOST);
});

test.each(['0,1,2', '0-2', '[0, 1, 2]', '0 1 - 2', '0;0-2'])('SHARD_IDS=%s is the first three shards', (SHARD_IDS) => {
  expect(configOf({ SHARD_COUNT: '4', SHARD_IDS }).SHARD_IDS).toEqual([0, 1, 2]);
});

test.each([{ SHARD_IDS: '0' }, { SHARD_IDS: '1-2', SHARD_COUNT: '2' }])('%o is refused', (env) => {
  expect(complaintOf(() => configOf(env))).toContain('SHARD_IDS needs SHARD_COUNT');
});

test.each(['', '/', '/v10', '/v10/'])('DISCORD_API_URL may end in "%s"', (end) => {
  expect(configOf({ DISCORD_API_URL: `http://127.0.0.1:9/api${end}` }).DISCORD_API_URL).toBe('http://127.0.0.1:9/api');
});

test.each([` "${TOKEN}", `, `bot ${TOKEN}`, `\u200b ${TOKEN}\u200b`, `DISCORD_TOKEN="${TOKEN}"`])(
  'a token is found in what came along with it (%#)',
  (pasted) => {
    expect(parseToken(pasted)).toBe(TOKEN);
  },
);

test.each([
  ['your-token-here', 'is still a placeholder'],
  ['<the token>', 'is still a placeholder'],
  ['a1'.repeat(32), 'public key'],
  ['123456789012345678', "the application's id"],
  ['Ab3_'.repeat(8), 'client secret'],
  [TOKEN.slice(0, 40), 'three parts'],
])('%s is no token, and the message says why without repeating it', (pasted, fault) => {
  const complaint = complaintOf(() => parseToken(pasted));
  expect(complaint).toMatch(new RegExp(`^DISCORD_TOKEN .*${fault}.*Reset Token`));
  expect(complaint).not.toContain(pasted);
});
