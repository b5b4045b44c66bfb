// The one way to change a game: load it, decide, save, and start over if someone else has saved it in the meantime.

import { type Actor, type Game, type LiveGame, markOf } from './game.js';
import { isRefusal, type Refusal, refuse } from './refusal.js';
import { type ActionResult, type Change, save, unchanged } from './save.js';
import type { GameService, GameWrite } from './service.js';
import { endIfOverdue } from './timeouts.js';

/** The game's next version with its jobs, or a refusal, or nothing if the game is to stay as it is. */
export type Decision = GameWrite | Refusal | undefined;

/**
 * `decide` sees only a live game, and is called again with the newer version after a lost race. `actor` is whoever is
 * about to be answered with the game. Without one, the outbox closes the board of a game that ends.
 */
export async function updateGame(
  service: GameService,
  id: string,
  decide: (game: LiveGame) => Decision | Promise<Decision>,
  actor?: Actor,
): ActionResult {
  for (;;) {
    const game = await loadGame(service, id, actor);
    if (!isLive(game)) return game;
    const write = await decide(game);
    if (!write || isRefusal(write)) return write ?? unchanged(game);
    const change = await save(service, game, write, actor);
    if (change) return change;
  }
}

/** Whether `updateGame` saved anything. */
export const wasSaved = (result: Change | Refusal): boolean => !isRefusal(result) && result.game !== result.before;

/**
 * Nothing can be done to a game that has ended, so the result is then a change that only shows it. An actor's load also
 * ends a game whose time has run out.
 */
export async function loadGame(service: GameService, id: string, actor?: Actor): Promise<LiveGame | Change | Refusal> {
  const found = await findGame(service, id, actor);
  if (isRefusal(found)) return found;
  const game = actor && found.state !== 'ended' ? await endIfOverdue(service, found) : found;
  return game.state === 'ended' ? unchanged(game) : game;
}

/** Tells a game that can be acted on from the other results of `loadGame`, which wraps an ended game in a `Change`. */
export const isLive = (loaded: LiveGame | Change | Refusal): loaded is LiveGame => 'state' in loaded;

/** Finds a live or finished game. An actor finds only those that they may see. */
export async function findGame({ store }: GameService, id: string, actor?: Actor): Promise<Game | Refusal> {
  const game = await store.games.get(id);
  if (!game || (actor && !maySee(actor, game))) return refuse('unknownGame');
  return game.lastInteractionId === actor?.id ? { refused: 'repeated' } : game;
}

/**
 * A game belongs to its channel. Once it has ended, a private message such as a history can also lead to it: for anyone
 * in its server if it was public, and otherwise only for its players.
 */
function maySee(actor: Actor, game: Game): boolean {
  const isHere = game.channelId === actor.channelId;
  if (game.state !== 'ended') return isHere;
  const isPlayer = markOf(game, actor.userId) !== undefined;
  if (game.isPrivate && !isPlayer) return false;
  if (isHere) return true;
  return actor.isOnPrivateMessage === true && game.guildId === actor.guildId && (isPlayer || game.guildId !== null);
}
