import { alignedRows, alignedText } from './aligned.js';
import { squaresIn } from './margins.js';
import type { Rows } from './rows.js';
import { separatedRows } from './separated.js';
import type { Signs } from './signs.js';

export interface Layouts {
  readonly text: string;
  /** These are the rows as they were written. An error counts its cells in them. */
  readonly written: Rows;
  /** These are all the ways to cut the text into cells. Some of them may be no board. */
  readonly candidates: readonly Rows[];
}

/** Cuts a text into cells in every way that its writer may have meant. `size` is the board's size, if it is known. */
export function layoutsOf(text: string, signs: Signs, size?: number): Layouts {
  const aligned = alignedText(text);
  const byPosition = aligned ? alignedRows(aligned) : [];
  const lines = aligned?.lines ?? [];
  const isFramed = aligned?.enclosure === 'bars';

  const [first] = byPosition;
  if (first && aligned?.enclosure && lines.length > 1) {
    // An indent as wide as the frame could still be an empty first cell, in a grid whose marks are not centred.
    const mayBeGrid = isFramed && text.includes(`${' '.repeat(lines[0]?.length ?? 0)}|${lines[0]}|`);
    return { text, written: first, candidates: mayBeGrid ? [separatedRows(text, size), ...byPosition] : byPosition };
  }

  // `| X |` may be three cells, of which the outer two are empty. `| X     |` can only be a row in a frame.
  const isFrame =
    isFramed && lines.some((line) => line.length >= 3 && line.includes(' ') && !/^( *)\S\1$|^ *$/.test(line));
  const written = separatedRows(isFrame ? lines.join('\n') : text, size);
  return { text, written, candidates: [...squaresIn(written, signs, size), ...byPosition] };
}

/** Tells whether the text seems to have spaces for its empty cells, so that an error can say so. */
export function usesSpaces(text: string, signs: Signs): boolean {
  const lines = alignedText(text)?.lines ?? [];
  const hasGaps = lines.some((line) => (lines.length >= 3 ? / / : /^ | {2}/).test(line));
  return hasGaps && ![...lines.join('')].some((sign) => signs.isPlaceholder(sign));
}
