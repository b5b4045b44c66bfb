import {
  type Bitboard,
  bit,
  boardMask,
  lineMasks,
  lowestCell,
  popCount,
  withoutLowest,
} from '../../opponents/bitboard.js';
import type { Random } from '../../opponents/random.js';
import type { Cell } from '../../rules/board.js';
import type { Rules } from '../../rules/variants.js';

/** How much a player likes to move in an open line, by the number of marks that it has. */
const LINE_WEIGHTS = [2, 5, 6];

/**
 * Plays games as two casual players would, so that puzzles look like real games. Both always block a threat, and
 * otherwise build or spoil a line that is still open, but neither looks ahead. A puzzle takes thousands of games, so
 * this is much plainer and quicker than the bot's own levels.
 */
export class CasualGames {
  readonly #board: Bitboard;
  readonly #lines: Bitboard[];

  constructor(rules: Rules) {
    this.#board = boardMask(rules);
    this.#lines = lineMasks(rules);
  }

  /** The moves of one game. It stops after `plies` of them, or as soon as a player could complete a line. */
  play(plies: number, random: Random): Cell[] {
    const moves: Cell[] = [];
    for (let mine = 0, theirs = 0; moves.length < plies; ) {
      const cell = this.#choose(mine, theirs, random);
      if (cell === undefined) break;
      moves.push(cell);
      [mine, theirs] = [theirs, mine | bit(cell)];
    }
    return moves;
  }

  #choose(mine: Bitboard, theirs: Bitboard, random: Random): Cell | undefined {
    const free = this.#board & ~(mine | theirs);
    let blocks = 0;
    let chosenGaps = 0;
    let totalWeight = 0;
    for (const line of this.#lines) {
      if (line & mine && line & theirs) continue;
      const weight = LINE_WEIGHTS[popCount(line & ~free)];
      if (weight === undefined) {
        if (line & mine) return undefined;
        blocks |= line & free;
        continue;
      }
      // This is reservoir sampling: in the end, each line has been chosen as often as its share of the total weight.
      totalWeight += weight;
      if (random() * totalWeight < weight) chosenGaps = line & free;
    }
    return randomCell(blocks || chosenGaps, random);
  }
}

function randomCell(cells: Bitboard, random: Random): Cell | undefined {
  let rest = cells;
  for (let skips = Math.floor(random() * popCount(cells)); skips > 0; skips--) rest = withoutLowest(rest);
  return rest ? lowestCell(rest) : undefined;
}
