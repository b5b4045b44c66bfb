import { drawBoard } from '../../src/rules/drawing.js';

export const boardOf = (cells) => [...cells].map((sign) => (sign === '.' ? null : sign));

/** The rows of cells such as `XO.`, with the signs for X, O and a free cell swapped for these. */
export function rowsIn(cells, signs) {
  const size = Math.sqrt(cells.length);
  const [x, o, empty] = signs;
  const rows = [];
  for (let cell = 0; cell < cells.length; cell++) {
    if (cell % size === 0) rows.push([]);
    rows[rows.length - 1].push(cells[cell] === 'X' ? x : cells[cell] === 'O' ? o : empty);
  }
  return rows;
}

const joined = (signs, betweenCells, betweenRows) => (cells) =>
  rowsIn(cells, signs)
    .map((row) => row.join(betweenCells))
    .join(betweenRows);

const drawn = (cells) => drawBoard(boardOf(cells), { line: [0, 1, 2].filter((cell) => cells[cell] !== '.') });
const unnumbered = (cells) => drawn(cells).replace(/^.*\n/, '').replace(/^.{3}/gm, '');
const framed = (cells, bar, rule) =>
  `${rule}\n${bar} ${joined('XO ', ` ${bar} `, ` ${bar}\n${rule}\n${bar} `)(cells)} ${bar}\n${rule}`;
const inFrame = (cells, gap, padding) => rowsIn(cells, 'XO ').map((row) => `|${padding}${row.join(gap)}${padding}|`);
const spacedFrame = (cells) => ['---------', ...inFrame(cells, ' ', ' '), '---------'].join('\n');
const spacedRows = (cells) => rowsIn(cells, 'XO ').map((row) => row.join(''));
const trimmed = (text) => text.replace(/ +$/gm, '');
const numbered = (cells, signs, between) => {
  const rows = rowsIn(cells, signs);
  const header = ['', ...rows.map((_, index) => index + 1)];
  return [header, ...rows.map((row, index) => [index + 1, ...row])].map((row) => row.join(between)).join('\n');
};
const EMPTY_FIELDS = ['x', 'o', ''];

