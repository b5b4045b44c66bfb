import { COLUMN_NUMBERS } from './layouts.js';
import { isSign } from './signs.js';

const INVISIBLE = /\u200b|\ufe0e|\ufe0f|\ufeff/g;
const CODE_FENCE = /```(?:text|txt|ansi|c|cpp|csv|js|json|py)(?=\s)|`/g;

const COMMENT = /\/\*.*?\*\/|\/\/[^\n]*/gs;
/** What names a list: `int board[3][3] =` in code, or `"board":` in JSON. */
const DECLARATION = /^[^={\n]*=\s*(?=[[{(])|"\w+"\s*:/m;
const NOTHING = /\b(?:null|None)\b/g;

/** Enough letters and dots for a whole board. */
const RUN_OF_CELLS = /(?:[xob._][\s,;/|]*){9}/i;

/** Leaves one spelling of each character, and removes the code fence or source code around a board. */
export function unwrap(text: string): string {
  const plain = text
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

function asciiStroke(boxDrawing: string): string {
  if ('│┃║'.includes(boxDrawing)) return '|';
  return '─━═'.includes(boxDrawing) ? '-' : '+';
}

/** The text from its first line that may belong to a board. The last line is never a title. */
export function withoutTitle(text: string): string {
  const lines = text.split('\n');
  const start = lines.findIndex((line) => line.trim() !== '' && !isTitle(line));
  const lastTitle = lines.slice(0, Math.max(start, 0)).findLastIndex(isTitle);
  return lines.slice(lastTitle + 1).join('\n');
}

/** One stray letter or digit is a slip in a row of cells. It takes two to make a title. */
function isTitle(line: string): boolean {
  const strays = line.match(/[\p{L}\p{N}]/gu)?.filter((character) => !isSign(character)) ?? [];
  return strays.length >= 2 && !COLUMN_NUMBERS.test(line) && !RUN_OF_CELLS.test(line);
}
