import type { Actor } from './actor.js';
import { type LiveGame, markOf } from './game.js';
import { findOwnGame, gamesHere, isLive, loadGame, newestGame, type Opponent } from './load.js';
import { isRefusal, type Refusal, refuse } from './refusal.js';
import { type ActionResult, save } from './save.js';
import type { GameService } from './service.js';

/** Finds the game that someone asks to see: their own, or else a challenge to them, or else someone else's. */
export async function findBoard(service: GameService, actor: Actor, opponent?: Opponent): Promise<LiveGame | Refusal> {
  const own = await findOwnGame(service, actor, opponent);
  if (!isRefusal(own) || own.refused === 'repeated' || own.refused === 'whichGame' || opponent === 'bot') return own;
  const challenge = (await gamesHere(service, actor, opponent)).at(-1);
  if (challenge || !opponent) return challenge ?? (await newestGame(service, actor)) ?? own;
  const theirs = await gamesHere(service, { ...actor, userId: opponent.userId });
  return theirs.findLast(({ isPrivate }) => !isPrivate) ?? own;
}

/** Moves a game to a new message. Only its players may. */
export async function repost(service: GameService, actor: Actor, gameId: string): ActionResult {
  const game = await loadGame(service, actor, gameId);
  if (!isLive(game)) return game;
  if (!markOf(game, actor.userId)) return refuse('bystander');
  return (await save(service, game, game, actor)) ?? repost(service, actor, gameId);
}
