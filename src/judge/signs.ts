// A sign is what a cell is written with. This file says which signs there are, and what each of them means.
import { type Board, type Cell, type Mark, upTo } from '../rules/board.js';

/** A string of digits names the digit for X, for O and for an empty cell, in that order. */
export const DEFAULT_DIGITS = '102';

/** A board with a -1 is read in these digits, unless the given ones say what a -1 is. */
const SIGNED_DIGITS = '1,-1,0';

/** These are the common conventions. The judge suggests one of them when only that one gives a reachable board. */
export const COMMON_DIGITS = [DEFAULT_DIGITS, '120', '1,0,-1', '-1,1,0', '0,1,-1'];

const DIGIT = /-1|\d/g;

/** Returns three different digits in the form `120`, or `1,0,-1` if one is -1. Any other text gives `undefined`. */
export function parseDigits(text: string): string | undefined {
  const plain = text.normalize('NFKC').trim();
  const digits = plain.match(DIGIT) ?? [];
  if (!/^(?:(?:-1|\d),? ?){3}$/.test(plain) || new Set(digits).size < 3) return undefined;
  return digits.join(plain.includes('-') ? ',' : '');
}

export function meaningOf(digits: string): { x: string; o: string; empty: string } {
  const [x = '', o = '', empty = ''] = digits.match(DIGIT) ?? [];
  return { x, o, empty };
}

/** This sign stands for a cell in which nothing is written, such as an empty CSV field. */
export const BLANK = ' ';

const EMPTY = `${BLANK}._-–·bB⬜⬛`;
/** The escapes are Cyrillic letters that look like X and O. */
const CROSSES = 'Xx\u0425\u0445×❌✖❎';
const NOUGHTS = 'Oo\u041e\u043e○⭕';

// The layouts take every sign to be one character, so -1 and the numbers from 10 are replaced with these.
// No text has them already, because `normalize` has turned them into plain characters.
const MINUS_ONE = '⁻';
const TEN_TO_25 = '⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳㉑㉒㉓㉔㉕';

const NUMBERS = `0123456789${TEN_TO_25}`;
const KEYPAD = '789456123';

/** Two digits beside a dash, a dot or a colon are part of a date or a time. */
const TWO_DIGITS = /(?<![-\d.:])(?:[01]\d|2[0-5])(?![-\d.:])/g;

/** Undoes the replacement above, so that an error quotes what was written. */
export const asWritten = (sign: string): string => sign.replaceAll(MINUS_ONE, '-1').normalize('NFKC');

/**
 * An alphabet is one way of writing cells. A board must keep to one alphabet, because a mixture is ambiguous:
 * among letters a `*` is often an empty cell, and beside dots a 2 is often the second player.
 */
interface Alphabet {
  /** This maps each sign to a mark, or to `null` for an empty cell. */
  readonly meanings: ReadonlyMap<string, Mark | null>;
  /** If empty cells show their number, this is the sign of each cell while it is empty. */
  readonly numbering?: string;
  /** If the marks are digits, these are the digits for X, O and an empty cell. */
  readonly digits?: string;
}

export interface Reading {
  readonly board: Board;
  readonly notation: Notation['name'];
  /** A board in digits has the digits that it was read in, because their meaning differs between writers. */
  readonly digits: string | undefined;
}

/**
 * A notation is a group of alphabets that agree on which characters are signs. That decides what is a title or a
 * label, so a text is cut into cells once for each notation: `4 O 6` is a row only where empty cells are numbered.
 */
export class Notation {
  readonly name: 'plain' | 'signed' | 'numbered';
  readonly #alphabets: readonly Alphabet[];
  readonly #signs: ReadonlySet<string>;
  readonly #foreign: RegExp;

