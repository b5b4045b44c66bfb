import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseBoard } from '../../src/judge/parser.js';
import { drawBoard } from '../../src/rules/drawing.js';
import { cellsOf } from '../support/boards.js';
import { AMBIGUOUS_SPELLINGS, boardOf, rowsIn, SPELLINGS } from './spellings.js';

function read(text) {
  const parsed = parseBoard(text);
  return 'error' in parsed ? parsed : cellsOf(parsed.board);
}

const anyCells = fc
  .constantFrom(9, 16, 25)
  .chain((length) => fc.string({ unit: fc.constantFrom(...'XO.'), minLength: length, maxLength: length }))
  // With a zero for its only O, this board could also be one whose cells are numbered from 0.
  .filter((cells) => !/^OX+$/.test(cells));

const EXTREMES = [9, 16, 25].flatMap((length) => [...'XO.'].map((sign) => [sign.repeat(length)]));

describe.each(Object.entries(SPELLINGS))('%s', (_, spell) => {
  test('reads back as the same board', () => {
    fc.assert(
      fc.property(anyCells, (cells) => void expect(read(spell(cells))).toBe(cells)),
      { examples: EXTREMES },
    );
  });

  test('reads the same with a byte-order mark, a title, blank lines and CRLF', () => {
    const dressed = (cells) => `\ufeff\nGame 10: X vs O\n\n${spell(cells)}\n\n`.replaceAll('\n', '\r\n');
    fc.assert(
      fc.property(anyCells, (cells) => void expect(read(dressed(cells))).toBe(cells)),
      { examples: EXTREMES, numRuns: 30 },
    );
  });
});

test.each(['Board', 'Top', 'X to move', 'OXO game', '3x3', '2024-03-10', 'Final (round 2), Ann', '棋盘', 'Board,,'])(
  'the title %j is passed over',
  (title) => {
    expect(read(`${title}\nXO.\n.X.\nO.X`)).toBe('XO..X.O.X');
    expect(read(`${title}\nx,o,\n,x,\no,,x`)).toBe('XO..X.O.X');
  },
);

test.each([
  ['-------\n|   X   |\n| O     |\n|     X |\n-------', '.X.O....X'],
  ['  1 2 3\n1|X    |\n2|  O  |\n3|X    |', 'X...O.X..'],
  ['XO \n X \nO X', 'XO..X.O.X'],
  [' \nXO \n X \nO X\n      \n', 'XO..X.O.X'],
  ['XO \n X \nO X\n   \n', 'XO..X.O.X'],
  ['"|XO |\n| X |\n|  X|"', 'XO..X...X'],
  ['"1 X|O|\n2  |X|\n3 O| |X"', 'XO..X.O.X'],
  ['Final,,,\n,,,\nx,o,b,\nb,x,b,\no,b,x,', 'XO..X.O.X'],
  ['XO / X /O X', 'XO..X.O.X'],
  ['rows = [\n  "XO ", // top\n  " X ",\n  "O X",\n]', 'XO..X.O.X'],
  ['"X O  ", "  X  ", "O   X"', 'XO..X.O.X'],
  [':regional_indicator_x: :o2: :black_large_square: / ⬛ ✖️ ⬛ / :O: ⬛ :X:', 'XO..X.O.X'],
  [',,\nFinal,,\n,,\nx,o,\n,x,\no,,x\n,,\nSaved by Ann,,', 'XO..X.O.X'],
  [',x,o,\n,,x,\n,o,,x', 'XO..X.O.X'],
  [',,,\n,x,o,b\n,b,x,b\n,o,b,x', 'XO..X.O.X'],
  [',A,B,C\n1,x,o,\n2,,x,\n3,o,,x', 'XO..X.O.X'],
  ['x,o,,,x,,o,,x,', 'XO..X.O.X'],
  ['1,.,.,.,.,.,.,.,0,open', 'X.......O'],
  ['id,board,result\n12,XO..X.O.X,X wins', 'XO..X.O.X'],
  ['a1,a2,a3,b1,b2,b3,c1,c2,c3,won\nx,,,,,,,,,no', 'X........'],
  ['"g7","1","0","2","2","1","2","0","2","1","y",', 'XO..X.O.X'],
  ['X|2|3\n4|O|6\n7|8|9', 'X...O....'],
  ['0 1 2\n3 X 5\nO 7 8', '....X.O..'],
  ['0 2 3\n4 X 6\n7 8 9', 'O...X....'],
  ['0XO/.X./...', 'OXO.X....'],
  ['0X0/0XX/X00', 'OXOOXXXOO'],
  ['2024-03-10\n1 2 X\n4 O 6\n7 8 9', '..X.O....'],
  ['1,0,-1\n0,1,0\n0,0,1', 'X.O.X...X'],
  [' 1-1 0\n-1-1 1\n 0 0 1', 'XO.OOX..X'],
  ['1-0/-1-/0-1', 'X.O.X.O.X'],
  ['[[-0. -1.  1.]\n [-0.  1. -0.]\n [-0. -0. -0.]]', '.OX.X....'],
  ['array([[ 0, -1,  1],\n       [ 0,  1,  0],\n       [ 0,  0,  0]], dtype=int8)', '.OX.X....'],
  ['   a  b  c\n0 [1, 0, 2]\n1 [2, 1, 2]\n2 [2, 2, 2]', 'XO..X....'],
  ['_X_|_X_|_O_\n_4_|_5_|_O_\n 7 | 8 | 9', 'XXO..O...'],
  [',,,\n,X,O,X\n,O,X,O\n,7,O,9', 'XOXOXO.O.'],
  ['2,1,1,\n1,0,0,\n0,1,2,', '.XXXOOOX.'],
  ['1E+00,-1E+00,0E+00\n0.0e+00,1.00e+00,0.0e+00\n0.,0.,0.', 'XO..X....'],
  ['___|_X_|O__', '....X.O..'],
  [' _ _ _\n|X|_|_|\n|_|O|_|\n|_|_|X|', 'X...O...X'],
])('%j is %s', (text, cells) => {
  expect(read(text)).toBe(cells);
});

