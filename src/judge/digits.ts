/** A string of digits names the digit for X, for O and for an empty cell, in that order. */
export const DEFAULT_DIGITS = '102';

/** These are the two common conventions. The judge suggests one of them when only that one gives a reachable board. */
export const COMMON_DIGITS = [DEFAULT_DIGITS, '120'];

/** Returns the text as three different ASCII digits, or `undefined` if it is anything else. */
export function parseDigits(text: string): string | undefined {
  const digits = text.normalize('NFKC');
  return /^\d{3}$/.test(digits) && new Set(digits).size === 3 ? digits : undefined;
}

export function meaningOf(digits: string): { x: string; o: string; empty: string } {
  const [x = '', o = '', empty = ''] = digits;
  return { x, o, empty };
}
