import { LEVELS, type Level, levelAbove } from '../../dist/src/opponents/levels.js';
import { seededRandom } from '../../dist/src/opponents/random.js';
import { startPosition } from '../../dist/src/rules/position.js';
import { rulesOf, VARIANTS, type Variant } from '../../dist/src/rules/variants.js';
import { size } from '../harness/options.js';
import type { Row } from '../harness/report.js';
import { playerAt, playRound } from './games.js';

/** Fewer games where moves are dear. */
function gamesFor(variant: Variant, level: Level): number {
  const rules = rulesOf(variant);
  if (rules.nested) return level === 'perfect' ? size(10, 1) : size(200, 20);
  return rules.size > 4 ? size(200, 20) : size(1000, 100);
}

function match(variant: Variant, stronger: Level, weaker: Level): { won: number; drawn: number; lost: number } {
  const random = seededRandom(4);
  const results = Array.from({ length: gamesFor(variant, stronger) }, (_, round) =>
    playRound(startPosition(variant), round, playerAt(stronger, random), playerAt(weaker, random)),
  );
  const count = (wanted: number): number => results.filter((result) => result === wanted).length;
  return { won: count(1), drawn: count(0), lost: count(-1) };
}

/** Every level against the one below it, on every variant. It is seeded, so once is enough. */
export function league(): Row[] {
  return VARIANTS.map((variant) => {
    const matches = LEVELS.flatMap((weaker) => {
      const stronger = levelAbove(weaker);
      return stronger ? match(variant, stronger, weaker) : [];
    });
    return {
      measure: `League on ${variant}, won-drawn-lost`,
      ours: matches.map(({ won, drawn, lost }) => `${won}-${drawn}-${lost}`).join(', '),
    };
  });
}