/** Every way of writing a board that the judge promises to read. */
export const SPELLINGS = {
  'signs in a row': joined('XO.', '', ''),
  'digits in a row': joined('102', '', ''),
  'one sign per line': joined('XO.', '\n', '\n'),
  lines: joined('xo_', '', '\n'),
  slashes: joined('XO-', '', '/'),
  'semicolons between rows': joined('XOb', '', ';'),
  'commas between rows': joined('XO.', '', ', '),
  'bars between rows': joined('XO-', '', '|'),
  'spaces between rows': joined('XO.', '', ' '),
  'spaces between cells': joined('102', ' ', ' / '),
  'zero for O': joined('X0.', ' ', '\n'),
  'stars and hashes': joined('*#.', '', '/'),
  emoji: joined(['❌', '⭕\ufe0f', '⬜\ufe0f'], '', '\n'),
  'dark emoji': joined('❌⭕⬛', '', ' '),
  Cyrillic: joined('\u0445\u043e.', '', ' '),
  'full width': joined('１０２', '，', '\n'),
  braces: (cells) => `{${joined('102', ',', '},{')(cells)}}`,
  'a C initialiser': (cells) =>
    `/* 1 = X, 0 = O */\nint board[N][N] =\n{\n  {${joined('102', ', ', '}, // x, o\n  {')(cells)}},\n};\n`,
  'a flat C array': (cells) => `char b[] = {\n${joined(["'X'", "'O'", "' '"], ', ', ',\n')(cells)},\n};`,
  'a matrix': (cells) => `[${joined('102', ' ', '; ')(cells)}]`,
  'a bracket per cell': joined(['[X]', '[O]', '[ ]'], '', '\n'),
  JSON: (cells) => JSON.stringify(rowsIn(cells, [1, 0, 2])),
  'indented JSON': (cells) => JSON.stringify({ board: rowsIn(cells, ['X', 'O', null]) }, null, 2),
  'JSON with empty strings': (cells) => JSON.stringify(rowsIn(cells, EMPTY_FIELDS).flat()),
  'JSON rows': (cells) => JSON.stringify(rowsIn(cells, 'XO.').map((row) => row.join(''))),
  CSV: joined(EMPTY_FIELDS, ',', '\n'),
  'CSV of decimals': joined(['1.0', '0.0', '2.0'], ',', '\n'),
  'a Markdown table': (cells) =>
    `| ${joined('XO ', ' | ', ' |\n| ')(cells)} |`.replace('\n', '\n| --- | --- | --- |\n'),
  'CSV on one line': joined(EMPTY_FIELDS, ',', ','),
  'CSV with a comma after each row': (cells) => `${joined(EMPTY_FIELDS, ',', ',\n')(cells)},`,
  'CSV pasted into Discord': joined('xob', ',', ' '),
  'quoted CSV': joined(['"x"', '"o"', '""'], ',', '\n'),
  semicolons: joined(EMPTY_FIELDS, ';', '\n'),
  'commas and bars': joined('xob', ',', '|'),
  'commas and semicolons': joined(EMPTY_FIELDS, ',', ';'),
  tabs: joined(EMPTY_FIELDS, '\t', '\n'),
  'bars without rules': joined('XO ', '|', '\n'),
  'digits between bars': joined('102', ' | ', '\n'),
  'a framed grid': (cells) => framed(cells, '|', '+---+---+---+'),
  'box drawing': (cells) => framed(cells, '│', '├───┼───┼───┤'),
  'our board': drawn,
  'our board, trimmed': (cells) => drawn(cells).trim(),
  'our board in a code fence': (cells) => `\`\`\`text\n${drawn(cells)}\n\`\`\``,
  'our board pasted into Discord': (cells) => `\`\`\`\n${drawn(cells)}\n\`\`\``.replaceAll('\n', ' '),
  'our board without column numbers': (cells) => drawn(cells).replace(/^.*\n/, ''),
  'our board without numbers': (cells) => unnumbered(cells).trim(),
  'our board without numbers, pasted into Discord': (cells) => unnumbered(cells).replace(/\s+/g, ' ').trim(),
  'a frame with spaces': spacedFrame,
  'a frame with spaces, pasted into Discord': (cells) => spacedFrame(cells).replaceAll('\n', ' '),
  'a tight frame': (cells) => inFrame(cells, '', '').join('\n'),
  'a wide frame': (cells) => inFrame(cells, '   ', ' ').join('\n').replaceAll('|', '│'),
  'a frame with dashes': (cells) => `|${joined('XO-', '', '|\n|')(cells)}|`,
  'JSON rows with spaces': (cells) => JSON.stringify(spacedRows(cells)),
  'quoted lines with spaces': (cells) => `'${spacedRows(cells).join("'\n'")}'`,
  NumPy: (cells) => `[[${joined(["'X'", "'O'", "' '"], ' ', ']\n [')(cells)}]]`,
  shortcodes: joined([':x:', ':o:', ':white_large_square:'], '', ' '),
  'a trailing comma': (cells) => `${joined('xob', ',', ',')(cells)},`,
  'a label column': (cells) => `${joined(EMPTY_FIELDS, ',', ',')(cells)},draw`,
  'an id and a numeric label': (cells) => `17;${joined('xob', ';', ';')(cells)};0`,
  'numbered CSV': (cells) => numbered(cells, EMPTY_FIELDS, ','),
  'numbered signs': (cells) => numbered(cells, 'XO.', ' '),
};

/** In these layouts, the text of some boards could also mean another board, so the judge may refuse it. */
export const AMBIGUOUS_SPELLINGS = {
  'one string with spaces': (cells) => `"${spacedRows(cells).join('')}"`,
  'lines with spaces': joined('XO ', '', '\n'),
  'spaced lines with spaces': joined('XO ', ' ', '\n'),
  'indented lines with spaces': (cells) => joined('XO ', '', '\n')(cells).replace(/^/gm, '  '),
  'an indented frame': (cells) => inFrame(cells, '', '').join('\n').replace(/^/gm, '    '),
  'bars with left-aligned marks': joined(['X  ', 'O  ', '   '], '|', '\n'),
  'a spreadsheet with a title and a gap': (cells) => {
    const gap = ','.repeat(Math.sqrt(cells.length) - 1);
    return `Round two${gap}\n${gap}\n${joined(EMPTY_FIELDS, ',', '\n')(cells)}`;
  },
  'a Markdown table with an empty header': (cells) =>
    `${'| '.repeat(Math.sqrt(cells.length))}|\n|---|---|---|\n|${joined('XO ', '|', '|\n|')(cells)}|`,
};

/** These layouts lose the spaces that tell the columns apart, so the judge must refuse most boards in them. */
export const LOSSY_SPELLINGS = {
  'trimmed lines with spaces': (cells) => trimmed(joined('XO ', '', '\n')(cells)),
  'trimmed spaced lines with spaces': (cells) => trimmed(joined('XO ', ' ', '\n')(cells)),
  'trimmed indented lines with spaces': (cells) => trimmed(joined('XO ', '', '\n')(cells).replace(/^/gm, ' ')),
};
