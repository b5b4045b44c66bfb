import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { userPath } from '../../src/terminal/command.js';
import { batchesOfLines, decode } from '../../src/terminal/streams.js';

const collect = (iterable) => Readable.from(iterable).toArray();
const textOf = async (...chunks) => (await collect(decode(Readable.from(chunks)))).join('');

describe.each([
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-16LE', (text) => Buffer.from(text, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(text, 'utf16le').swap16()],
])('%s', (_, encode) => {
  test.each(['', 'X', '❌⭕⬜\n⬜❌⬜\n', '上\n１，０\n'])('%j is decoded after a byte-order mark', async (text) => {
    expect(await textOf(encode(`\ufeff${text}`))).toBe(text);
  });

  test('a stream may be cut at every byte', async () => {
    const bytes = [...encode('\ufeffXO❌😀\n')].map((byte) => Buffer.of(byte));
    expect(await textOf(...bytes)).toBe('XO❌😀\n');
  });
});

test('a first line is decoded without waiting for more input', async () => {
  const input = new PassThrough();
  input.write('XXXOO....\n');
  expect((await decode(input)[Symbol.asyncIterator]().next()).value).toBe('XXXOO....\n');
});

test.each([
  [['a\nb', 'c\n\nd'], 'a|bc||d'],
  [['a\r', '', '\nb\rc\r\n'], 'a|b|c'],
  [['abc', 'def', 'ghi\nj'], 'abcd|j'],
])('the pieces %j hold the lines %s', async (pieces, lines) => {
  expect((await collect(batchesOfLines(pieces, 4))).flat().join('|')).toBe(lines);
});

describe('a file argument', () => {
  const root = realpathSync(new URL('../..', import.meta.url));
  const [typedIn, elsewhere] = [resolve('/boards'), resolve('/elsewhere')];

  test.each([
    ['under our npm script', { npm_package_name: 'tictactoe-bot', INIT_CWD: typedIn }, root, typedIn],
    ['without npm', {}, elsewhere, elsewhere],
    ['under the script of another package', { npm_package_name: 'host', INIT_CWD: typedIn }, root, root],
    ['after a change of folder', { npm_package_name: 'tictactoe-bot', INIT_CWD: typedIn }, elsewhere, elsewhere],
  ])('is found %s', (_, env, cwd, folder) => {
    expect(userPath('board.txt', env, cwd)).toBe(resolve(folder, 'board.txt'));
  });
});
