// Here every way of writing the cells is crossed with every layout.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseBoard } from '../../src/judge/parser.js';
import { cellsOf } from '../support/boards.js';

/** A spelling turns a cell's mark, its index and the board's size into its sign. */
const marks = (x, o, empty) => (mark, cell, size) => ({ X: x, O: o })[mark] ?? `${empty(cell, size)}`;
const fromOne = (cell) => cell + 1;
const NAMES = 'one two three four five six seven eight nine'.split(' ');

const SPELLINGS = {
  dots: { sign: marks('X', 'O', () => '.') },
  digits: { sign: marks('1', '0', () => 2) },
  'numbers from 1': { sign: marks('X', 'O', fromOne) },
  'numbers from 1, with zero for O': { sign: marks('x', '0', fromOne) },
  'numbers from 0': { sign: marks('X', 'O', (cell) => cell) },
  'numbers of two digits': { sign: marks('X', 'O', (cell) => `${cell + 1}`.padStart(2, '0')), sizes: [4, 5] },
  'numbers beside stars and hashes': { sign: marks('*', '#', fromOne) },
  'a keypad': { sign: marks('X', 'O', (cell) => '789456123'[cell]), sizes: [3] },
  'keycap emoji': { sign: marks('❌', '⭕', (cell) => `${cell + 1}\ufe0f\u20e3`), sizes: [3] },
  'keycap shortcodes': { sign: marks(':x:', ':o:', (cell) => `:${NAMES[cell]}:`), sizes: [3] },
  '1, -1 and 0': { sign: marks('1', '-1', () => 0), needsO: true },
  '+1, −1 and 0': { sign: marks('+1', '−1', () => 0), needsO: true },
};

const joined = (inRow, rowEnd) => (rows) => rows.map((row) => row.join(inRow)).join(rowEnd);
const mapped = (change, layout) => (rows) => layout(rows.map((row) => row.map(change)));
const wrapped = (before, layout, after) => (rows) => before + layout(rows) + after;
const pasted = (layout) => (rows) => layout(rows).replaceAll('\n', ' ');
const line = (rows, part, between) => rows.map(() => part).join(between);
const quoted = (sign) => `"${sign}"`;

const grid = (rule, cross) => (rows) => ` ${joined(' | ', `\n${line(rows, rule, cross)}\n `)(rows)}`;
const tall = (under) => (rows) => {
  const gap = line(rows, '   ', '|');
  return `${gap}\n ${joined(' | ', `\n${under(rows, gap)}\n${gap}\n `)(rows)}\n${gap}`;
};
const underlined = (rows) =>
  rows
    .map((row, index) =>
      index < rows.length - 1 ? `_${row.join('_|_').replaceAll(' ', '_')}_` : ` ${row.join(' | ')}`,
    )
    .join('\n');

/** Puts a name before each row, and the names of the columns above them if there are any. */
const named = (rowNames, columnNames, afterName, between) => (rows) => {
  const names = rowNames === 'down' ? '54321'.slice(-rows.length) : rowNames;
  const header = columnNames ? [` ${afterName}${[...columnNames.slice(0, rows.length)].join(between)}`] : [];
  return [...header, ...rows.map((row, index) => names[index] + afterName + row.join(between))].join('\n');
};

/** These layouts have bars, so an empty cell can be a space in them. */
const GRIDS = {
  'a grid': grid('---', '+'),
  'a grid with unbroken lines': grid('---', '-'),
  'a grid with underscores': grid('___', '|'),
  'a grid with unbroken underscores': grid('___', '_'),
  'a tall grid': tall((rows, gap) => `${gap}\n${line(rows, '---', '-')}`),
  'a tall underlined grid': tall((rows) => line(rows, '___', '|')),
  'a tall underlined grid, trimmed': (rows) =>
    tall(() => line(rows, '___', '|'))(rows)
      .replace(/ +$/gm, '')
      .trim(),
  'underlined cells': underlined,
  'underlined cells in a frame': wrapped(
    ' ___________\n|_',
    mapped((sign) => sign.replace(' ', '_'), joined('_|_', '_|\n|_')),
    '_|',
  ),
  'a frame': wrapped('┌───┬───┐\n│ ', joined(' │ ', ' │\n├───┼───┤\n│ '), ' │\n└───┴───┘'),
  'a Markdown table': (rows) => `| ${joined(' | ', ' |\n| ')(rows)} |`.replace('\n', '\n|---|---|---|\n'),
  'a pasted grid': pasted(grid('---', '+')),
  'a pasted grid with underscores': pasted(grid('___', '|')),
  'pasted underlined cells': pasted(underlined),
  'bars under numbers': named('12345', '12345', ' ', ' | '),
  'bars beside letters': named('ABCDE', '12345', ' ', ' | '),
};

