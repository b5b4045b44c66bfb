type Measure<T> = (item: T) => number;

/** Sorts the items from the highest measure to the lowest. Each item is measured once, and ties keep their order. */
export const ranked = <T>(items: readonly T[], measure: Measure<T>): T[] =>
  items
    .map((item) => ({ item, rank: measure(item) }))
    .sort((a, b) => b.rank - a.rank)
    .map(({ item }) => item);

/** All the items that share the highest measure. */
export function highest<T>(items: readonly T[], measure: Measure<T>): T[] {
  const measures = items.map(measure);
  const top = Math.max(...measures);
  return items.filter((_, index) => measures[index] === top);
}
