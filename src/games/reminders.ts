// When a player who has not moved is reminded. These times follow the wall clock, so downtime does not delay them.
import { MINUTE } from '../support/time.js';
import { type LiveGame, turnStartOf } from './game.js';

const FIRST_REMINDER_MS = MINUTE;

/** A slow game's second reminder comes when this share of the turn is left. */
const LAST_SHARE = 1 / 6;

/** Nobody is reminded of a challenge, which they never agreed to, or of a move that they cannot see yet. */
function reminderTimes(game: LiveGame): number[] {
  if (game.state === 'invited' || game.level !== null || game.pace === 'blitz' || game.isUnshown) return [];
  const first = turnStartOf(game) + Math.min(FIRST_REMINDER_MS, Math.round(game.turnMs / 2));
  return game.pace === 'slow' ? [first, game.deadline - Math.round(game.turnMs * LAST_SHARE)] : [first];
}

export const countDueReminders = (game: LiveGame, now: number): number =>
  reminderTimes(game).filter((time) => time <= now).length;

/** When the scheduler must next look at a game: at its next reminder, or else at its deadline. */
export const dueTimeOf = (game: LiveGame): number => reminderTimes(game)[game.remindersDue ?? 0] ?? game.deadline;
