// `tictactoe-bot/engine`: the rules, the judge, the opponents and the puzzles, with no Discord and no database.
import { chooseMove as choose } from './opponents/choose.js';
import { LEVELS, type Level } from './opponents/levels.js';
import type { Random } from './opponents/random.js';
import type { Cell } from './rules/board.js';
import { startPosition as emptyPosition, type Position } from './rules/position.js';
import { VARIANTS, type Variant } from './rules/variants.js';

export { judge, type Unreadable, type Verdict } from './judge/judge.js';
export { type Analysis, analyse } from './opponents/analysis.js';
export { seededRandom } from './opponents/random.js';
export { type Puzzle, puzzleOf } from './puzzles/engine/generator.js';
export type { Board, Mark } from './rules/board.js';
export { draw } from './rules/drawing.js';
export { type IllegalMove, legalMoves, type Outcome, outcomeOf, play, toMove } from './rules/position.js';
export { type Cell, LEVELS, type Level, type Position, type Random, VARIANTS, type Variant };

/** The empty board, with X to move. */
export const startPosition = (variant: Variant = 'classic'): Position => emptyPosition(oneOf(VARIANTS, variant));

/** The move that a level makes in an unfinished position. It thinks on the calling thread. */
export const chooseMove = (position: Position, level: Level = 'random', random: Random = Math.random): Cell =>
  choose(position, oneOf(LEVELS, level), random);

function oneOf<Name extends string>(names: readonly Name[], name: Name): Name {
  if (!names.includes(name)) throw new RangeError(`Expected one of ${names.join(', ')}, but got ${String(name)}.`);
  return name;
}
