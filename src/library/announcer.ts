import { setImmediate } from 'node:timers/promises';
import { type EndedGame, type Game, hasBegun, type LiveGame } from '../games/game.js';
import { eventJobKind } from '../games/host-events.js';
import { markOfPly } from '../rules/board.js';
import type { JobHandler } from '../scheduler/jobs.js';
import type { Scheduler } from '../scheduler/scheduler.js';
import { describeError } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import { endInfoOf, infoOf } from './info.js';
import type { Events } from './types.js';

type Listener<Name extends keyof Events> = (game: Events[Name]) => unknown;

/** The events that are stored as jobs. Their listeners get the payload as it was stored, except those of `end`. */
const STORED_EVENTS = ['end', 'puzzleSolved', 'tournamentEnd'] as const satisfies (keyof Events)[];

const EVENTS = ['start', 'move', ...STORED_EVENTS];

/** A host's listener may well wait for a long time, which must not keep the next events from it. */
const MAX_EVENTS_AT_ONCE = 1000;

/** Calls the host's event listeners. A stored event stays a job until they have all finished with it. */
export class Announcer {
  /** For each event, its listeners and whether they asked for retries. */
  readonly #listeners = new Map<string, Map<unknown, boolean>>(EVENTS.map((name) => [name, new Map()]));
  readonly #scheduler: () => Scheduler;
  readonly #log: Logger;

  constructor(scheduler: () => Scheduler, log: Logger) {
    this.#scheduler = scheduler;
    this.#log = log;
  }

  add<Name extends keyof Events>(name: Name, listener: Listener<Name>, retry: boolean): void {
    const listeners = this.#listenersOf(name);
    if (retry && !STORED_EVENTS.some((stored) => stored === name)) {
      throw new TypeError(`"${name}" is not stored, so it cannot be retried. These can: ${STORED_EVENTS.join(', ')}.`);
    }
    listeners.set(listener, retry);
  }

  remove<Name extends keyof Events>(name: Name, listener: Listener<Name>): void {
    this.#listenersOf(name).delete(listener);
  }

  listensTo(name: string): boolean {
    return Boolean(this.#listeners.get(name)?.size);
  }

  jobHandlers(): JobHandler[] {
    return STORED_EVENTS.map((name) => {
      /** For each event that waits for a retry, the listeners that are done with it. */
      const doneWith = new Map<string, Set<unknown>>();
      return {
        kind: eventJobKind(name),
        concurrency: MAX_EVENTS_AT_ONCE,
        isEssential: true,
        needsShard: true,
        isPaused: () => !this.listensTo(name),
        run: async ({ id, payload }) => {
          const info = name === 'end' ? endInfoOf(payload as EndedGame) : payload;
          const done = doneWith.get(id) ?? new Set();
          doneWith.set(id, done);
          if (!(await this.#emit(name, () => structuredClone(info) as Events[typeof name], done))) return 'retry';
          doneWith.delete(id);
          return 'done';
        },
      };
    });
  }

  /** Emits `start` and `move`, which are not stored. */
  changed(before: LiveGame | undefined, game: Game): void {
    if (!hasBegun(game)) return;
    if (before?.state !== 'playing') this.#emit('start', () => ({ ...infoOf(game), moves: [] }));
    for (const [ply, cell] of game.moves.entries()) {
      if (ply < (before?.moves.length ?? 0)) continue;
      this.#emit('move', () => ({ ...infoOf(game), moves: game.moves.slice(0, ply + 1), mark: markOfPly(ply), cell }));
    }
  }

  #listenersOf<Name extends keyof Events>(name: Name): Map<Listener<Name>, boolean> {
    const listeners = this.#listeners.get(name);
    if (!listeners) throw new TypeError(`There is no event "${name}": only ${EVENTS.join(', ')}.`);
    return listeners as Map<Listener<Name>, boolean>;
  }

  /**
   * Calls the listeners that are not in `done`, adds those that need no retry, and resolves to whether that is all of
   * them. Each gets a copy of its own from `makeInfo`, so that none can spoil it for the others.
   */
  async #emit<Name extends keyof Events>(name: Name, makeInfo: () => Events[Name], done = new Set<unknown>()) {
    const call = async (listener: Listener<Name>, retry: boolean): Promise<void> => {
      // Waiting one turn of the event loop lets the player's answer go out first.
      await setImmediate();
      try {
        await listener(makeInfo());
      } catch (error) {
        this.#log.error(
          `A listener for "${name}" threw${retry ? ', and will be retried' : ''}: ${describeError(error)}`,
        );
        if (retry) return;
      }
      done.add(listener);
    };
    const waiting = [...this.#listenersOf(name)].filter(([listener]) => !done.has(listener));
    // As the scheduler's tasks, the calls are waited for at shutdown, but not for ever.
    const { tasks } = this.#scheduler();
    await Promise.all(waiting.map(([listener, retry]) => tasks.run(`announce "${name}"`, call(listener, retry))));
    return waiting.every(([listener]) => done.has(listener));
  }
}
