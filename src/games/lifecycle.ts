// Every step in a game's life, as a pure function from the game before to the game after.
//
//   invited ── accepted ──► playing ── withMoves, forfeited, calledOff ──► ended
//      └────── declined, cancelled or lapsed ─────────────────────────────► ended

import type { Level } from '../opponents/levels.js';
import { type Cell, type Coordinates, cellAt, type Mark, otherMark } from '../rules/board.js';
import { outcomeOf, type Position, play, positionAfter } from '../rules/position.js';
import { rulesOf, type Variant } from '../rules/variants.js';
import { MINUTE, SECOND } from '../support/time.js';
import {
  type Actor,
  type EndedGame,
  type Ending,
  type Game,
  type HeadToHead,
  type Json,
  type LiveGame,
  NO_SCORE,
  positionOf,
  swapSides,
  turnOf,
  turnStartOf,
} from './game.js';
import { type Refusal, refuse } from './refusal.js';
import { type Pace, type Settings, turnSecondsAt } from './settings.js';

export const FIRST_MOVERS = ['me', 'opponent', 'random'] as const;

/** What a person asks for. The server's settings fill in the rest. */
export interface NewGameOptions {
  readonly opponent: 'bot' | 'anyone' | { readonly userId: string };
  readonly variant?: Variant;
  readonly difficulty?: Level;
  readonly pace?: Pace;
  readonly isPrivate?: boolean;
  readonly first?: (typeof FIRST_MOVERS)[number];
  readonly rated?: boolean;
  readonly data?: Json;
  /** `series` has the wins of whoever asks for the rematch under X. */
  readonly rematch?: { readonly of: string; readonly series: HeadToHead; readonly endedAt: number };
}

/** Whether X can force a win from the empty board. */
export const isWonByX = (variant: Variant): boolean => variant === 'vanishing';

export const isSideChosen = ({ first }: NewGameOptions): boolean => first === 'me' || first === 'opponent';

/** A game against the bot, or a challenge. Its clock has not started, and it has not been saved. */
export function newGame(actor: Actor, challenger: Mark, options: NewGameOptions, settings: Settings): LiveGame {
  const isAgainstBot = options.opponent === 'bot';
  const other = typeof options.opponent === 'string' ? null : options.opponent.userId;
  const { pace = 'normal', variant = settings.variant } = options;
  const { series = NO_SCORE } = options.rematch ?? {};
  const wouldBeRated = !isAgainstBot && actor.guildId !== null && settings.ratings && options.rated !== false;
  // Someone who could pick X against any comer, or in a variant that X can always win, could win rating at will.
  const isCasualBySide =
    wouldBeRated && isSideChosen(options) && !options.rematch && (other === null || isWonByX(variant));
  return {
    id: actor.id,
    version: 0,
    lastInteractionId: null,
    channelId: actor.channelId,
    guildId: actor.guildId,
    locale: actor.channelLocale,
    state: isAgainstBot ? 'playing' : 'invited',
    variant,
    pace,
    isPrivate: options.isPrivate,
    players: challenger === 'X' ? { X: actor.userId, O: other } : { X: other, O: actor.userId },
    challenger,
    level: isAgainstBot ? (options.difficulty ?? settings.difficulty) : null,
    rated: wouldBeRated && !isCasualBySide,
    hasOpenSides: (wouldBeRated && !isSideChosen(options)) || undefined,
    isCasualBySide: isCasualBySide || undefined,
    hinted: false,
    moves: [],
    rematchOf: options.rematch?.of ?? null,
    series: challenger === 'X' ? series : swapSides(series),
    data: options.data ?? null,
    hasEndListener: false,
    turnMs: (isAgainstBot || pace === 'slow' ? turnSecondsAt(pace, settings) : settings.challengeSeconds) * SECOND,
    deadline: 0,
    message: { id: null },
    isUnshown: false,
  };
}

export const withFreshClock = (game: LiveGame, now: number): LiveGame => ({
  ...game,
  deadline: now + game.turnMs,
  isUnshown: false,
  remindersDue: undefined,
});

/** The game once its players can see it. If they could not see the last move before, the turn starts now. */
export const shown = (game: Game, now: number): Game =>
  game.state !== 'ended' && game.isUnshown ? withFreshClock(game, now) : game;

/** The game that a challenge becomes when this person takes its free seat. Its clock has not started. */
export const accepted = (challenge: LiveGame, userId: string, settings: Settings): LiveGame => ({
  ...challenge,
  state: 'playing',
  hasOpenSides: undefined,
  players: { ...challenge.players, [otherMark(challenge.challenger)]: userId },
  turnMs: turnSecondsAt(challenge.pace, settings) * SECOND,
});

