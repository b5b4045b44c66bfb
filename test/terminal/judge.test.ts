import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { afterAll, describe, expect, test } from 'vitest';
import { judgeCommand } from '../../src/terminal/judge.js';
import { failingOutput, fakeTerminal, forever, run } from './fake.js';

const judge = (args, input) => run(judgeCommand, args, input);
const objects = ({ out }) => JSON.parse(`[${out.trim().replaceAll('\n', ',')}]`);

const folder = mkdtempSync(join(tmpdir(), 'judge-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('draws the board as it was understood, and names the winner', async () => {
  expect(await judge([], '0 2 2\n2 0 1\n1 1 0\n')).toEqual({
    code: 0,
    err: '',
    out: `    1   2   3
1  [O]|   |
   ---|---|---
2     |[O]| X
   ---|---|---
3   X | X |[O]

O wins with the line from row 1, column 1 to row 3, column 3.
I read 1 as X, 0 as O and 2 as an empty cell.
`,
  });
});

test.each([
  [[], 'XXXOO....', '"winner":"X","finished":true,"line":[0,1,2],"reachable":true'],
  [['--misere'], 'XXXOO....', '"winner":"O","finished":true,"line":[0,1,2],"reachable":true'],
  [[], 'XX.......', '"winner":null,"finished":false,"line":null,"reachable":false'],
  [
    [],
    'X........',
    '"winner":null,"finished":false,"line":null,"reachable":true,"toMove":"O","value":"draw","best":[4]',
  ],
])('--json %j of %s', async (args, cells, rest) => {
  expect((await judge(['--json', ...args], cells)).out).toBe(`{"cells":"${cells}",${rest}}\n`);
});

