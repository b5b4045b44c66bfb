import type { Level } from '../opponents/levels.js';
import type { Cell } from '../rules/board.js';
import { outcomeOf, type Position } from '../rules/position.js';
import { oncePer } from './perform.js';
import { type Refusal, refuse } from './refusal.js';
import type { GameService } from './service.js';

export type Replier = (position: Position, level: Level | null) => Promise<{ moves: readonly Cell[] } | Refusal>;

/** Adds the bot's move, if it has one, so that "the bot to move" is never stored. It thinks once per position. */
export function replier({ engine }: GameService): Replier {
  const think = oncePer(
    ([position]: [Position, Level]) => position.moves.join(),
    ([position, level]) => engine.move(position, level),
  );
  return async (position, level) => {
    if (level === null || outcomeOf(position)) return position;
    const cell = await think([position, level]);
    return cell === 'busy' ? refuse('thinkingTooMuch') : { moves: [...position.moves, cell] };
  };
}
