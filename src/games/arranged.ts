// A feature such as a tournament pairs people itself. Its games need no challenge, take nobody's seat or place, and
// have no rematch. The feature stores them together with its own state, so that a crash cannot leave one without the
// other:
//
//   const write = await arrangeGame(service, sender, match);
//   await database.transaction((sql) => …saveGame(sql, write)…);
//   announce(service, undefined, write.game, write);
import type { Mark } from '../rules/board.js';
import type { Variant } from '../rules/variants.js';
import { SECOND } from '../support/time.js';
import type { Actor } from './actor.js';
import type { Arrangement } from './game.js';
import { accepted, newGame, withFreshClock } from './lifecycle.js';
import { planWrite } from './save.js';
import type { GameService } from './service.js';
import type { Pace } from './settings.js';
import type { GameWrite } from './store.js';
import { termsOf } from './terms.js';

export interface Match extends Omit<Arrangement, 'turnMs'> {
  readonly players: Readonly<Record<Mark, string>>;
  readonly variant: Variant;
  readonly pace: Pace;
}

/** Plans the write of a game whose board the outbox posts. The game takes its id, which must be new, from `sender`. */
export async function arrangeGame(service: GameService, sender: Actor, match: Match): Promise<GameWrite> {
  const { players, variant, pace, endJob, tag, caption } = match;
  const settings = await service.settings.current(sender.guildId);
  const actor = { ...sender, userId: players.X, ping: [players.X, players.O] };
  const paired = accepted(newGame(actor, 'X', { opponent: 'anyone', variant, pace }, settings), players.O, settings);
  const game = {
    ...paired,
    ...(await termsOf(service, paired)),
    arrangement: { endJob, tag, caption, turnMs: paired.turnMs },
    // The players did not pick this moment, so each has at least the normal time to arrive.
    turnMs: Math.max(paired.turnMs, settings.turnSeconds * SECOND),
    hasEndListener: service.host.listensTo('end'),
  };
  return planWrite(service, undefined, withFreshClock(game, service.clock.now()), actor);
}