test('an unreadable board exits with 1', async () => {
  expect(await judge([], 'XOXO')).toEqual({ code: 1, out: '', err: expect.stringContaining('4 cells') });
  expect(await judge(['--json'], 'XOXO')).toMatchObject({
    code: 1,
    out: expect.stringMatching(/^\{"error":".*4 cells/),
  });
});

test('several boards without --each-line get a pointer to it', async () => {
  expect((await judge([], 'XXXOO....\nXOXXOOOXX\n')).err).toContain('--each-line');
});

test('endless input is refused without being read to its end', async () => {
  expect(await judge([], forever('XO'))).toMatchObject({ code: 1, err: expect.stringContaining('too long') });
});

test('reads a file, here as Windows saves it', async () => {
  const file = join(folder, 'board.txt');
  writeFileSync(file, '\ufeff❌❌❌\r\n⭕⭕⬜\r\n⬜⬜⬜\r\n', 'utf16le');
  expect((await judge([file])).out).toContain('X wins');
});

test.each([
  ['UTF-16 without a byte-order mark', Buffer.from('XXXOO....\r\n', 'utf16le'), 1],
  ['UTF-16 after UTF-8', Buffer.concat([Buffer.from('Board\r\n'), Buffer.from('XXXOO....\r\n', 'utf16le')]), 2],
  ['Latin-1', Buffer.from('\n\n×××OO....\n', 'latin1'), 3],
])('%s is refused with its line and the remedy', async (_, bytes, number) => {
  const message = expect.stringContaining(`Line ${number}: A character cannot be read. Save the file as UTF-8.`);
  expect(await judge([], bytes)).toEqual({ code: 1, out: '', err: message });
  expect(await judge(['--json'], bytes)).toMatchObject({ code: 1, out: message });
  expect(await judge(['--each-line'], bytes)).toMatchObject({ code: 1, out: message });
});

test('a title may be in any encoding', async () => {
  expect((await judge([], Buffer.from('Grüße\nXXX\nOO.\n...\n', 'latin1'))).out).toContain('X wins');
});

test('a file that cannot be read is named, with exit code 2', async () => {
  expect(await judge([join(folder, 'absent')])).toMatchObject({
    code: 2,
    err: expect.stringMatching(/no file .*absent/),
  });
  expect(await judge([folder])).toMatchObject({ code: 2, err: expect.stringContaining(`cannot read ${folder}`) });
});

test('--digits sets the reading, and JSON names it', async () => {
  const board = '[[1,1,1],[2,2,0],[0,0,0]]';
  expect(objects(await judge(['--json'], board))).toMatchObject([
    { cells: 'XXX..OOOO', reachable: false, digits: '102', suggestedDigits: '120' },
  ]);
  expect(objects(await judge(['--json', '--digits', '120'], board))).toEqual([
    { cells: 'XXXOO....', winner: 'X', finished: true, line: [0, 1, 2], reachable: true, digits: '120' },
  ]);
});

describe('a board in place of a file', () => {
  test.each([
    [['XO./.X./O.X'], 'XO..X.O.X'],
    [['XO.', '.X.', 'O.X'], 'XO..X.O.X'],
    [['--X-O----'], '..X.O....'],
    [['1O3X567X9'], '.O.X...X.'],
    ['-1 1 0 0 1 0 0 0 0'.split(' '), 'OX..X....'],
    [['-1,1,0,0,-1,0,0,0,0', '--digits', '-1,1,0'], 'XO..X....'],
    [['X--', '-O-', '--X'], 'X...O...X'],
    [['x,o,,,x,,o,,x', '--each-line'], 'XO..X.O.X'],
  ])('%j is judged', async (args, cells) => {
    expect(objects(await judge([...args, '--json']))).toMatchObject([{ cells }]);
  });

  test('gets the error of a board if it is mistyped, and that of a file if it is a name', async () => {
    expect(await judge(['XOX/OZO/XOX'])).toMatchObject({ code: 1, err: expect.stringContaining('“Z” in row 2') });
    expect(await judge(['xoxo.txt'])).toMatchObject({ code: 2, err: expect.stringContaining('There is no file') });
  });
});

describe('--each-line', () => {
  test.each([',', ';', '\t'])('skips a title, a header, empty rows and labels, divided by %j', async (delimiter) => {
    const table = `Season one,,,,,,,,,,
,,,,,,,,,,
id,x1,x2,x3,x4,x5,x6,x7,x8,x9,result
1,x,x,x,o,o,b,b,b,b,X won
,,,,,,,,,,
2,x,,,,,,,,o,0
g3,,,,,,,,,,open`;
    const { code, out } = await judge(['--each-line'], table.replaceAll(',', delimiter));
    expect(out.match(/^Line \d: \S+/gm)).toEqual(['Line 4: XXXOO....', 'Line 6: X.......O', 'Line 7: .........']);
    expect(code).toBe(0);
  });

  test.each([
    ['XZZOOXXOO\nXXXOO....', 1],
    ['x,z,z,o,o,b,b,b,b,true\nXXXOO....', 1],
    ['1O3X567q9\nXXXOO....', 1],
    ['XXXOO....\nname,result', 2],
    ['Dear diary\nnothing here', 1],
  ])('takes no bad line of %j for a header', async (input, number) => {
    const out = expect.stringContaining(`Line ${number}: I do not know the sign`);
    expect(await judge(['--each-line'], input)).toMatchObject({ code: 1, out });
  });

  test.each([
    ['0,1,2,3,4,5,6,7,8\nx,x,x,o,o,b,b,b,b', ['XXXOO....']],
    ['1,2,3,4,5,6,7,8,9\n1,1,1,0,0,2,2,2,2', ['XXXOO....']],
    ['123456789\n1234X6789', ['.........', '....X....']],
    ['123456789', ['.........']],
  ])('tells a header of numbers from an empty numbered board in %j', async (input, boards) => {
    expect(objects(await judge(['--each-line', '--json'], input)).map(({ cells }) => cells)).toEqual(boards);
  });

  test('reports a bad line with its number and goes on', async () => {
    const input = 'XOXXOOOXX\n\nXO\nXXXOO....';
    const { code, out } = await judge(['--each-line'], input);
    expect(code).toBe(1);
    expect(out).toMatch(/^Line 1: XOXXOOOXX {2}Draw\.\nLine 3: I found 2 cells.*\nLine 4: XXXOO\.{4} {2}X wins.*\n$/);
    expect(objects(await judge(['--each-line', '--json'], input))).toMatchObject([
      { winner: null },
      { error: expect.stringMatching(/^Line 3: /) },
      { winner: 'X' },
    ]);
  });

  test('refuses a long line even if it begins with a board, or with nothing', async () => {
    const input = `${'XXXOO....'.padEnd(5000)}X\n${''.padEnd(5000)}X\nXXXOO....\n`;
    const tooLong = { error: expect.stringContaining('too long') };
    expect(objects(await judge(['--each-line', '--json'], input))).toMatchObject([tooLong, tooLong, { winner: 'X' }]);
  });

  test('skips a code fence, and takes nine empty fields for a board', async () => {
    const result = await judge(['--each-line', '--json'], '```\n,,,,,,,,\nXXXOO....\n```\n');
    expect(objects(result)).toMatchObject([{ cells: '.........' }, { cells: 'XXXOO....' }]);
  });

  test('waits for a slow reader', async () => {
    const backlogs = [];
    const stdout = new Writable({
      write(chunk, _encoding, done) {
        setImmediate(() => {
          backlogs.push(stdout.writableLength - chunk.length);
          done();
        });
      },
    });
    const terminal = { ...fakeTerminal(Array(20).fill(`${'XXXOO....'.padEnd(999)}\n`.repeat(20))), stdout };
    expect(await judgeCommand(['--each-line'], terminal)).toBe(0);
    expect(backlogs.length).toBeGreaterThan(1);
    expect(Math.max(...backlogs)).toBe(0);
  });

  test.each([
    ['EPIPE', 0, ''],
    ['ENOSPC', 2, 'ENOSPC\n'],
  ])('stops when writing fails with %s', async (failure, code, complaint) => {
    const terminal = { ...fakeTerminal(forever('XXXOO....\n')), stdout: failingOutput(failure) };
    expect(await judgeCommand(['--each-line'], terminal)).toBe(code);
    expect(terminal.stderr.text).toBe(complaint);
  });
});
