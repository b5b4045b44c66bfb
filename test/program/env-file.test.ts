import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KEYS, loadConfig } from '../../src/program/config.js';
import {
  findMisspeltKeys,
  findOverriddenToken,
  findStrayToken,
  parseToken,
  saveToken,
} from '../../src/program/env-file.js';
import { folderWith, TOKEN } from './support.js';

const utf16 = (text) => Buffer.from(text, 'utf16le');
const configOf = (content, env = {}) => loadConfig(folderWith({ '.env': content }), env);

const gap = fc.constantFrom('', ' ', '  ', '\t', '\u00a0');
const spellingOf = (key, values) =>
  fc
    .record({
      indent: gap,
      prefix: fc.constantFrom('', 'export '),
      name: fc.constantFrom(key, key.toLowerCase()),
      before: gap,
      after: gap,
      quotes: fc.constantFrom(['', ''], '""', "''", '“”'),
      value: fc.constantFrom(...values),
      tail: fc.constantFrom('', ' ', ' # a note'),
    })
    .map(
      ({ indent, prefix, name, before, after, quotes: [open, close], value, tail }) =>
        `${indent}${prefix}${name}${before}=${after}${open}${value}${close}${tail}`,
    );

const encodings = fc.constantFrom(
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\uFEFF${text}`),
  (text) => utf16(`\uFEFF${text}`),
  (text) => utf16(`\uFEFF${text}`).swap16(),
);

test('.env means the same in every spelling and encoding', () => {
  const folder = folderWith();
  const path = String.raw`C:\new\räume\my games.db`;
  const lines = fc
    .tuple(
      spellingOf('DISCORD_TOKEN', [TOKEN, `Bot ${TOKEN}`, `<${TOKEN}>`]),
      spellingOf('DATABASE_URL', [path]),
      spellingOf('TURN_SECONDS', ['60', '６０']),
      spellingOf('TRANSPORT', ['http', 'HTTP']),
      spellingOf('PORT', ['']),
      fc.constantFrom('', '# PORT=1', 'DISCORD_TOKEN=', 'SOMETHING_ELSE=1'),
    )
    .chain((all) => fc.shuffledSubarray(all, { minLength: all.length }));

  fc.assert(
    fc.property(lines, fc.constantFrom('\n', '\r\n', '\r'), fc.boolean(), encodings, (all, end, isEnded, encode) => {
      writeFileSync(join(folder, '.env'), encode(all.join(end) + (isEnded ? end : '')));
      const config = loadConfig(folder, {});
      expect(parseToken(config.DISCORD_TOKEN)).toBe(TOKEN);
      expect(config).toMatchObject({ DATABASE_URL: path, TURN_SECONDS: 60, TRANSPORT: 'http', PORT: 3000 });
    }),
    { numRuns: 500 },
  );
});

test.each([
  ['PowerShell added a line to UTF-8', [Buffer.from('# a\nPORT=80\n'), utf16(`DISCORD_TOKEN=${TOKEN}\r\n`)], 3],
  ['PowerShell added a line after a byte-order mark', [Buffer.from('\uFEFFPORT=80\n'), utf16('TURN_SECONDS=9\r\n')], 2],
  ['cmd added a line to UTF-16', [utf16('\uFEFFPORT=80\r\n'), Buffer.from('TURN_SECONDS=9\r\n')], 2],
  ['UTF-16LE has no byte-order mark', [utf16('PORT=80\r\nDATABASE_URL=игры.db\r\n')], 1],
  ['UTF-16BE has no byte-order mark', [utf16('PORT=80\r\n').swap16()], 1],
])('the line is named where %s', (_, parts, line) => {
  const content = Buffer.concat(parts);
  const message = new RegExp(`^Line ${line} of .env .* save the file as UTF-8`);
  expect(() => configOf(content)).toThrow(message);
  const folder = folderWith({ '.env': content });
  expect(() => saveToken(folder, TOKEN)).toThrow(message);
  expect(readFileSync(join(folder, '.env'))).toEqual(content);
});

test('files that were joined are read, with the byte-order mark in the middle', () => {
  expect(configOf('\uFEFFPORT=80\n\uFEFFTURN_SECONDS=9\n')).toMatchObject({ PORT: 80, TURN_SECONDS: 9 });
});

test('a value that cannot be decoded is refused, unless the environment overrides it', () => {
  const content = Buffer.from('PORT=80\r\nDATABASE_URL=räume.db', 'latin1');
  expect(() => configOf(content)).toThrow(/^Line 2 of .env has a character in DATABASE_URL .* UTF-8/);
  expect(() => saveToken(folderWith({ '.env': content }), TOKEN)).toThrow('Line 2');
  expect(configOf(content, { DATABASE_URL: 'games.db' })).toMatchObject({ DATABASE_URL: 'games.db', PORT: 80 });
});

test("comments and other programs' values may be in any encoding", () => {
  expect(configOf(Buffer.from('# Grüße\nGREETING=Grüße\nPORT=80 # für später', 'latin1')).PORT).toBe(80);
});

test.each([
  ['TURN_SECOND=9', {}, 'TURN_SECOND is not a setting, and is ignored. Did you mean TURN_SECONDS?'],
  ['PROT=80', {}, 'Did you mean PORT?'],
  ['', { DATABASE_URI: 'games.db' }, 'Did you mean DATABASE_URL?'],
  ['', { log_level: 'warn' }, 'Did you mean LOG_LEVEL?'],
])('a misspelt key gets a warning (%#)', (content, env, warning) => {
  expect(findMisspeltKeys(folderWith({ '.env': content }), env, KEYS)).toEqual([expect.stringContaining(warning)]);
});

test("other programs' keys get no warning", () => {
  const folder = folderWith({ '.env': 'CLIENT_ID=1\nDATABASE_URL=a.db\nDATABASE_URI=b\nmetrics_port=1' });
  expect(findMisspeltKeys(folder, { HOME: '/', HOSTNAME: 'a', SERVER_PORT: '1', PATH: '/' }, KEYS)).toEqual([]);
});

test('a token in the environment gets a warning only if .env has another', () => {
  const folder = folderWith({ '.env': `DISCORD_TOKEN=${TOKEN}` });
  expect(findOverriddenToken(folder, { DISCORD_TOKEN: `${TOKEN}x` })).toContain('wins over the different token');
  expect(findOverriddenToken(folder, { DISCORD_TOKEN: `Bot ${TOKEN}` })).toBeUndefined();
  expect(findOverriddenToken(folder, {})).toBeUndefined();
  expect(findOverriddenToken(folderWith(), { DISCORD_TOKEN: TOKEN })).toBeUndefined();
});

test.each([
  ['D:/C#/games.db', 'D:/C#/games.db'],
  ['bot##2.db # a note', 'bot##2.db'],
  ['"bot #2.db"# a note', 'bot #2.db'],
  ['# a note', 'data/tictactoe.db'],
])('a # inside a word starts no comment: %s', (written, read) => {
  expect(configOf(`DATABASE_URL=${written}`).DATABASE_URL).toBe(read);
});

test('the environment wins unless its value is empty, and may come with quotes', () => {
  const config = configOf('PORT=1\nTURN_SECONDS=1', { PORT: '"2"', TURN_SECONDS: ' ', DATABASE_URL: '"games.db"' });
  expect(config).toMatchObject({ PORT: 2, TURN_SECONDS: 1, DATABASE_URL: 'games.db' });
});

test('a key with two values is refused, and one that repeats its value is not', () => {
  expect(() => configOf('PORT=1\nPORT=2')).toThrow('.env gives PORT more than one value');
  expect(configOf('PORT=1\nPORT="1"').PORT).toBe(1);
});

test.each(['PORT 80', 'PORT:80', 'PORT＝80', 'set PORT=80', '$env:PORT = "80"', '"PORT=80"', '- PORT=80'])(
  'the line %s is refused, not skipped',
  (line) => {
    expect(() => configOf(`# PORT is below\n${line}`)).toThrow(
      'Line 2 of .env cannot be read. Write it as PORT=value.',
    );
  },
);

