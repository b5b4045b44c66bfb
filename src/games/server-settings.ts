import { timedCache } from '../support/cache.js';
import { type Clock, SECOND } from '../support/time.js';
import type { ChosenSettings, Settings } from './settings.js';
import type { SettingStore } from './store.js';

/** How long another process may go on drawing boards with a server's earlier settings. */
const CACHE_MS = 5 * SECOND;

/** Each server's settings: its own choices over the host's defaults. */
export class ServerSettings {
  readonly defaults: Settings;
  readonly #store: SettingStore;
  readonly #cache;

  constructor(store: SettingStore, defaults: Settings, clock: Clock) {
    this.defaults = defaults;
    this.#store = store;
    this.#cache = timedCache<Settings>(clock, CACHE_MS);
  }

  async current(guildId: string | null): Promise<Settings> {
    return guildId === null ? this.defaults : this.#remember(guildId, await this.#store.read(guildId));
  }

  /** Settings that may be a few seconds old. That is good enough for drawing, and spares most clicks a query. */
  async recent(guildId: string | null): Promise<Settings> {
    return (guildId !== null && this.#cache.get(guildId)) || this.current(guildId);
  }

  async update(guildId: string, change: (chosen: ChosenSettings) => ChosenSettings): Promise<Settings> {
    return this.#remember(guildId, await this.#store.update(guildId, change));
  }

  #remember(guildId: string, chosen: ChosenSettings): Settings {
    const settings = { ...this.defaults, ...chosen };
    this.#cache.set(guildId, settings);
    return settings;
  }
}
