/** The text of each cell, in the rows that the writer made. Neither the signs nor the shape have been checked. */
export type Rows = readonly (readonly string[])[];

export const SIZES = [3, 4, 5];

/** `concat` is several times faster than `flat`, which matters in a stream of boards. */
export const cellsIn = (rows: Rows): string[] => ([] as string[]).concat(...rows);

/** A board is a square, or one list of all its cells, written across or downwards. */
export function hasBoardShape(rows: Rows): boolean {
  const count = rows.reduce((sum, row) => sum + row.length, 0);
  const size = Math.sqrt(count);
  if (!SIZES.includes(size)) return false;
  return rows.length === 1 || rows.length === count || rows.every((row) => row.length === size);
}
