// A button names its game, but a typed command does not. These functions find the game that it means.

import { type Actor, awaitedIn, type LiveGame, opponentOf, seatedIn } from './game.js';
import { isRefusal, type Refusal } from './refusal.js';
import type { GameService } from './service.js';

/** What the `opponent` option of a typed command names: the bot, or a person by their id. */
export type Opponent = 'bot' | { readonly userId: string };

/** Finds the game that a typed command means: the person's only one in this channel, or with this opponent. */
export async function findOwnGame(
  service: GameService,
  actor: Actor,
  opponent?: Opponent,
  purpose?: 'move',
): Promise<LiveGame | Refusal> {
  const own = (await gamesHere(service, actor, opponent)).filter((game) => seatedIn(game).includes(actor.userId));
  // This is asked after the games were read, so that it cannot miss a command whose effect they already show.
  if (await service.store.commands.has(actor.id)) return { refused: 'repeated' };

  // A move cannot be meant for a challenge. Whose turn it is decides only between games with the named opponent,
  // because a move that went into some other person's game could not be taken back.
  const takesMove = (game: LiveGame): boolean =>
    game.state === 'playing' && (!opponent || awaitedIn(game) === actor.userId);
  const games = purpose === 'move' && own.some(takesMove) ? own.filter(takesMove) : own;
  if (games.length > 1) return { refused: 'whichGame', games };
  return games[0] ?? refuseWithNoGame(service, actor, opponent);
}

/** Finds the game that someone asks to see: their own, or else a challenge to them, or else someone else's. */
export async function findBoard(service: GameService, actor: Actor, opponent?: Opponent): Promise<LiveGame | Refusal> {
  const own = await findOwnGame(service, actor, opponent);
  if (!isRefusal(own) || own.refused === 'repeated' || own.refused === 'whichGame' || opponent === 'bot') return own;
  const challenge = (await gamesHere(service, actor, opponent)).at(-1);
  if (challenge || !opponent) return challenge ?? (await newestGame(service, actor)) ?? own;
  const theirs = await gamesHere(service, { ...actor, userId: opponent.userId });
  return theirs.findLast(({ isPrivate }) => !isPrivate) ?? own;
}

/** People often type in a channel while their game is in one of its threads, so the refusal says where their games are. */
async function refuseWithNoGame(service: GameService, actor: Actor, opponent?: Opponent): Promise<Refusal> {
  const isElsewhere = ({ state, guildId, channelId, isPrivate }: LiveGame): boolean =>
    state === 'playing' && guildId !== null && guildId === actor.guildId && channelId !== actor.channelId && !isPrivate;
  const elsewhere = (await service.store.games.ofPlayer(actor.userId)).filter(isElsewhere);
  return { refused: opponent ? 'noGameWith' : (await newestGame(service, actor)) ? 'noSeat' : 'noGame', elsewhere };
}

/** The person's games in this channel, and the challenges to them, oldest first. */
async function gamesHere(
  { store }: GameService,
  { userId, channelId }: Actor,
  opponent?: Opponent,
): Promise<LiveGame[]> {
  const isAgainst = (game: LiveGame): boolean =>
    opponent === 'bot' ? game.level !== null : !opponent || opponentOf(game, userId) === opponent.userId;
  return (await store.games.ofPlayer(userId)).filter((game) => game.channelId === channelId && isAgainst(game));
}

/** The game that a spectator most likely wants to see. One that is being played right now comes before a slow one. */
async function newestGame({ store }: GameService, { channelId }: Actor): Promise<LiveGame | undefined> {
  const seated = await store.games.seatedIn(channelId);
  return seated.findLast(({ isPrivate }) => !isPrivate) ?? store.games.newestSeatless(channelId);
}
