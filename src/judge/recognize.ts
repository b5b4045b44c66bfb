// The command line uses these tests to tell a board, even a mistyped one, from the other things that it is given.
import { isHeader } from './labels.js';
import { normalize } from './normalize.js';
import { parseBoard } from './parser.js';
import { SIZES } from './rows.js';
import { Signs } from './signs.js';
import { MAX_LENGTH } from './unreadable.js';

/** A word with fewer characters is more likely a file's name than a board that lacks some cells. */
const SHORTEST_MISTYPED_BOARD = 7;

export const isBoard = (text: string, digits: string): boolean => !('error' in parseBoard(text, digits));

/** A board with one wrong letter or a missing cell counts too, so that its writer is told about that fault. */
export const looksLikeBoard = (text: string, digits: string): boolean =>
  isBoard(text, digits) ||
  (text.length >= SHORTEST_MISTYPED_BOARD && Signs.for(digits).countForeign(normalize(text)) < 2);

/** Tells whether a line in a list of boards holds nothing, or only a code fence. */
export function isBlankLine(line: string): boolean {
  if (line.length > MAX_LENGTH) return false;
  if (/^\s*(?:```\w*\s*)?$/.test(line)) return true;
  // A spreadsheet exports an empty row as a line of delimiters, which is a board only if it has just enough fields.
  return /^[\s,"]*$|^[\s;"]*$/.test(line) && !SIZES.includes(Math.sqrt(line.split(/[,;]/).length));
}

/** Tells whether a line above a list of boards is a title or a CSV header. */
export function isHeaderLine(line: string, digits: string): boolean {
  if (line.length > MAX_LENGTH || !isHeader(normalize(line), Signs.for(digits))) return false;
  // A spreadsheet pads its title with commas, which would otherwise read as a label and an empty board.
  return /^[^,;\t]+[,;\s]*$/.test(line) ? !isBoard(line.replace(/[,;\s]+$/, ''), digits) : !isBoard(line, digits);
}