describe('it never guesses', () => {
  test.each([
    ['XO\n X\nO X', 'ambiguousSpaces'],
    ['X O\nO X\nX O', 'ambiguousSpaces'],
    ['XOX \nOXO \nOXO \n    ', 'ambiguousSpaces'],
    ['| X    |\n|   O   |\n|     X |', 'ambiguousSpaces'],
    ['"  XX \n     \n  O  "', 'ambiguousSpaces'],
    ['X   O   X', 'ambiguousSpaces'],
    ['Final,,\n,,\nx,o,\n,x,\n,,', 'ambiguousFields'],
    ['Final,,,\n,,,\nx,o,,\n,x,,\no,,x,', 'ambiguousFields'],
    ['0|X|O\nO|X|X\nX|O|O', 'ambiguousZero'],
    ['-1-1-1-1-1-1-110', 'ambiguousMinus'],
    ['0,x,o,,,,,,,', 'ambiguousFields'],
    ['1,,,,,,,,,,draw', 'ambiguousFields'],
  ])('%j is refused with %s', (text, error) => {
    expect(read(text)).toEqual({ error });
  });

  test.each(Object.entries(AMBIGUOUS_SPELLINGS))('a board of any size as %s is right or refused', (_, spell) => {
    const property = fc.property(anyCells, (cells) => {
      expect([cells, { error: 'ambiguousSpaces' }, { error: 'ambiguousFields' }]).toContainEqual(read(spell(cells)));
    });
    fc.assert(property);
  });

  test.each([
    ['', 0],
    ['XOXO XOXO', 8],
    ['X 2 3\n4 O 6\n7 8', 8],
    ['1 -1 0\n0 1 0\n0 -1', 8],
    ['012\n102\n210\n120', 12],
    ['x,x,x,o,o,b,b,b,b,x', 10],
    ['x,o,,,,,,,,,,,,,', 15],
    ['Board\nXOX\nOXO', 6],
    ['XOX\nOXO\nXOX\nOXO', 12],
    ['{1,0,1,0,1,0,1,0,}', 8],
    ['x,,o,\nx,o,x\no,x,o', 10],
    ['x,o, o,x,o x,o,x', 8],
    ['X|O| O| |X X|O|X', 8],
    ['|X|O|X|O|X|O|X|', 7],
    [
      drawBoard(boardOf('.'.repeat(25)))
        .split('\n')
        .slice(0, 6)
        .join('\n'),
      15,
    ],
  ])('%j has %i cells', (text, count) => {
    expect(read(text)).toEqual({ error: 'cellCount', count });
  });

  test.each([
    ['XO/XOXO/OXO', 1, 2, 3],
    ['{1,0,2},{1,0},{2,1,0,1}', 2, 2, 3],
    ['XOXOXOXO\nOXOXOXOX', 1, 8, 4],
    ['XO X\nOXO\nXOX', 1, 2, 3],
  ])('%j has uneven rows', (text, row, count, expected) => {
    expect(read(text)).toEqual({ error: 'unevenRows', row, count, expected });
  });

  test.each([
    ['XOXOXOZOX', 'Z', 3, 1],
    ['XZZ\nOXO\nXOX', 'Z', 1, 2],
    ['XOZ\nXOX\nOXO\nXOX', 'Z', 1, 3],
    ['Mine: XOXOXOXOX\nOXOXOXOXO', 'M', 1, 1],
    ['Board\nXOX\nO?O\nXOX', '?', 2, 2],
    ['1,0,-2\n0,1,0\n0,0,1', '-2', 1, 3],
    ['X 2 3\n4 O 6\n7 q 9', 'q', 3, 2],
    ['1 -1 0\n0 7 0\n0 -1 0', '7', 2, 2],
    ['x,o,x\no,xx,o\nx,o,x', 'xx', 2, 2],
    ['XOX OXO XO😀', '😀', 3, 3],
    ['N/A,0,2\n2,1,2\n0,2,1', 'N', 1, 1],
    ['hello', 'h', 1, 1],
    ['Final,, ,, o,, ,,x ,,', 'Final', 1, 1],
    [',,,,,,,,,q,,,,,,', 'q', 3, 2],
    ['1 X| | |\n2  | | |\n3  | | |\n4  |q| |', 'q', 4, 2],
    ['[["none",1,0],[2,1,0],[1,2,0]]', 'none', 1, 1],
    ['| X     |\n|     q |\n|       |', 'q', 2, 3],
    ['q,x,x,o,o,b,b,b,b,', 'q', 1, 1],
    [':x::o::x: :o::cat::o: :x::o::x:', ':cat:', 2, 2],
  ])('%j has the unknown sign %j', (text, sign, row, column) => {
    expect(read(text)).toEqual({ error: 'unknownSign', sign, row, column });
  });

  test.each([
    ['XO*/OXO/XOX', '*', 1, 3],
    ['XOX/O1O/XOX', '1', 2, 2],
    ['1.2/.1./2.1', '2', 1, 3],
    ['1o2/212/001', 'o', 1, 2],
    ['X|2|3\n4|O|7\n7|8|9', '7', 2, 3],
    ['X 2 3\n4 O .\n7 8 9', '.', 2, 3],
    ['1 2 3 4\n5 X 7 8\n9 10 O 13\n13 14 15 16', '13', 3, 4],
    ['1,-1,\n0,1,\n0,-1,0', ' ', 1, 3],
    ['1 -1 0\n0 2 0\n0 -1 0', '2', 2, 2],
  ])('%j mixes in %j', (text, sign, row, column) => {
    expect(read(text)).toEqual({ error: 'mixedSigns', sign, row, column });
  });

  test('a cell that is lost, doubled or mistyped is always noticed', () => {
    const slips = fc.constantFrom(
      () => [],
      (sign) => [sign, sign],
      () => ['q'],
    );
    const dividers = fc.tuple(fc.constantFrom('', ' ', ',', ';', '|', '\t'), fc.constantFrom('\n', '/', ' '));
    const property = fc.property(anyCells, fc.nat(), slips, dividers, (cells, choice, slip, [inRow, rowEnd]) => {
      const rows = rowsIn(cells, 'XO.');
      const faulty = rows.map((signs, row) =>
        signs.flatMap((sign, column) => (row * rows.length + column === choice % cells.length ? slip(sign) : [sign])),
      );
      expect(read(faulty.map((signs) => signs.join(inRow)).join(rowEnd))).toHaveProperty('error');
    });
    fc.assert(property, { numRuns: 2000 });
  });
});

test('1,000 characters are read, and more are refused', () => {
  expect(read('XO..X.O.X'.padEnd(1000))).toBe('XO..X.O.X');
  expect(read('XO..X.O.X'.padEnd(1001))).toEqual({ error: 'tooLong', limit: 1000 });
});

test('any text gives a whole board or a refusal', () => {
  const piece = fc.constantFrom(...'XO.b0123 \t\n,;/|-+=*#[]{}()"`', '---', '/*', '//', 'null', 'Title', 'ﷺ');
  const anyText = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 500, size: 'max' }),
    fc.string({ unit: piece, maxLength: 30, size: 'max' }),
    // Long repetitions are what makes a careless regular expression hang.
    fc.string({ unit: piece, minLength: 1, maxLength: 4 }).map((part) => `{,|${''.padEnd(996, part)}!`),
  );
  const property = fc.property(anyText, (text) => {
    const result = read(text);
    if (typeof result === 'string') expect([9, 16, 25]).toContain(result.length);
    else expect(result.error).toMatch(/^(tooLong|cellCount|unevenRows|unknownSign|mixedSigns|ambiguous[A-Z][a-z]+)$/);
  });
  fc.assert(property, { numRuns: 3000 });
});
