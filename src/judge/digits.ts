/** A string of digits names the digit for X, for O and for an empty cell, in that order. */
export const DEFAULT_DIGITS = '102';

/** A board with a -1 is read in these digits, unless the given ones say what a -1 is. */
export const SIGNED_DIGITS = '1,-1,0';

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
