import { ranked } from './ranking.js';

/** A source of numbers from 0 up to but not including 1, like `Math.random`. */
export type Random = () => number;

/** One of the items, each as likely as any other. */
export function pick<T>(items: readonly T[], random: Random): T {
  const item = items[Math.floor(random() * items.length)];
  if (item === undefined) throw new RangeError('There is nothing to pick from.');
  return item;
}

/** A generator that gives the same numbers for the same seed. It passes a counter through a 32-bit integer hash. */
export function seededRandom(seed: number): Random {
  let counter = seed | 0;
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/**
 * One of the items, each as likely as its share of the total weight. If all weights are 0, all items are equally
 * likely.
 */
export function pickWeighted<T>(items: readonly T[], weightOf: (item: T) => number, random: Random): T {
  let total = 0;
  const thresholds = items.map((item) => {
    total += weightOf(item);
    return total;
  });
  const drawn = random() * total;
  return items[thresholds.findIndex((threshold) => drawn < threshold)] ?? pick(items, random);
}

/** The items in a random order. */
export const shuffled = <T>(items: readonly T[], random: Random): T[] => ranked(items, () => random());

/** Draws a seed for `seededRandom`. A seed can be sent to another thread, which a function cannot. */
export const seedFrom = (random: Random): number => Math.floor(random() * 2 ** 32);
