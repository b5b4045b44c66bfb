import { LEVELS, type Level, levelAbove } from '../../dist/src/opponents/levels.js';
import { seededRandom } from '../../dist/src/opponents/random.js';
import { rulesOf, VARIANTS, type Variant } from '../../dist/src/rules/variants.js';
import { playerAt, playRound } from './games.js';

/** Fewer games where moves are dear. */
function gamesFor(variant: Variant, level: Level): number {
  const { nested, size } = rulesOf(variant);
  if (nested) return level === 'perfect' ? 6 : 40;
  return size > 4 ? 200 : 1000;
}

function match(variant: Variant, stronger: Level, weaker: Level): { won: number; drawn: number; lost: number } {
  const random = seededRandom(4);
  const results = Array.from({ length: gamesFor(variant, stronger) }, (_, round) =>
    playRound(variant, round, playerAt(stronger, random), playerAt(weaker, random)),
  );
  const count = (wanted: number): number => results.filter((result) => result === wanted).length;
  return { won: count(1), drawn: count(0), lost: count(-1) };
}

/** Every level against the one below it, on every variant. A level that does not come out ahead fails the run. */
export function league(): void {
  const table: Record<string, Record<string, string>> = {};
  for (const variant of VARIANTS) {
    const row: Record<string, string> = {};
    for (const weaker of LEVELS) {
      const stronger = levelAbove(weaker);
      if (!stronger) continue;
      const { won, drawn, lost } = match(variant, stronger, weaker);
      row[`${stronger} v ${weaker}`] = `${won}-${drawn}-${lost}${won > lost ? '' : ' NOT AHEAD'}`;
      if (won <= lost) process.exitCode = 1;
    }
    table[variant] = row;
  }
  console.log('league (won-drawn-lost, taking turns to begin):');
  console.table(table);
}
