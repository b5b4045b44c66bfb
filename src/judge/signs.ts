import type { Mark } from '../rules/board.js';
import { meaningOf } from './digits.js';

/** An alphabet is one way of writing cells. It maps each sign to a mark, or to `null` for an empty cell. */
export type Alphabet = ReadonlyMap<string, Mark | null>;

/** This sign stands for a cell in which nothing is written, such as an empty CSV field. */
export const BLANK = ' ';

const EMPTY = `${BLANK}._-–·bB⬜⬛`;

const alphabet = (x: string, o: string, empty: string): Alphabet =>
  new Map<string, Mark | null>([
    ...[...x].map((sign) => [sign, 'X'] as const),
    ...[...o].map((sign) => [sign, 'O'] as const),
    ...[...empty].map((sign) => [sign, null] as const),
  ]);

/**
 * The signs that a cell may be written with. A board must keep to one alphabet, because a mixture is ambiguous:
 * among letters a `*` is often an empty cell, and beside dots a 2 is often the second player.
 */
export class Signs {
  static readonly #byDigits = new Map<string, Signs>();
  readonly #alphabets: readonly Alphabet[];
  readonly #all: ReadonlySet<string>;
  readonly #foreign: RegExp;

  /** Instances are cached, because a stream of boards asks for the same digits on every line. */
  static for(digits: string): Signs {
    const signs = Signs.#byDigits.get(digits) ?? new Signs(digits);
    Signs.#byDigits.set(digits, signs);
    return signs;
  }

  private constructor(digits: string) {
    const { x, o, empty } = meaningOf(digits);
    this.#alphabets = [
      // The escapes are Cyrillic letters that look like X and O. A zero is an O unless `digits` says otherwise.
      alphabet('Xx\u0425\u0445×❌✖❎', `Oo\u041e\u043e○⭕${o === '0' ? o : ''}`, EMPTY),
      alphabet(x, o, empty),
      alphabet(x, o, EMPTY),
      alphabet('*', '#', EMPTY),
    ];
    this.#all = new Set(this.#alphabets.flatMap((signs) => [...signs.keys()]));
    const known = [...this.#all].join('').replace(/[^\p{L}\p{N}]/gu, '');
    this.#foreign = new RegExp(`(?![${known}])[\\p{L}\\p{N}]`, 'gu');
  }

  has(text: string): boolean {
    return this.#all.has(text);
  }

  /** Tells whether the text is a visible sign for an empty cell, such as a dot. */
  isPlaceholder(text: string): boolean {
    return text !== BLANK && this.#alphabets.some((signs) => signs.get(text) === null);
  }

  /** Counts the letters and digits that no cell is written with. They are what tells a word from a row of cells. */
  countForeign(text: string): number {
    return text.match(this.#foreign)?.length ?? 0;
  }

  /** Returns the alphabet that has all these signs, if there is one. */
  alphabetOf(cells: readonly string[]): Alphabet | undefined {
    return this.#alphabets.find((signs) => cells.every((cell) => signs.has(cell)));
  }

  /** Returns the alphabet that has most of these signs, so that an error can point at one of the others. */
  closestAlphabet(cells: readonly string[]): Alphabet {
    const score = (signs: Alphabet): number => cells.filter((cell) => signs.has(cell)).length;
    return this.#alphabets.reduce((best, signs) => (score(signs) > score(best) ? signs : best));
  }
}
