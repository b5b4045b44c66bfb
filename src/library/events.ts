// How the game calls on its host: the hooks that it asks, and the listeners that it tells. A host gets copies in a shape
// of their own, so that it cannot harm a game and the stored format stays free to change.

import { setImmediate } from 'node:timers/promises';
import { allOf, type Registry } from '../discord/feature.js';
import { type EndedGame, type Game, hasBegun, isCloseReason, type LiveGame } from '../games/game.js';
import { refuse } from '../games/refusal.js';
import { eventJobKind, type Hooks } from '../games/service.js';
import { markOfPly } from '../rules/board.js';
import type { JobHandler } from '../scheduler/jobs.js';
import type { Scheduler } from '../scheduler/scheduler.js';
import { describeError, type Logger, TryLater } from '../support/errors.js';
import { TOO_SLOW, within } from '../support/time.js';
import type { EndInfo, Events, GameInfo, GameStatus, LiveStatus, TicTacToeOptions } from './types.js';

type Listener<Name extends keyof Events> = (game: Events[Name]) => unknown;

/** A host's listener may well wait for a long time, which must not keep the next events from it. */
const MAX_EVENTS_AT_ONCE = 1000;

const SEAT_WITHIN_MS = 1500;
const MAX_LINE_LENGTH = 500;

/** Calls the host's event listeners. A stored event stays a job until they have all finished with it. */
export class Announcer {
  /** The events that are stored as jobs. Their listeners get the payload as it was stored, except those of `end`. */
  readonly #stored: readonly (keyof Events)[];
  /** For each event, its listeners and whether they asked for retries. */
  readonly #listeners: ReadonlyMap<string, Map<unknown, boolean>>;
  readonly #scheduler: () => Scheduler;
  readonly #log: Logger;

  constructor(registry: Registry, scheduler: () => Scheduler, log: Logger) {
    this.#stored = ['end', ...allOf(registry, 'events')] as (keyof Events)[];
    this.#listeners = new Map(['start', 'move', ...this.#stored].map((name) => [name, new Map()]));
    this.#scheduler = scheduler;
    this.#log = log;
  }

  add<Name extends keyof Events>(name: Name, listener: Listener<Name>, retry: boolean): void {
    const listeners = this.#listenersOf(name);
    if (retry && !this.#stored.includes(name)) {
      throw new TypeError(`"${name}" is not stored, so it cannot be retried. These can: ${this.#stored.join(', ')}.`);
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
    return this.#stored.map((name) => {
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
          if (!(await this.#emit(name, () => structuredClone(info) as Events[typeof name], done))) {
            throw new TryLater('A listener has asked for a retry.');
          }
          doneWith.delete(id);
        },
      };
    });
  }

  /** Emits `start` and `move`, which are not stored. */
  changed(before: Game | undefined, game: Game): void {
    if (!hasBegun(game)) return;
    if (before?.state !== 'playing') this.#emit('start', () => ({ ...infoOf(game), moves: [] }));
    for (const [ply, cell] of game.moves.entries()) {
      if (ply < (before?.moves.length ?? 0)) continue;
      this.#emit('move', () => ({ ...infoOf(game), moves: game.moves.slice(0, ply + 1), mark: markOfPly(ply), cell }));
    }
  }

  #listenersOf<Name extends keyof Events>(name: Name): Map<Listener<Name>, boolean> {
    const listeners = this.#listeners.get(name);
    if (!listeners) throw new TypeError(`There is no event "${name}": only ${[...this.#listeners.keys()].join(', ')}.`);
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

/** Cuts a host's text so that the message stays within Discord's limits. It never cuts within a character. */
const clipped = (line: string): string => [...line.trim()].slice(0, MAX_LINE_LENGTH).join('');

/** Wraps the host's hooks, so that no error, delay or wrong result of theirs can harm a game. */
export function hooksOf(hooks: TicTacToeOptions, announcer: Announcer, log: Logger): Hooks {
  const lineOf = (game: Game): unknown => {
    const end = endInfoOf(game);
    if (end) return hooks.finalLine?.(end);
    return game.state === 'invited' ? hooks.invitationLine?.(infoOf(game)) : undefined;
  };

  return {
    listensTo: (name) => announcer.listensTo(name),

    changed: (before, game) => announcer.changed(before, game),

    async admit(userId, game, reason) {
      if (!hooks.beforeSeat) return undefined;
      try {
        const verdict: unknown = await within(
          SEAT_WITHIN_MS,
          Promise.resolve(hooks.beforeSeat({ userId, reason, game: infoOf(game) })),
        );
        if (verdict === undefined || verdict === null) return undefined;
        if (typeof verdict === 'string' && verdict.trim()) return { refused: 'byHost', message: clipped(verdict) };
        log.error(
          verdict === TOO_SLOW
            ? `beforeSeat took over ${SEAT_WITHIN_MS} ms.`
            : 'beforeSeat must return a message, or nothing.',
        );
      } catch (error) {
        log.error(`beforeSeat threw: ${describeError(error)}`);
      }
      // A hook that failed has not allowed the seat, so the seat is refused.
      return refuse('hostFailed');
    },

    lineFor(game) {
      try {
        const line = lineOf(game);
        if (typeof line === 'string') return clipped(line);
        if (line instanceof Promise) line.catch(() => undefined);
        if (line) log.error('invitationLine and finalLine must return a string at once, or nothing.');
      } catch (error) {
        log.error(`invitationLine or finalLine threw: ${describeError(error)}`);
      }
      return undefined;
    },
  };
}

export const infoOf = (game: Game): GameInfo => ({
  id: game.id,
  guildId: game.guildId,
  channelId: game.channelId,
  variant: game.variant,
  pace: game.pace,
  difficulty: game.level,
  players: { ...game.players },
  moves: [...game.moves],
  rematchOf: game.rematchOf,
  data: structuredClone(game.data),
});

/** `undefined` unless the game began and has ended. */
function endInfoOf(game: Game): EndInfo | undefined {
  if (game.state !== 'ended' || isCloseReason(game.ending.reason)) return undefined;
  return { ...infoOf(game), reason: game.ending.reason, winner: game.ending.winner, hinted: game.hinted };
}

export function liveStatusOf(game: LiveGame): LiveStatus {
  return { ...infoOf(game), state: game.state, deadline: game.deadline, messageId: game.message.id };
}

export function statusOf(game: Game): GameStatus {
  if (game.state !== 'ended') return liveStatusOf(game);
  const info = { ...infoOf(game), messageId: game.message.id };
  const { reason, winner } = game.ending;
  return isCloseReason(reason)
    ? { ...info, state: 'closed', reason }
    : { ...info, state: 'ended', reason, winner, hinted: game.hinted };
}