/** The same challenge or new game, with X for the challenger or for the other player. */
export function withChallengerAs(game: LiveGame, mark: Mark): LiveGame {
  if (mark === game.challenger) return game;
  const { players, series } = game;
  return { ...game, challenger: mark, players: { X: players.O, O: players.X }, series: swapSides(series) };
}

export const ended = (game: LiveGame, reason: Ending['reason'], winner: Mark | null, at: number): EndedGame => ({
  ...game,
  state: 'ended',
  ending: { reason, winner, at },
});

export function checkTurn(game: LiveGame, userId: string): Refusal | undefined {
  if (game.state === 'invited') return refuse('notBegun');
  return game.players[turnOf(game)] === userId ? undefined : refuse('notYourTurn');
}

/** Returns the position after the person's move, if the move is theirs to make and is legal. */
export function checkMove(game: LiveGame, userId: string, where: Cell | Coordinates): Position | Refusal {
  const refusal = checkTurn(game, userId);
  if (refusal) return refusal;
  const { size } = rulesOf(game.variant);
  const cell = typeof where === 'number' ? where : cellAt(where, size);
  const position = cell === undefined ? 'offBoard' : play(positionOf(game), cell);
  if (position === 'cellTaken' || position === 'wrongBox') return refuse(position);
  return typeof position === 'string' ? { refused: 'offBoard', size } : position;
}

/** The game once its moves are `moves`, which must be legal. */
export function withMoves(game: LiveGame, moves: readonly Cell[], now: number): Game {
  const turnMs = game.arrangement && moves.length >= 2 ? game.arrangement.turnMs : game.turnMs;
  const moved = withFreshClock({ ...game, moves, turnMs }, now);
  const outcome = outcomeOf(positionAfter(game.variant, moves));
  return outcome ? ended(moved, outcome.winner ? 'line' : 'draw', outcome.winner, now) : moved;
}

/** Ends a game with no result. A challenge counts as cancelled. */
export const calledOff = (game: LiveGame, reason: 'aborted' | 'stopped', now: number): EndedGame =>
  ended(game, game.state === 'invited' ? 'cancelled' : reason, null, now);

/** Ends a game as a loss. Until both sides have moved, nobody loses and the game is only called off. */
export function forfeited(game: LiveGame, loser: Mark, reason: 'resignation' | 'timeout', now: number): EndedGame {
  const over = game.moves.length < 2 ? calledOff(game, 'aborted', now) : ended(game, reason, otherMark(loser), now);
  return { ...over, ending: { ...over.ending, forfeit: { mark: loser, reason } } };
}

/** A person walks away: from a game by resigning, and from a challenge by cancelling or declining it. */
export const left = (game: LiveGame, mark: Mark, now: number): EndedGame =>
  game.state === 'invited'
    ? ended(game, mark === game.challenger ? 'cancelled' : 'declined', null, now)
    : forfeited(game, mark, 'resignation', now);

/** After downtime, players get one more turn to notice that the bot is back, but no longer than this. */
const MAX_GRACE_MS = 5 * MINUTE;

/** The time at which the player to move really loses. After a long outage, a slow game has a whole new turn. */
export const deadlineWithGrace = (game: LiveGame, upSince: number, longOutageEndedAt = 0): number =>
  Math.max(
    game.deadline,
    upSince + Math.min(game.turnMs, MAX_GRACE_MS),
    game.pace === 'slow' ? longOutageEndedAt + game.turnMs : 0,
  );

const FIRST_REMINDER_MS = MINUTE;

/** A slow game's second reminder comes when this share of the turn is left. */
const LAST_SHARE = 1 / 6;

/**
 * When the bot looks after a game in which nobody has moved. These times follow the wall clock, so downtime does not
 * delay them. Nobody is reminded of a challenge, which they never agreed to, or of a move that they cannot see yet.
 */
function reminderTimes(game: LiveGame): number[] {
  if (game.state === 'invited' || game.isUnshown) return [];
  const first = turnStartOf(game) + Math.min(FIRST_REMINDER_MS, Math.round(game.turnMs / 2));
  return game.pace === 'slow' ? [first, game.deadline - Math.round(game.turnMs * LAST_SHARE)] : [first];
}

export const countDueReminders = (game: LiveGame, now: number): number =>
  reminderTimes(game).filter((time) => time <= now).length;

/** When the scheduler must next look at a game: at its next reminder, or else at its deadline. */
export const dueTimeOf = (game: LiveGame): number => reminderTimes(game)[game.remindersDue ?? 0] ?? game.deadline;
