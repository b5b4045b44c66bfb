// A game as plain data, and the questions that can be asked of it. lifecycle.ts has the steps that change it.

import type { Level } from '../opponents/levels.js';
import { type Cell, MARKS, type Mark, markOfPly, otherMark } from '../rules/board.js';
import { type Position, positionAfter } from '../rules/position.js';
import type { Variant } from '../rules/variants.js';
import type { Pace, Style } from './settings.js';

export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };

/** An interaction's token can read and edit the message that answered the interaction, with no permission at all. */
export interface InteractionToken {
  readonly value: string;
  readonly expiresAt: number;
  /** The message is a follow-up, so it must be named by its id instead of as `@original`. */
  readonly isFollowUp?: boolean;
}

/** The ways in which the bot can reach a message when there is no click on it to answer. Only the display reads this. */
export interface MessageAccess {
  /** Newest first. The newest is useless if its answer never arrived, so the one before it is kept too. */
  readonly tokens: readonly InteractionToken[];
  /** What the bot's permissions let it do with its own token: read the message, edit it, and post beside it. */
  readonly canRead: boolean;
  readonly canEdit: boolean;
  readonly canPost: boolean;
  /** Missing where that is not known, as in a game that format 2 stored. */
  readonly canAttach?: boolean;
  readonly isInThread?: boolean;
}

/** The Discord message that shows a game. */
export interface MessageRef {
  /** `null` until Discord has said which message it created. */
  readonly id: string | null;
  /** A finished game keeps none. */
  readonly access?: MessageAccess;
}

/** The person behind a command or a click, and where it happened. */
export interface Actor {
  /** The id of the interaction. */
  readonly id: string;
  readonly userId: string;
  readonly channelId: string;
  readonly guildId: string | null;
  /** The language for public messages here: the server's, or in a DM the person's. */
  readonly channelLocale: string;
  /** The message that was clicked, or `null` for a typed command. */
  readonly messageId: string | null;
  /** The click was on a message that only this person sees. */
  readonly isOnPrivateMessage?: boolean;
  /** How the bot can reach the message that answers. Without a token there is no answer, and the bot posts the board. */
  readonly access: MessageAccess;
  /** The id of the person's game against the bot, if they have agreed to give it up to free their seat. */
  readonly givesUp?: string;
  /** Whom the board pings if the answer is a new message. */
  readonly ping?: readonly string[];
}

/** The same actor, for a click that is answered with a new message instead of an edit of the clicked one. */
export const withNewMessage = (actor: Actor): Actor => ({ ...actor, messageId: null });

/** The wins of each side, and the draws, over several games between the same two players. */
export type HeadToHead = Readonly<Record<Mark | 'draws', number>>;

export interface RatingChange {
  readonly before: number;
  readonly after: number;
  readonly isProvisional: boolean;
}

/** How a game that began came to its end. `stopped` means that a manager, a ban or an erasure ended it. */
export type EndReason = 'line' | 'draw' | 'resignation' | 'timeout' | 'aborted' | 'stopped';

/** How a challenge closed without a game. */
export type CloseReason = 'declined' | 'cancelled' | 'lapsed';

export interface Ending {
  readonly reason: EndReason | CloseReason;
  readonly winner: Mark | null;
  readonly at: number;
  /** The side that resigned or ran out of time, even if that came too early for the game to count. */
  readonly forfeit?: { readonly mark: Mark; readonly reason: 'resignation' | 'timeout' };
  /** The side that ended the game by accepting a draw. */
  readonly agreedBy?: Mark;
  /** The two people's score over all their games, this one included. */
  readonly lifetime?: HeadToHead;
  readonly ratings?: Readonly<Record<Mark, RatingChange>> | 'dailyLimit';
}

/** What a game has if a feature, such as a tournament, paired its players. See `arrangeGame`. */
export interface Arrangement {
  /** The kind of the job that is stored when the game ends. It has the game's id, and the game without its players. */
  readonly endJob: string;
  /** The time for a move once both sides have made their first. */
  readonly turnMs: number;
  /** Whatever the feature needs to know the game again. It is kept with the finished game, so it must name nobody. */
  readonly tag: Json;
  /** A line on the board that tells the players what the game is part of. It must name nobody either. */
  readonly caption?: string;
}