test('a folder named .env counts as no file', () => {
  const folder = folderWith();
  mkdirSync(join(folder, '.env'));
  expect(loadConfig(folder, { PORT: '80' }).PORT).toBe(80);
  expect(() => saveToken(folder, TOKEN)).toThrow('Set DISCORD_TOKEN yourself');
  expect(readdirSync(folder)).toEqual(['.env']);
});

test.each([
  ['.env.txt', { '.env.txt': 'anything' }, {}, 'There is a file .env.txt'],
  ['.env.example', { '.env.example': `DISCORD_TOKEN=${TOKEN}` }, {}, 'There is a file .env.example'],
  ['TOKEN in the file', { '.env': 'TOKEN=something' }, {}, 'TOKEN is set'],
  ['BOT_TOKEN in the environment', {}, { BOT_TOKEN: 'something' }, 'BOT_TOKEN is set'],
  ['any other key', { '.env': `DISCROD=${TOKEN}` }, {}, 'DISCROD is set'],
  ['no key at all', { '.env': TOKEN }, {}, 'must read DISCORD_TOKEN='],
  ['a comment', { '.env': `# DISCORD_TOKEN=${TOKEN}` }, {}, 'with nothing before it'],
])('a token under %s gets a hint', (_, files, env, hint) => {
  const found = findStrayToken(folderWith(files), env);
  expect(found).toContain(hint);
  expect(found).not.toContain(TOKEN);
});

test("the untouched example and other programs' secrets get no hint", () => {
  const webToken = ['{"alg":"HS256"}', '{"sub":"someone"}', 'x'.repeat(32)].map((part) => btoa(part).replace(/=/g, ''));
  const folder = folderWith({ '.env.example': readFileSync('.env.example') });
  expect(findStrayToken(folder, { CI_JOB_JWT: webToken.join('.'), GITHUB_TOKEN: 'secret' })).toBeUndefined();
});

test.each([
  [undefined, `DISCORD_TOKEN=${TOKEN}\n`],
  ['PORT=80', `DISCORD_TOKEN=${TOKEN}\nPORT=80\n`],
  [utf16('\uFEFF# Grüße\r\nexport DISCORD_TOKEN=\r\nPORT=80\r\n'), `# Grüße\nDISCORD_TOKEN=${TOKEN}\nPORT=80\n`],
])('a saved token joins the other lines, in a file that only its owner can read (%#)', (before, after) => {
  const folder = folderWith(before && { '.env': before });
  saveToken(folder, TOKEN);
  expect(readFileSync(join(folder, '.env'), 'utf8')).toBe(after);
  expect(readdirSync(folder)).toEqual(['.env']);
  if (process.platform !== 'win32') expect(statSync(join(folder, '.env')).mode & 0o777).toBe(0o600);
});