  constructor(name: Notation['name'], alphabets: readonly Alphabet[]) {
    this.name = name;
    this.#alphabets = alphabets;
    this.#signs = new Set(alphabets.flatMap(({ meanings, numbering = '' }) => [...meanings.keys(), ...numbering]));
    const known = [...this.#signs].join('').replace(/[^\p{L}\p{N}]/gu, '');
    // Where every digit is a sign, only its punctuation tells a date from a row.
    const date = name === 'numbered' ? '|(?<=\\d)[-.:](?=\\d)' : '';
    this.#foreign = new RegExp(`(?![${known}])[\\p{L}\\p{N}]${date}`, 'gu');
  }

  /** Returns the text with one character for each sign, in each way that could be meant. There may be none. */
  respell(text: string): string[] {
    if (this.name === 'plain') return [text];
    // The space keeps the columns of ` 1-1 0` apart, but it would cut a row of `1-10 010 0-10` in two.
    if (this.name === 'signed') return /[-−]1/.test(text) ? [signed(text, ' '), signed(text, '')] : [];
    if (!/\d/.test(text) || /^[-012\s,;|/]*$/.test(text)) return [];
    // `12` is two cells of a small board, or one of a large board.
    return [...new Set([text, text.replace(TWO_DIGITS, (number) => NUMBERS.charAt(Number(number)))])];
  }

  has(text: string): boolean {
    return this.#signs.has(text);
  }

  /** Tells whether the text is a visible sign for an empty cell, such as a dot. */
  isPlaceholder(text: string): boolean {
    const isEmpty = ({ meanings, numbering }: Alphabet): boolean =>
      meanings.get(text) === null || !!numbering?.includes(text);
    return text !== BLANK && this.#alphabets.some(isEmpty);
  }

  /** Counts the letters and digits that no cell is written with. They are what tells a word from a row of cells. */
  countForeign(text: string): number {
    return text.match(this.#foreign)?.length ?? 0;
  }

  /** Returns the board that the cells make, if one alphabet has them all. */
  read(cells: readonly string[]): Reading | undefined {
    if (this.name === 'signed' && !cells.includes(MINUS_ONE)) return undefined;
    // A full board shows no number, so it is the plain notation's to read.
    const alphabet = this.#alphabets.find(
      (one) =>
        cells.every((_, cell) => fits(one, cells, cell)) &&
        (!one.numbering || cells.some((sign) => !one.meanings.has(sign))),
    );
    if (!alphabet) return undefined;
    const board = cells.map((sign) => alphabet.meanings.get(sign) ?? null);
    const digits = cells.every((sign) => EMPTY.includes(sign)) ? undefined : alphabet.digits;
    return { board, notation: this.name, digits };
  }

  /** Returns the cells that do not fit the alphabet which has most of them, so that an error can point at one. */
  misfits(cells: readonly string[]): Cell[] {
    return this.#alphabets
      .map((alphabet) => upTo(cells.length).filter((cell) => !fits(alphabet, cells, cell)))
      .reduce((fewest, misfits) => (misfits.length < fewest.length ? misfits : fewest));
  }
}

const fits = ({ meanings, numbering }: Alphabet, cells: readonly string[], cell: Cell): boolean =>
  meanings.has(cells[cell] ?? '') || (numbering?.length === cells.length && numbering[cell] === cells[cell]);

/** Programs also write +1, and NumPy writes -0 after it has swapped the sides. */
const signed = (text: string, padding: string): string =>
  text.replace(/[-−]1/g, padding + MINUS_ONE).replace(/(?<![-+])(?:\+(?=1)|-(?=0\b))/g, padding);

const meaningsOf = (x: string, o: string, empty: string): Alphabet['meanings'] =>
  new Map<string, Mark | null>([
    ...[...x].map((sign) => [sign, 'X'] as const),
    ...[...o].map((sign) => [sign, 'O'] as const),
    ...[...empty].map((sign) => [sign, null] as const),
  ]);

function digitAlphabets(digits: string): Alphabet[] {
  const [x = '', o = '', empty = ''] = Object.values(meaningOf(digits)).map((digit) => digit.replace('-1', MINUS_ONE));
  return [empty, EMPTY].map((signs) => ({ meanings: meaningsOf(x, o, signs), digits }));
}

/** Cells are numbered from 1 or from 0 on a board of any size, and on 3x3 also as on a keypad. */
function numberedAlphabets(zero: string): Alphabet[] {
  const numberings = [
    KEYPAD,
    ...[9, 16, 25].flatMap((count) => [NUMBERS.slice(1, count + 1), NUMBERS.slice(0, count)]),
  ];
  return numberings.flatMap((numbering) => [
    { meanings: meaningsOf(CROSSES, NOUGHTS + (numbering.includes('0') ? '' : zero), ''), numbering },
    { meanings: meaningsOf('*', '#', ''), numbering },
  ]);
}

type Notations = readonly [plain: Notation, numbered: Notation, ...signed: Notation[]];

/** A stream of boards asks for the same digits on every line. */
const notationsByDigits = new Map<string, Notations>();

export function notationsFor(digits: string): Notations {
  const known = notationsByDigits.get(digits);
  if (known) return known;
  const { x, o } = meaningOf(digits);
  // Among letters a zero is an O, unless the digits say otherwise.
  const zero = o === '0' ? o : '';
  // Digits in which X is not 1 rule out the usual meaning of -1.
  const signedDigits = digits.includes('-') ? [digits] : x === '1' ? [SIGNED_DIGITS] : [];
  const notations: Notations = [
    new Notation('plain', [
      ...digitAlphabets(digits),
      { meanings: meaningsOf(CROSSES, NOUGHTS + zero, EMPTY) },
      { meanings: meaningsOf('*', '#', EMPTY) },
    ]),
    new Notation('numbered', numberedAlphabets(zero)),
    ...signedDigits.map((one) => new Notation('signed', digitAlphabets(one))),
  ];
  notationsByDigits.set(digits, notations);
  return notations;
}
