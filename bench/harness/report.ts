// The rows that a part resolves to, and the table that is made of them.

import { median, sum } from './statistics.js';

export interface Row {
  readonly measure: string;
  readonly ours: string;
  /** The same figure for each other bot, by its name. */
  readonly others?: Record<string, string>;
}

export const written = (value: number): string =>
  value.toLocaleString('en-US', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });

function withRange(values: readonly number[]): string {
  const range = values.length > 1 ? ` (${written(Math.min(...values))}–${written(Math.max(...values))})` : '';
  return written(median(values)) + range;
}

/** A figure, given its value in each run. */
export const figure = (measure: string, values: readonly number[]): Row => ({ measure, ours: withRange(values) });

/** Failures are added up over the runs, since a median would hide a bad run. */
export const total = (measure: string, counts: readonly number[]): Row => ({
  measure: `${measure}, in all runs`,
  ours: written(sum(counts)),
});

/** A figure beside that of other bots. A ratio is ours to theirs, and is taken within each round of runs. */
export function comparison(measure: string, ours: readonly number[], others: Record<string, readonly number[]>): Row {
  const cells = Object.entries(others).map(([name, theirs]) => {
    const ratio = median(ours.map((value, run) => value / theirs[run]));
    return [name, `${withRange(theirs)}, ratio ${ratio.toFixed(2)}`];
  });
  return { ...figure(measure, ours), others: Object.fromEntries(cells) };
}

export function markdownOf(rows: readonly Row[]): string {
  const names = [...new Set(rows.flatMap(({ others = {} }) => Object.keys(others)))];
  const head = ['Measure', 'This bot', ...names];
  const body = rows.map(({ measure, ours, others }) => [measure, ours, ...names.map((name) => others?.[name] ?? '')]);
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((cells) => cells[column].length)));
  const lineOf = (cells: readonly string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  return [head, widths.map((width) => '-'.repeat(width)), ...body].map(lineOf).join('\n');
}
