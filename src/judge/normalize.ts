// This file gives each character one spelling, and removes a code fence or source code around the board.

/** The last of these draws a key around a digit, as in the emoji that bots number their cells with. */
const INVISIBLE = /\u200b|\ufe0e|\ufe0f|\ufeff|\u20e3/g;
const CODE_FENCE = /```(?:text|txt|ansi|c|cpp|csv|js|json|py)(?=\s)|`/g;

/** Quotes around several lines or a grid enclose no single row. The `echo` of Windows passes such quotes on. */
const QUOTED_WHOLE = /^\s*(["'])(?=[^"']*[|\n])([^"']*)\1\s*$/;

const COMMENT = /\/\*.*?\*\/|\/\/[^\n]*/gs;
/** This matches the name in front of a list: `int board[3][3] =` in code, or `"board":` in JSON. */
const DECLARATION = /^[^={\n]*=\s*(?=[[{(])|"\w+"\s*:/m;
/** This matches what NumPy and its like put around a list: `np.array(` in front, and `dtype=int8` behind. */
const ARRAY_CALL = /\b[a-z][\w.]+(?=\(\s*\[)|\bdtype=[\w.<'"]+/gi;
const NULL = /\b(?:null|None)\b/g;

/** Some programs export the digit 1 as `1.0`, `1.` or `1.00e+00`. */
const DECIMAL = /(?<![\w.])(\d)(?:\.0*|(?:\.0*)?e\+00)(?![\w.])/gi;

/** Text that is copied out of Discord has each emoji's shortcode in place of the emoji. */
const SHORTCODES = new Map([
  [':x:', '❌'],
  [':heavy_multiplication_x:', '✖'],
  [':negative_squared_cross_mark:', '❎'],
  [':regional_indicator_x:', 'X'],
  [':o:', '⭕'],
  [':o2:', 'O'],
  [':regional_indicator_o:', 'O'],
  [':white_large_square:', '⬜'],
  [':black_large_square:', '⬛'],
  ...'zero one two three four five six seven eight nine'
    .split(' ')
    .map((name, digit) => [`:${name}:`, `${digit}`] as const),
]);

export function normalize(text: string): string {
  const plain = withoutDecimals(text)
    .normalize('NFKC')
    .replace(INVISIBLE, '')
    .replace(/\r\n?/g, '\n')
    .replace(/、/g, ',')
    .replace(/[“”]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/[─-╿]/g, asciiStroke)
    .replace(/:\w+:/g, (shortcode) => SHORTCODES.get(shortcode.toLowerCase()) ?? shortcode)
    .replace(QUOTED_WHOLE, '$2')
    .replace(CODE_FENCE, '');
  return /[[{(]/.test(plain) ? withoutCellBrackets(withoutCode(plain)) : plain;
}

/** `1.0` could also be a row of three cells, so it is a number only if the text has enough of them for a board. */
const withoutDecimals = (text: string): string =>
  (text.match(DECIMAL)?.length ?? 0) >= 9 ? text.replace(DECIMAL, '$1') : text;

function asciiStroke(boxDrawing: string): string {
  if ('│┃║'.includes(boxDrawing)) return '|';
  return '─━═'.includes(boxDrawing) ? '-' : '+';
}

/** Only a list in brackets counts as code, because in `*#./*#.` the slash and the star start no comment. */
const withoutCode = (text: string): string =>
  /[,=]/.test(text)
    ? text.replace(COMMENT, ' ').replace(ARRAY_CALL, '').replace(DECLARATION, '').replace(NULL, '""')
    : text;

/** Brackets around one sign mark a cell, as in the bot's winning line. Spaces keep the columns aligned. */
const withoutCellBrackets = (text: string): string =>
  text.replace(/\[ \]/g, ' . ').replace(/\[([^\s[\],]|[-−+ \d]\d)\]/g, ' $1 ');
