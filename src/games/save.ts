// Writing to the database. A game's next version is stored together with the jobs that it causes, and only after the
// commit do the scheduler and the host hear of it.

import { GAME_CLOCK, type Job } from '../scheduler/jobs.js';
import { type Actor, type Game, hasBegun, type LiveGame } from './game.js';
import { dueTimeOf } from './lifecycle.js';
import type { Refusal } from './refusal.js';
import { eventJob, type GameService, type GameWrite, type StoredEvent, type StoreTransaction } from './service.js';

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
 * Stores a game in place of `before`, in one write. Resolves to `undefined` if someone else has saved the game since
 * `before` was loaded. `actor` is whoever is about to be answered with the game, if anyone is.
 */
export async function save(
  service: GameService,
  before: LiveGame,
  next: GameWrite,
  actor?: Actor,
): Promise<Change | undefined> {
  const write = planWrite(service, before, next, actor);
  const game = await service.store.games.save(write);
  if (!game) return undefined;
  announce(service, [{ before, game }], write.jobs ?? []);
  return { before, game };
}

/** What `transact` adds to the store's transaction. */
export interface Writes {
  /** `before` is `undefined` for a new game, and otherwise comes from `lockGame`, so that the save cannot lose a race. */
  save(before: LiveGame | undefined, next: Game, actor?: Actor): Promise<Change>;
  addJob(job: Job): Promise<void>;
  /** Stores an event for the host, if the host listens for it. */
  addEvent(event: StoredEvent): Promise<void>;
}

/** Runs `work` in one transaction. It may be run more than once, and must await nothing but the `tx` that it is given. */
export async function transact<Tx extends StoreTransaction, Result>(
  service: GameService<Tx>,
  work: (tx: Tx & Writes) => Promise<Result>,
): Promise<Result> {
  const { result, changes, jobs } = await service.store.transaction(async (tx) => {
    const changes: Change[] = [];
    const jobs: Job[] = [];
    const writes: Writes = {
      async save(before, next, actor) {
        const write = planWrite(service, before, { game: next }, actor);
        const game = await tx.games.save(write);
        if (!game) throw new Error(`The game ${next.id} was saved in a transaction that had not locked it.`);
        changes.push({ before, game });
        jobs.push(...(write.jobs ?? []));
        return { before, game };
      },
      async addJob(job) {
        await tx.addJob(job);
        jobs.push(job);
      },
      async addEvent(event) {
        if (service.hooks.listensTo(event.name)) await writes.addJob(eventJob(event));
      },
    };
    return { result: await work({ ...tx, ...writes }), changes, jobs };
  });
  announce(service, changes, jobs);
  return result;
}

/** Stores a job that belongs to no other write. */
export const schedule = (service: GameService, job: Job): Promise<void> => transact(service, (tx) => tx.addJob(job));

/** Gives the game its next version, and adds the jobs that the change calls for. */
function planWrite(
  { display, hooks }: GameService,
  before: Game | undefined,
  next: GameWrite,
  actor?: Actor,
): GameWrite {
  const { completes, commandId } = next;
  const { version, lastInteractionId } = next.game;
  const numbered = { ...next.game, version: version + 1, lastInteractionId: actor?.id ?? lastInteractionId };
  const { game, jobs: showing = [] } = display.planShowing(before, numbered, actor);
  const jobs = [...showing, ...(next.jobs ?? [])];
  if (game.state !== 'ended') return { game, jobs, completes, commandId };

  const { id, guildId, arrangement } = game;
  const { at } = game.ending;
  // The job has its own copy, so that the host hears who played even if one of them is forgotten in the meantime.
  const payload = { ...game, message: { id: game.message.id } };
  if (hasBegun(game) && (game.hasEndListener || hooks.listensTo('end'))) {
    jobs.push(eventJob({ name: 'end', id, guildId, at, payload }));
  }
  if (arrangement) {
    // The feature knows who played. Without the players, this job holds nothing that would have to be erased.
    jobs.push({ kind: arrangement.endJob, id, guildId, dueAt: at, payload: { ...payload, players: {} } });
  }
  return { game, jobs, completes, commandId };
}

function announce({ hooks, scheduler }: GameService, changes: readonly Change[], jobs: readonly Job[]): void {
  for (const { before, game } of changes) {
    hooks.changed(before, game);
    if (game.state !== 'ended') scheduler.notify({ kind: GAME_CLOCK, id: game.id, dueAt: dueTimeOf(game) });
  }
  for (const job of jobs) scheduler.notify(job);
}
