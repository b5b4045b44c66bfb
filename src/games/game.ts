import type { Level } from '../opponents/levels.js';
import { type Cell, MARKS, type Mark, markOfPly } from '../rules/board.js';
import { type Position, positionAfter } from '../rules/position.js';
import type { Variant } from '../rules/variants.js';

export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };

/** A short-lived right to edit one message. */
export interface Token {
  readonly value: string;
  readonly issuedAt: number;
  /** The message is not the interaction's first answer but a later one. */
  readonly isFollowUp?: boolean;
}

/** Where a game's board is. */
export interface Address {
  readonly messageId: string | null;
  /** Newest first. The newest is dead if its answer never arrived, so the one before it is kept too. */
  readonly tokens: readonly Token[];
}

/** A copy of the board that is on its way to the channel. */
export interface Posting {
  readonly token: Token;
  /** When to go and look for it, if nobody has said by then that it arrived. */
  readonly checkAt: number;
}

export type HeadToHead = Readonly<Record<Mark | 'draws', number>>;

export interface RatingChange {
  readonly before: number;
  readonly after: number;
  readonly isProvisional: boolean;
}

/** How a game that began came to its end. `stopped` is a manager's doing. */
export type EndReason = 'line' | 'draw' | 'resignation' | 'timeout' | 'aborted' | 'stopped';

/** How an invitation closed without a game. */
export type CloseReason = 'declined' | 'cancelled' | 'lapsed';

export interface Ending {
  readonly reason: EndReason | CloseReason;
  readonly winner: Mark | null;
  readonly at: number;
  /** The two people's score over all their games, this one included. */
  readonly lifetime?: HeadToHead;
  readonly ratings?: Readonly<Record<Mark, RatingChange>> | 'dailyLimit';
}

interface GameFacts {
  /** The id of the interaction that created the game. */
  readonly id: string;
  readonly channelId: string;
  readonly guildId: string | null;
  /** The board's language, unless the server has chosen one. */
  readonly locale: string;
  readonly variant: Variant;
  /** User ids. `null` is the bot, or the free seat of an open invitation. */
  readonly players: Readonly<Record<Mark, string | null>>;
  readonly challenger: Mark;
  /** The bot's level, or `null` between people. */
  readonly level: Level | null;
  readonly rated: boolean;
  readonly hinted: boolean;
  readonly moves: readonly Cell[];
  readonly rematchOf: string | null;
  /** The score of the earlier games in a run of rematches, by the marks of this one. */
  readonly series: HeadToHead;
  /** What a host attached to the game. */
  readonly data: Json;
  /** Whether a host listened for endings when the game began, and so is owed this one. */
  readonly watched: boolean;
  /** The time for a move or, while the game is an invitation, to accept. */
  readonly turnMs: number;
  readonly deadline: number;
  readonly address: Address;
  readonly posting: Posting | null;
  /** The last change is known not to have reached the board. */
  readonly unshown: boolean;
}

export interface LiveGame extends GameFacts {
  readonly state: 'invited' | 'playing';
}

export interface EndedGame extends GameFacts {
  readonly state: 'ended';
  readonly ending: Ending;
}

export type Game = LiveGame | EndedGame;

/** Stands in a finished game for a person who asked to be forgotten. */
export const FORGOTTEN = '0';

export const NO_SCORE: HeadToHead = { X: 0, O: 0, draws: 0 };

export const positionOf = (game: Game): Position => positionAfter(game.variant, game.moves);

export const turnOf = (game: Game): Mark => markOfPly(game.moves.length);

export const markOf = (game: Game, userId: string): Mark | undefined =>
  MARKS.find((mark) => game.players[mark] === userId);

/** An invitation holds only the challenger's seat, so that nobody can be kept from playing by being invited. */
export function seatedIn(game: LiveGame): string[] {
  const { X, O, [game.challenger]: challenger } = game.players;
  return (game.state === 'invited' ? [challenger] : [X, O]).filter((userId) => userId !== null);
}

export const gameOf = (games: readonly LiveGame[], userId: string): LiveGame | undefined =>
  games.find((game) => seatedIn(game).includes(userId));

export const isCloseReason = (reason: Ending['reason']): reason is CloseReason =>
  reason === 'declined' || reason === 'cancelled' || reason === 'lapsed';

export const hasBegun = (game: Game): boolean =>
  game.state === 'ended' ? !isCloseReason(game.ending.reason) : game.state === 'playing';

/** Whether the game was won or drawn, and so counts. */
export const hasResult = ({ ending }: EndedGame): boolean => ending.winner !== null || ending.reason === 'draw';

export function scoreAfter(score: HeadToHead, game: Game): HeadToHead {
  if (game.state !== 'ended' || !hasResult(game)) return score;
  const column = game.ending.winner ?? 'draws';
  return { ...score, [column]: score[column] + 1 };
}

export const swapSides = ({ X, O, draws }: HeadToHead): HeadToHead => ({ X: O, O: X, draws });

/** Whether two versions of a game wait for the same thing. */
export const isSameTurn = (a: Game, b: Game): boolean => a.state === b.state && a.moves.length === b.moves.length;
