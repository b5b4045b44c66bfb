import { median, sum } from './statistics.js';

export interface Row {
  readonly measure: string;
  readonly ours: string;
  readonly other?: string;
  readonly ratio?: string;
  readonly target?: string;
  readonly isMet?: boolean;
  /** A miss is a fault and not slowness, and fails the run. */
  readonly isCheck?: boolean;
}

export interface Target {
  readonly text: string;
  readonly isMet: (figures: { ours: number; ratio: number; gap: number }) => boolean;
}

export const written = (value: number): string =>
  value.toLocaleString('en-US', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });

export const under = (limit: number): Target => ({
  text: `under ${written(limit)}`,
  isMet: ({ ours }) => ours < limit,
});

export const atMost = (limit: number): Target => ({
  text: `at most ${written(limit)}`,
  isMet: ({ ours }) => ours <= limit,
});

export const atLeast = (limit: number): Target => ({
  text: `at least ${written(limit)}`,
  isMet: ({ ours }) => ours >= limit,
});

export const ratioAtMost = (limit: number): Target => ({
  text: `ratio at most ${limit}`,
  isMet: ({ ratio }) => ratio <= limit,
});

export const gapAtMost = (limit: number): Target => ({
  text: `at most ${limit} more`,
  isMet: ({ gap }) => gap <= limit,
});

/** "The same" and "flat" allow for the noise between runs. */
export const NO_WORSE = ratioAtMost(1.1);

function withRange(values: readonly number[]): string {
  const range = values.length > 1 ? ` (${written(Math.min(...values))}–${written(Math.max(...values))})` : '';
  return written(median(values)) + range;
}

/** A figure of ours, given its value in each run. */
export function figure(measure: string, ours: readonly number[], target?: Target): Row {
  const isMet = target?.isMet({ ours: median(ours), ratio: Number.NaN, gap: Number.NaN });
  return { measure, ours: withRange(ours), target: target?.text, isMet };
}

/** Each run of ours is set against the other's run in the same round. */
export function comparison(
  measure: string,
  ours: readonly number[],
  [name, theirs]: readonly [string, readonly number[]],
  target?: Target,
): Row {
  const paired = (combine: (a: number, b: number) => number): number =>
    median(ours.map((value, run) => combine(value, theirs[run] ?? Number.NaN)));
  const ratio = paired((a, b) => a / b);
  return {
    ...figure(measure, ours, target),
    other: `${name} ${withRange(theirs)}`,
    ratio: ratio.toFixed(2),
    isMet: target?.isMet({ ours: median(ours), ratio, gap: paired((a, b) => a - b) }),
  };
}

export const total = (measure: string, counts: readonly number[]): Row => ({ measure, ours: written(sum(counts)) });

/** Faults are added up, since a median would hide a bad run. */
export function faults(measure: string, counts: readonly number[], others: Record<string, number[]> = {}): Row {
  const other = Object.entries(others).map(([name, theirs]) => `${name} ${written(sum(theirs))}`);
  return { ...total(measure, counts), other: other.join(', '), target: '0', isMet: sum(counts) === 0, isCheck: true };
}

export function markdownOf(rows: readonly Row[]): string {
  const verdictOf = ({ isMet }: Row): string => (isMet === undefined ? '' : isMet ? 'yes' : '**no**');
  const head = ['Measure', 'Ours', 'Compared with', 'Ratio', 'Target', 'Met'];
  const body = rows.map((row) => [row.measure, row.ours, row.other, row.ratio, row.target, verdictOf(row)]);
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((cells) => cells[column]?.length ?? 0)));
  const lineOf = (cells: readonly (string | undefined)[]): string =>
    `| ${widths.map((width, column) => (cells[column] ?? '').padEnd(width)).join(' | ')} |`;
  return [head, widths.map((width) => '-'.repeat(width)), ...body].map(lineOf).join('\n');
}
