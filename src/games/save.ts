import { GAME_CLOCK } from '../scheduler/jobs.js';
import type { Actor } from './actor.js';
import { type Game, hasBegun, type LiveGame } from './game.js';
import { eventJob } from './host-events.js';
import type { Refusal } from './refusal.js';
import { dueTimeOf } from './reminders.js';
import type { GameService } from './service.js';
import type { GameWrite } from './store.js';

/** A stored game, and what it was before. The two are the same object if nothing had to change. */
export interface Change {
  readonly game: Game;
  /** `undefined` if the game is new. */
  readonly before: Game | undefined;
  /** The challenged person, if the message that shows a new challenge may ping them. */
  readonly ping?: string;
}

export type ActionResult = Promise<Change | Refusal>;

export const unchanged = (game: Game): Change => ({ game, before: game });

/**
 * Stores `next` in place of `before`, in one write. Resolves to `undefined` if someone else has saved the game since
 * `before` was loaded; the caller then loads it again and starts over.
 */
export async function save(
  service: GameService,
  before: LiveGame,
  next: Game,
  actor?: Actor,
  extras?: Omit<GameWrite, 'game'>,
): Promise<Change | undefined> {
  const write = planWrite(service, before, next, actor, extras);
  const game = await service.store.games.save(write);
  return game && announce(service, before, game, write);
}

/** The first half of `save`, for callers that write within a transaction of their own. */
export function planWrite(
  { boards, host }: GameService,
  before: LiveGame | undefined,
  next: Game,
  actor?: Actor,
  extras?: Omit<GameWrite, 'game'>,
): GameWrite {
  const game = { ...next, version: next.version + 1, lastInteractionId: actor?.id ?? next.lastInteractionId };
  const planned = boards.planShowing(before, game, actor);
  const jobs = [...(planned.jobs ?? []), ...(extras?.jobs ?? [])];
  if (game.state === 'ended' && hasBegun(game) && (game.hasEndListener || host.listensTo('end'))) {
    // The job has its own copy, so that the host hears who played even if one of them is forgotten in the meantime.
    const payload = { ...game, message: { id: game.message.id } };
    jobs.push(eventJob({ name: 'end', id: game.id, guildId: game.guildId, at: game.ending.at, payload }));
  }
  if (game.state === 'ended' && game.arrangement) {
    const payload = { ...game, message: { id: game.message.id } };
    jobs.push({ kind: game.arrangement.endJob, id: game.id, guildId: game.guildId, dueAt: game.ending.at, payload });
  }
  return { ...extras, game: planned.game, jobs };
}

/** The second half of `save`: tells the host and the scheduler of a write that has been committed. */
export function announce(service: GameService, before: LiveGame | undefined, game: Game, write: GameWrite): Change {
  service.host.changed(before, game);
  if (game.state !== 'ended') service.scheduler.notify({ kind: GAME_CLOCK, id: game.id, dueAt: dueTimeOf(game) });
  for (const job of write.jobs ?? []) service.scheduler.notify(job);
  return { game, before };
}