interface GameBase {
  /** The id of the interaction that created the game. */
  readonly id: string;
  /** Counts the game's saves, from 1. A save succeeds only if nobody else has saved since the game was loaded. */
  readonly version: number;
  /** The interaction that last changed the game, so that a second delivery of it can be ignored. */
  readonly lastInteractionId: string | null;
  readonly channelId: string;
  readonly guildId: string | null;
  /** The board's language, unless the server has chosen one. */
  readonly locale: string;
  readonly variant: Variant;
  readonly pace: Pace;
  /** A game against the bot whose board only its player can see. */
  readonly isPrivate?: boolean;
  readonly arrangement?: Arrangement;
  /** User ids. `null` is the bot, or the free seat of an open challenge. */
  readonly players: Readonly<Record<Mark, string | null>>;
  readonly challenger: Mark;
  /** The bot's level, or `null` between people. */
  readonly level: Level | null;
  readonly rated: boolean;
  /** A rated challenge whose sides are decided when it is accepted. Until then its `players` have them by lot. */
  readonly hasOpenSides?: boolean;
  /** The game would be rated, if its challenger had not chosen a side. */
  readonly isCasualBySide?: boolean;
  /** The players had used up the day's rated games between them when they were paired, so no rating will change. */
  readonly isPastDailyLimit?: boolean;
  /** The style that the players chose. Without one, the board follows the server's. */
  readonly style?: Style;
  readonly hinted: boolean;
  readonly moves: readonly Cell[];
  readonly rematchOf: string | null;
  /** The score of the earlier games in a run of rematches, by the marks of this one. */
  readonly series: HeadToHead;
  /** What a host attached to the game. */
  readonly data: Json;
  /** Whether a host listened for endings when the game was created, and so must be told of this game's. */
  readonly hasEndListener: boolean;
  /** The time for a move or, while the game is a challenge, to accept. */
  readonly turnMs: number;
  readonly deadline: number;
  readonly message: MessageRef;
  /** The last move is known not to have reached the message. The turn starts anew once it does. */
  readonly isUnshown: boolean;
  /** How many of this turn's reminders have fallen due. */
  readonly remindersDue?: number;
  /** The messages that reminded the player to move, which are deleted once they have. */
  readonly sentPings?: readonly MessageRef[];
}

/** A challenge that waits to be accepted (`invited`), or a game in progress. */
export interface LiveGame extends GameBase {
  readonly state: 'invited' | 'playing';
}

export interface EndedGame extends GameBase {
  readonly state: 'ended';
  readonly ending: Ending;
}

export type Game = LiveGame | EndedGame;

/** In a finished game, this replaces the id of a person who asked to be forgotten. */
export const FORGOTTEN = '0';

export const NO_SCORE: HeadToHead = { X: 0, O: 0, draws: 0 };

export const positionOf = (game: Game): Position => positionAfter(game.variant, game.moves);

export const turnOf = (game: Game): Mark => markOfPly(game.moves.length);

export const markOf = (game: Game, userId: string): Mark | undefined =>
  MARKS.find((mark) => game.players[mark] === userId);

/** Slow and arranged games leave their players free to play others in the same channel. */
export const takesSeats = (game: Game): boolean => game.pace !== 'slow' && !game.arrangement;

/** A challenge seats only the challenger, so that nobody can be kept from playing by being challenged. */
export function seatedIn(game: LiveGame): string[] {
  const { X, O, [game.challenger]: challenger } = game.players;
  return (game.state === 'invited' ? [challenger] : [X, O]).filter((userId) => userId !== null);
}

export const gameOf = (games: readonly LiveGame[], userId: string): LiveGame | undefined =>
  games.find((game) => seatedIn(game).includes(userId));

/** The other person in a game, or `null` if that is the bot or the free seat of an open challenge. */
export const opponentOf = ({ players }: Game, userId: string): string | null =>
  players.X === userId ? players.O : players.X;

/** The person who must move or accept next, or `null` for an open challenge. */
export const awaitedIn = (game: LiveGame): string | null =>
  game.state === 'invited' ? challengedIn(game) : game.players[turnOf(game)];

/** The ids of the people in a game, apart from those who have been forgotten. */
export const peopleIn = ({ players }: Game): string[] =>
  [players.X, players.O].filter((userId): userId is string => userId !== null && userId !== FORGOTTEN);

export const turnStartOf = (game: LiveGame): number => game.deadline - game.turnMs;

export const challengerOf = (game: Game): string | null => game.players[game.challenger];

/** The person who was challenged, or `null` if anyone may accept. */
export const challengedIn = (game: Game): string | null => game.players[otherMark(game.challenger)];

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

/** Whether two versions of a game are at the same point of play. */
export const isSameTurn = (a: Game, b: Game): boolean => a.state === b.state && a.moves.length === b.moves.length;