const LAYOUTS = {
  ...GRIDS,
  spaces: joined(' ', '\n'),
  'padded columns': mapped((sign) => ` ${sign.padStart(2)}`, joined('', '\n')),
  'spaces on one line': joined(' ', ' '),
  'spaces and slashes': joined(' ', ' / '),
  'one sign per line': joined('\n', '\n'),
  CSV: joined(',', '\n'),
  'CSV on one line': joined(',', ','),
  'CSV with a comma after each row': wrapped('', joined(',', ',\n'), ','),
  'CSV with a margin': wrapped(',', joined(',', '\n,'), ''),
  'pasted CSV': pasted(joined(',', '\n')),
  'quoted CSV': mapped(quoted, joined(',', '\n')),
  'a label column': wrapped('g7,', joined(',', ','), ',draw'),
  semicolons: joined(';', '\n'),
  tabs: joined('\t', '\n'),
  bars: joined('|', '\n'),
  'a frame with spaces': wrapped('---------\n| ', joined(' ', ' |\n| '), ' |\n---------'),
  'a bracket per cell': mapped((sign) => `[${sign}]`, joined('', '\n')),
  braces: wrapped('{', joined(',', '},{'), '}'),
  'a C initialiser': wrapped('int board[N][N] = {\n  {', joined(', ', '}, // a row\n  {'), '},\n};'),
  'a matrix': wrapped('[', joined(' ', '; '), ']'),
  JSON: (rows) => JSON.stringify({ board: rows }, null, 1),
  NumPy: wrapped(
    '[[',
    mapped((sign) => `'${sign}'`, joined(' ', ']\n [')),
    ']]',
  ),
  'NumPy code': wrapped('board = np.array([[', joined(', ', '],\n    ['), ']])'),
  'a code fence': wrapped('```\n', joined(' ', '\n'), '\n```'),
  'numbered rows': named('12345', '', ' ', ' '),
  'numbered rows with colons': named('12345', '', ': ', ' '),
  'a numbered list': named('12345', '', '. ', ' '),
  'rows and columns from 1': named('12345', '12345', ' ', ' '),
  'rows and columns from 0': named('01234', '01234', ' ', ' '),
  'lettered rows': named('abcde', '12345', ' ', ' '),
  'a chessboard': named('down', 'abcde', ' ', ' '),
  'a data frame': named('01234', '01234', ',', ','),
};

/** With nothing between the cells, a number of two digits cannot be told from two numbers. */
const TIGHT_LAYOUTS = {
  'signs in a row': joined('', ''),
  lines: joined('', '\n'),
  slashes: joined('', '/'),
  'spaces between rows': joined('', ' '),
  'numbered rows under letters': named('12345', 'abcde', ' ', ''),
};

const boardsOf = (sizes) =>
  fc
    .constantFrom(...sizes)
    .chain((size) => fc.array(fc.constantFrom(...'XO.'), { minLength: size ** 2, maxLength: size ** 2 }));

function check({ sign, sizes = [3, 4, 5], needsO }, layout) {
  const property = fc.property(boardsOf(sizes), fc.boolean(), (cells, hasTitle) => {
    // Without a -1, a board of ones and zeros is one in the default digits.
    fc.pre(!needsO || cells.includes('O'));
    const size = Math.sqrt(cells.length);
    const signs = cells.map((mark, cell) => sign(mark, cell, size));
    const text = layout(Array.from({ length: size }, (_, row) => signs.slice(row * size, (row + 1) * size)));
    const parsed = parseBoard(hasTitle ? `\ufeffGame 10: X vs O\n\n${text}\n`.replaceAll('\n', '\r\n') : text);

    const mayBeNumberOrMark = signs[0] === '0' && signs.slice(1).every((other) => /[XO]/i.test(other));
    const read = 'error' in parsed ? parsed.error : cellsOf(parsed.board);
    // Nine cells with seven minus signs are also sixteen cells with dashes for the empty ones.
    if (/^[-01]{16}$/.test(text)) return void expect(read).toBe('ambiguousMinus');
    expect(read, text).toBe(mayBeNumberOrMark ? 'ambiguousZero' : cells.join(''));
  });
  fc.assert(property, { numRuns: 40 });
}

describe.each(Object.entries(SPELLINGS))('a board in %s', (_, spelling) => {
  test.each(Object.entries(LAYOUTS))('reads back from %s', (_, layout) => check(spelling, layout));

  if (spelling.sizes?.[0] === 4) return;
  test.each(Object.entries(TIGHT_LAYOUTS))('reads back from %s', (_, layout) =>
    check({ ...spelling, sizes: [3] }, layout),
  );
});

test.each(Object.entries(GRIDS))('a board with spaces for empty cells reads back from %s', (_, layout) => {
  check({ sign: marks('X', 'O', () => ' ') }, layout);
});

test.each(['dots', 'numbers from 1'])('a board in %s may have a numeric id and result', (name) => {
  check({ ...SPELLINGS[name], sizes: [3] }, wrapped('17;', joined(';', ';'), ';0'));
});

test('numbered rows of letters may be pasted into Discord', () => {
  check(SPELLINGS.dots, pasted(named('12345', 'abcde', ' ', '')));
});

test('a number in the wrong cell is never read', () => {
  const property = fc.property(
    boardsOf([3, 4, 5]),
    fc.nat(),
    fc.constantFrom(...Object.values(LAYOUTS)),
    (cells, choice, layout) => {
      const size = Math.sqrt(cells.length);
      const signs = cells.map((mark, cell) => (mark === '.' ? `${cell + 1}` : mark));
      // The middle cell's number is now there twice.
      const middle = cells.length >> 1;
      signs[middle] = signs[middle + 1 + (choice % (size - 1))] = `${middle + 1}`;
      const rows = Array.from({ length: size }, (_, row) => signs.slice(row * size, (row + 1) * size));
      expect(parseBoard(layout(rows)), layout(rows)).toHaveProperty('error');
    },
  );
  fc.assert(property, { numRuns: 1000 });
});
