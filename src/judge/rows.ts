// Every layout cuts a text into rows. This file says when rows have the shape of a board, and finds those of a grid.

/** The text of each cell, in the rows that the writer made. Neither the signs nor the shape have been checked. */
export type Rows = readonly (readonly string[])[];

export const SIZES = [3, 4, 5];

/** `concat` is several times faster than `flat`, which matters in a stream of boards. */
export const signsIn = (rows: Rows): string[] => ([] as string[]).concat(...rows);

/** A board is a square, or one list of all its cells, written across or downwards. */
export function hasBoardShape(rows: Rows): boolean {
  const count = rows.reduce((sum, row) => sum + row.length, 0);
  const size = Math.sqrt(count);
  if (!SIZES.includes(size)) return false;
  return rows.length === 1 || rows.length === count || rows.every((row) => row.length === size);
}

/** In `___|_X_|___` the line under a row runs through its cells. */
const UNDERLINE = /__|_[^\s|_]_/;

/** Removes the horizontal lines of a grid, such as `---+---+---`, and leaves one line of text for each row. */
export function withoutGridLines(text: string): string {
  // Without bars there is no grid, and `-----` is a row of empty cells.
  if (!text.includes('|') || !/[-=+_]/.test(text)) return text;
  const bands = bandsOf(linesOfGrid(text));
  const isRuled = bands.filter((band) => band.some((line) => line.includes('|'))).length >= 3;
  return (isRuled ? bands.flatMap(withoutPadding) : bands.flat()).join('\n');
}

/** Discord turns pasted line ends into spaces, so a grid line can also be a word within a line. */
function linesOfGrid(text: string): string[] {
  const isPasted = !text.trim().includes('\n');
  const isLine = (word: string): boolean => isGridLine(word) || (isPasted && isUnderlined(word));
  return text
    .split('\n')
    .flatMap((line) =>
      isGridLine(line.trim())
        ? line
        : line.replace(/\S{5,}/g, (word) => (isLine(word) ? `\n${word}\n` : word)).split('\n'),
    );
}

/** A band is the text between two grid lines. An underlined line is the last of its band. */
function bandsOf(lines: readonly string[]): string[][] {
  const bands: string[][] = [[]];
  for (const line of lines) {
    const isRule = isGridLine(line.trim());
    if (!isRule) bands.at(-1)?.push(line);
    if (isRule || isUnderlined(line)) bands.push([]);
  }
  return bands;
}

/** In a grid with a line after each row, a tall row has lines of only bars above or below its marks. */
function withoutPadding(band: readonly string[]): string[] {
  const lines = band.map((line) => (isUnderlined(line) ? line.replaceAll('_', ' ') : line));
  const withBars = lines.filter((line) => line.includes('|'));
  const hasSigns = (line: string): boolean => /[^\s|]/.test(line);
  const emptyRow = withBars.some(hasSigns) ? -1 : lines.findIndex((line) => line.includes('|'));
  return lines.filter((line, index) => hasSigns(line) || index === emptyRow);
}

/** Single dashes between bars, as in `-|-|-`, are empty cells, and so is the gap between two bars. */
const isGridLine = (text: string): boolean =>
  /^[_ ]{5,}$/.test(text) || (/^[-=+|: ]{5,}$/.test(text) && /--|==|\+|^[- ]+$/.test(text) && !/\| *\|/.test(text));

const isUnderlined = (line: string): boolean => line.includes('|') && UNDERLINE.test(line);
