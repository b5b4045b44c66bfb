// The reads and writes around the checks in seats.ts, which starting a game and accepting one have in common.
import type { Actor } from './actor.js';
import { type LiveGame, markOf, takesSeats } from './game.js';
import { left } from './lifecycle.js';
import { announce, type Change, planWrite } from './save.js';
import { displacedBy } from './seats.js';
import type { GameService } from './service.js';
import type { GameStore, GameWrite, LockedStore } from './store.js';

/** A write that has been made, but that nobody may hear of until its transaction has been committed. */
export interface Written {
  readonly before: LiveGame | undefined;
  readonly write: GameWrite;
}

/** The games that could keep a person out of this one. A channel may have any number of slow games, so those are not read. */
export const gamesInTheWay = (games: GameStore, { userId }: Actor, game: LiveGame): Promise<LiveGame[]> =>
  takesSeats(game) ? games.seatedIn(game.channelId) : games.ofPlayer(userId);

/** The limit on slow games holds over all channels, so for those the person is locked too. */
export const lockSeats = <T>(
  { store }: GameService,
  { userId }: Actor,
  game: LiveGame,
  work: (locked: LockedStore) => Promise<T>,
): Promise<T> => store.lockChannel(game.channelId, work, takesSeats(game) ? undefined : userId);

/** Ends the game that the person leaves for this one, if there is one. Call it under the lock. */
export async function makeWay(
  service: GameService,
  games: GameStore,
  actor: Actor,
  others: readonly LiveGame[],
  game: LiveGame,
): Promise<Written[]> {
  const before = displacedBy(actor, others, game);
  const mark = before && markOf(before, actor.userId);
  if (!before || !mark) return [];
  const write = planWrite(service, before, left(before, mark, service.clock.now()));
  if (await games.save(write)) return [{ before, write }];
  // Moves and timeouts do not wait for the lock, so the game may have changed since it was read.
  const changed = (await gamesInTheWay(games, actor, game)).filter(({ id }) => id === before.id);
  return makeWay(service, games, actor, changed, game);
}

/** Announces the games that made way, and then the one that the person now sits in. */
export function announceSeating(service: GameService, displaced: readonly Written[], seated: Written): Change {
  for (const { before, write } of displaced) announce(service, before, write.game, write);
  return announce(service, seated.before, seated.write.game, seated.write);
}
