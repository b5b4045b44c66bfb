import { runs } from './options.js';

/** The percentile by nearest rank, or `NaN` if there are no values. */
export const percentile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Each figure's value in every run. */
type Series<Figure extends string> = Record<Figure, number[]>;

type Trial<Figure extends string> = () => Promise<Record<Figure, number>>;

/** Runs the trials in turn, each round beginning with another, so that a slow spell of the machine affects all alike. */
export async function interleave<Name extends string, Figure extends string>(
  trials: Record<Name, Trial<Figure>>,
): Promise<Record<Name, Series<Figure>>> {
  const names = Object.keys(trials) as Name[];
  const results = Object.fromEntries(names.map((name) => [name, {}])) as Record<Name, Series<Figure>>;
  for (let round = 0; round < runs; round++) {
    const first = round % names.length;
    for (const name of [...names.slice(first), ...names.slice(0, first)]) {
      for (const [figure, value] of Object.entries(await trials[name]()) as [Figure, number][]) {
        results[name][figure] = [...(results[name][figure] ?? []), value];
      }
    }
  }
  return results;
}

export const repeat = async <Figure extends string>(trial: Trial<Figure>): Promise<Series<Figure>> =>
  (await interleave({ trial })).trial;
