import { setImmediate } from 'node:timers/promises';
import { type Game, hasBegun, type LiveGame } from '../games/game.js';
import type { GameStore } from '../games/store.js';
import { markOfPly } from '../rules/board.js';
import { describeError } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import { Tasks } from '../support/tasks.js';
import { SECOND, within } from '../support/time.js';
import { endInfoOf, infoOf } from './info.js';
import type { EndInfo, Events } from './types.js';

type Listener<Name extends keyof Events> = (game: Events[Name]) => unknown;

/** An ending older than this is taken to have lost the process that was announcing it. */
const ORPHANED_AFTER_MS = 10 * SECOND;
const ORPHANS_AT_ONCE = 100;
const CLOSE_WITHIN_MS = 5 * SECOND;

/** Tells the host's listeners what happens. An ending stays in the store until they have all finished with it. */
export class Announcer {
  readonly #listeners: { [Name in keyof Events]: Set<Listener<Name>> } = {
    start: new Set(),
    move: new Set(),
    end: new Set(),
  };
  readonly #announcing = new Set<string>();
  /** Endings that were heard, though the store has not taken note yet. They need not be told again. */
  readonly #heard = new Set<string>();
  readonly #createdAt = Date.now();
  readonly #store: GameStore;
  readonly #log: Logger;
  readonly #tasks: Tasks;

  constructor(store: GameStore, log: Logger) {
    this.#store = store;
    this.#log = log;
    this.#tasks = new Tasks(log);
  }

  get wantsEndings(): boolean {
    return this.#listeners.end.size > 0;
  }

  listenersOf<Name extends keyof Events>(name: Name): Set<Listener<Name>> {
    if (!Object.hasOwn(this.#listeners, name))
      throw new TypeError(`There is no event "${name}": only start, move and end.`);
    return this.#listeners[name];
  }

  changed(before: LiveGame | undefined, game: Game): void {
    if (!hasBegun(game)) return;
    if (before?.state !== 'playing') this.#tell('start', () => ({ ...infoOf(game), moves: [] }));
    for (const [ply, cell] of game.moves.entries()) {
      if (ply < (before?.moves.length ?? 0)) continue;
      this.#tell('move', () => ({ ...infoOf(game), moves: game.moves.slice(0, ply + 1), mark: markOfPly(ply), cell }));
    }
    this.#announceEnd(game);
  }

  /** Announces the endings that a crash left untold. */
  async catchUp(): Promise<void> {
    if (!this.wantsEndings) return;
    const before = Math.max(this.#createdAt, Date.now() - ORPHANED_AFTER_MS);
    for (const game of await this.#store.unannounced(before, ORPHANS_AT_ONCE + this.#announcing.size))
      this.#announceEnd(game);
  }

  /** A listener that takes longer hears its ending again after the next start. */
  async finish(): Promise<void> {
    await within(CLOSE_WITHIN_MS, this.#tasks.finish());
  }

  #announceEnd(game: Game): void {
    const info = endInfoOf(game);
    if (!info || !this.wantsEndings || this.#announcing.has(game.id)) return;
    this.#announcing.add(game.id);
    this.#tasks
      .run(`record that the end of game ${game.id} was announced`, this.#deliver(info))
      .then(() => this.#announcing.delete(game.id));
  }

  async #deliver(info: EndInfo): Promise<void> {
    if (!this.#heard.has(info.id)) await this.#tell('end', () => structuredClone(info));
    this.#heard.add(info.id);
    await this.#store.markAnnounced(info.id);
    this.#heard.delete(info.id);
  }

  #tell<Name extends keyof Events>(name: Name, infoFor: () => Events[Name]): Promise<unknown> {
    const hear = async (listener: Listener<Name>): Promise<void> => {
      // The player's answer goes out first.
      await setImmediate();
      try {
        await listener(infoFor());
      } catch (error) {
        this.#log.error(`A listener for "${name}" threw: ${describeError(error)}`);
      }
    };
    return Promise.all(
      [...this.#listeners[name]].map((listener) => this.#tasks.run(`announce "${name}"`, hear(listener))),
    );
  }
}
