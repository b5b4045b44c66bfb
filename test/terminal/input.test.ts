import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { decodeStream, decodeText } from '../../src/terminal/encoding.js';
import { batchesOfLines } from '../../src/terminal/lines.js';
import { userPath } from '../../src/terminal/paths.js';

const collect = (iterable) => Readable.from(iterable).toArray();

describe.each([
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-16LE', (text) => Buffer.from(text, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(text, 'utf16le').swap16()],
])('%s', (_, encode) => {
  test.each(['', 'X', 'TOKEN=abc', 'XO.\r\n.X.\r\n', '❌⭕⬜\n⬜❌⬜\n', '──────\nX\n', '上\n１，０\n'])(
    '%j is decoded with or without a byte-order mark',
    (text) => {
      expect(decodeText(encode(text))).toBe(text);
      expect(decodeText(encode(`\ufeff${text}`))).toBe(text);
    },
  );

  test.each(['', '\ufeff'])('a stream may be cut at every byte (%#)', async (mark) => {
    const bytes = [...encode(`${mark}XO❌😀\n`)].map((byte) => Uint8Array.of(byte));
    expect((await collect(decodeStream(bytes))).join('')).toBe('XO❌😀\n');
  });
});

test('a stray zero byte does not turn UTF-8 into UTF-16', () => {
  expect(decodeText(Buffer.from('XXXOO...\n\0\nXXXOO....\n'))).toBe('XXXOO...\n\0\nXXXOO....\n');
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
