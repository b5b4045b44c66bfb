import { fromColdStart } from './measure.js';
import { size } from './options.js';
import { comparison, faults, NO_WORSE, written } from './report.js';
import { interleave } from './statistics.js';

/** Plays flat out on a filled database, and on an empty one. */
export async function againstEmpty(file: string) {
  const moves = size(10_000, 1000);
  const { full, empty } = await interleave({
    full: () => fromColdStart({ games: 100, env: { DATABASE_URL: file } }, moves),
    empty: () => fromColdStart({ games: 100 }, moves),
  });
  return {
    cost: comparison(`CPU per move, first ${written(moves)} moves, ms`, full.cpuMs, ['empty', empty.cpuMs], NO_WORSE),
    failures: faults('Failed moves', [...full.failed, ...empty.failed]),
    startUpMs: { full: full.startUpMs, empty: empty.startUpMs },
  };
}
