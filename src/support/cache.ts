import { LRUCache } from 'lru-cache';
import { type Clock, monotonic } from './time.js';

/** Beyond this, the entry that was used longest ago is dropped. */
const MAX_CACHE_ENTRIES = 10_000;

/** A cache whose entries expire `ttl` milliseconds after they were set. */
export const timedCache = <Entry extends NonNullable<unknown>>(clock: Clock, ttl: number): LRUCache<string, Entry> =>
  // With `max`, every cache would reserve a third of a megabyte at once. With `maxSize` it grows as it fills.
  new LRUCache({ maxSize: MAX_CACHE_ENTRIES, sizeCalculation: () => 1, ttl, ttlResolution: 0, perf: monotonic(clock) });
