import { setImmediate } from 'node:timers/promises';
import { type EndedGame, type Game, hasBegun, type LiveGame } from '../games/game.js';
import { ENDED_JOB } from '../games/host.js';
import { markOfPly } from '../rules/board.js';
import type { JobHandler } from '../scheduler/jobs.js';
import type { Scheduler } from '../scheduler/scheduler.js';
import { describeError } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import { endInfoOf, infoOf } from './info.js';
import type { Events } from './types.js';

type Listener<Name extends keyof Events> = (game: Events[Name]) => unknown;

/** A host's listener may well wait for a long time, which must not keep the next endings from it. */
const MAX_ENDINGS_AT_ONCE = 1000;

/** Calls the host's event listeners. An ending is a stored job until they have all finished with it. */
export class Announcer {
  readonly #listeners: { [Name in keyof Events]: Set<Listener<Name>> } = {
    start: new Set(),
    move: new Set(),
    end: new Set(),
  };
  readonly #scheduler: () => Scheduler;
  readonly #log: Logger;

  constructor(scheduler: () => Scheduler, log: Logger) {
    this.#scheduler = scheduler;
    this.#log = log;
  }

  get wantsEndings(): boolean {
    return this.#listeners.end.size > 0;
  }

  readonly endedHandler: JobHandler<EndedGame> = {
    kind: ENDED_JOB,
    concurrency: MAX_ENDINGS_AT_ONCE,
    isPaused: () => !this.wantsEndings,
    run: async ({ payload }) => {
      const info = endInfoOf(payload);
      if (info) await this.#emit('end', () => structuredClone(info));
      return 'done';
    },
  };

  listenersOf<Name extends keyof Events>(name: Name): Set<Listener<Name>> {
    if (!Object.hasOwn(this.#listeners, name))
      throw new TypeError(`There is no event "${name}": only start, move and end.`);
    return this.#listeners[name];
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
    return Promise.all([...this.#listeners[name]].map((listener) => tasks.run(`announce "${name}"`, call(listener))));
  }
}
