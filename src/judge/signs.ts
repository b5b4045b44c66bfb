import type { Mark } from '../rules/board.js';

/** One way of writing cells: what each of its signs stands for. */
export type Alphabet = ReadonlyMap<string, Mark | null>;

/** The sign of a cell in which nothing is written, such as an empty CSV field. */
export const BLANK = ' ';

const FREE = `${BLANK}._-–·bB⬜⬛`;

const alphabet = (x: string, o: string, free: string): Alphabet =>
  new Map<string, Mark | null>([
    ...[...x].map((sign) => [sign, 'X'] as const),
    ...[...o].map((sign) => [sign, 'O'] as const),
    ...[...free].map((sign) => [sign, null] as const),
  ]);

/**
 * A board keeps to one alphabet, because a mixture has a second meaning: among letters a `*` is
 * often a free cell, and beside dots a 2 is often the second player.
 */
const ALPHABETS: readonly Alphabet[] = [
  // The escapes are Cyrillic letters that look exactly like X and O.
  alphabet('Xx\u0425\u0445×❌', 'Oo\u041e\u043e0○⭕', FREE),
  alphabet('1', '0', '2'),
  alphabet('1', '0', FREE),
  alphabet('*', '#', FREE),
];

export const isSign = (text: string): boolean => ALPHABETS.some((signs) => signs.has(text));

/** The alphabet that has the most of these signs. */
export function closestAlphabet(signs: readonly string[]): Alphabet {
  const score = (candidate: Alphabet): number => signs.filter((sign) => candidate.has(sign)).length;
  return (
    ALPHABETS.find((candidate) => signs.every((sign) => candidate.has(sign))) ??
    ALPHABETS.reduce((best, candidate) => (score(candidate) > score(best) ? candidate : best))
  );
}
