import { COLUMN_NUMBERS } from './layouts.js';
import { isSign } from './signs.js';

const INVISIBLE = /\u200b|\ufe0e|\ufe0f|\ufeff/g;
const CODE_FENCE = /```(?:text|txt|ansi|c|cpp|csv|js|json|py)(?=\s)|`/g;

const COMMENT = /\/\*.*?\*\/|\/\/[^\n]*/gs;
/** What names a list: `int board[3][3] =` in code, or `"board":` in JSON. */
const DECLARATION = /^[^={\n]*=\s*(?=[[{(])|"\w+"\s*:/m;
const NOTHING = /\b(?:null|None)\b/g;

/** A digit as some programs export it: `1.0` or `1.`. */
const DECIMAL = /(?<![\w.])([012])\.0*(?![\w.])/g;

/** Enough letters and dots for a whole board. */
const RUN_OF_CELLS = /(?:[xob._][\s,;/|]*){9}/i;

/** Leaves one spelling of each character, and removes the code fence or source code around a board. */
export function unwrap(text: string): string {
  const plain = withoutDecimals(text)
    .normalize('NFKC')
    .replace(INVISIBLE, '')
    .replace(/\r\n?/g, '\n')
    .replace(/、/g, ',')
    .replace(/[─-╿]/g, asciiStroke)
    .replace(CODE_FENCE, '');
  // Only a list in brackets has comments: in `*#./*#*/..#` the stars and slashes are cells and row ends.
  const isCode = /[[{(]/.test(plain) && /[,=]/.test(plain);
  return isCode ? plain.replace(COMMENT, ' ').replace(DECLARATION, '').replace(NOTHING, '""') : plain;
}

/** `1.0` could also be a row of three cells, but no board has nine rows. */
const withoutDecimals = (text: string): string =>
  (text.match(DECIMAL)?.length ?? 0) >= 9 ? text.replace(DECIMAL, '$1') : text;

function asciiStroke(boxDrawing: string): string {
  if ('│┃║'.includes(boxDrawing)) return '|';
  return '─━═'.includes(boxDrawing) ? '-' : '+';
}

/** The text from its first line that may belong to a board. A title needs something below it. */
export function withoutTitle(text: string): string {
  const lines = text.split('\n');
  // A line of nothing but tabs is a row of free cells.
  const start = lines.findIndex((line) => /\S|\t\t/.test(line) && !isTitle(line));
  const lastTitle = lines.slice(0, Math.max(start, 0)).findLastIndex(isTitle);
  return lines.slice(lastTitle + 1).join('\n');
}

/** One stray letter or digit is a slip in a row. Two make a title, unless the line also holds cells. */
function isTitle(line: string): boolean {
  const strays = line.match(/[\p{L}\p{N}]/gu)?.filter((character) => !isSign(character)) ?? [];
  const cells = line.split(/[,;|\t]/).filter((field) => isSign(field.trim()));
  return strays.length >= 2 && cells.length < 2 && !RUN_OF_CELLS.test(line) && !COLUMN_NUMBERS.test(line);
}
