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
const STORED_EVENTS = ['end', 'tournamentEnd'] as const satisfies (keyof Events)[];

const EVENTS = ['start', 'move', ...STORED_EVENTS];

/** A host's listener may well wait for a long time, which must not keep the next events from it. */
const MAX_EVENTS_AT_ONCE = 1000;

/** Calls the host's event listeners. A stored event stays a job until they have all finished with it. */
export class Announcer {
  readonly #listeners = new Map<string, Set<unknown>>(EVENTS.map((name) => [name, new Set()]));
  readonly #scheduler: () => Scheduler;
  readonly #log: Logger;

  constructor(scheduler: () => Scheduler, log: Logger) {
    this.#scheduler = scheduler;
    this.#log = log;
  }

  listensTo(name: string): boolean {
    return Boolean(this.#listeners.get(name)?.size);
  }

  jobHandlers(): JobHandler[] {
    return STORED_EVENTS.map((name) => ({
      kind: eventJobKind(name),
      concurrency: MAX_EVENTS_AT_ONCE,
      isPaused: () => !this.listensTo(name),
      run: async ({ payload }) => {
        const info = name === 'end' ? endInfoOf(payload as EndedGame) : payload;
        await this.#emit(name, () => structuredClone(info) as Events[typeof name]);
        return 'done';
      },
    }));
  }

  listenersOf<Name extends keyof Events>(name: Name): Set<Listener<Name>> {
    const listeners = this.#listeners.get(name);
    if (!listeners) throw new TypeError(`There is no event "${name}": only ${EVENTS.join(', ')}.`);
    return listeners as Set<Listener<Name>>;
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

  /** Each listener gets a copy of its own from `makeInfo`, so that none can spoil it for the others. */
  #emit<Name extends keyof Events>(name: Name, makeInfo: () => Events[Name]): Promise<unknown> {
    const call = async (listener: Listener<Name>): Promise<void> => {
      // Waiting one turn of the event loop lets the player's answer go out first.
      await setImmediate();
      try {
        await listener(makeInfo());
      } catch (error) {
        this.#log.error(`A listener for "${name}" threw: ${describeError(error)}`);
      }
    };
    // As the scheduler's tasks, the calls are waited for at shutdown, but not for ever.
    const { tasks } = this.#scheduler();
    return Promise.all([...this.listenersOf(name)].map((listener) => tasks.run(`announce "${name}"`, call(listener))));
  }
}
