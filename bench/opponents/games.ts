import { chooseMove } from '../../dist/src/opponents/choose.js';
import type { Level } from '../../dist/src/opponents/levels.js';
import type { Random } from '../../dist/src/opponents/random.js';
import type { Mark } from '../../dist/src/rules/board.js';
import { outcomeOf, type Position, positionAfter, toMove } from '../../dist/src/rules/position.js';

export type Player = (position: Position) => number;

export const playerAt =
  (level: Level, random: Random): Player =>
  (position) =>
    chooseMove(position, level, random);

/** Plays one game, in which the players take turns to begin, and gives 1, 0 or -1 as `first` wins, draws or loses. */
export function playRound(from: Position, round: number, first: Player, second: Player): number {
  const firstMark: Mark = round % 2 === 0 ? 'X' : 'O';
  for (let position = from; ; ) {
    const outcome = outcomeOf(position);
    if (outcome) return outcome.winner === null ? 0 : outcome.winner === firstMark ? 1 : -1;
    const player = toMove(position) === firstMark ? first : second;
    position = positionAfter(from.variant, [...position.moves, player(position)]);
  }
}

/** CPU time, which other programs on the machine disturb less than they do the clock. It includes V8's own threads. */
export function cpuSecondsOf(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}
