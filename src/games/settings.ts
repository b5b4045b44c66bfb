// What a server's managers, and the host, can choose. Each setting is declared once, in `SETTINGS`. The `settings`
// command, its screen, the environment and the library's options all read that table.

import type { TextKey } from '../language/translator.js';
import { LEVELS, type Level } from '../opponents/levels.js';
import type { Mark } from '../rules/board.js';
import { VARIANTS, type Variant } from '../rules/variants.js';
import { timedCache } from '../support/cache.js';
import { type Clock, SECOND } from '../support/time.js';

/** How boards are shown: as ASCII, as a PNG, as emoji for phones, or in words for screen readers. */
export const STYLES = ['text', 'picture', 'emoji', 'spoken'] as const;

export type Style = (typeof STYLES)[number];

/** `blitz` has a short clock. A `slow` game may last for days, and its players need not be watching. */
export const PACES = ['normal', 'blitz', 'slow'] as const;

export type Pace = (typeof PACES)[number];

export const MAX_GAMES_PER_CHANNEL = 25;

const BLITZ_SECONDS = 15;

/** The values that a setting takes. */
export type Takes =
  | { readonly kind: 'whole'; readonly min: number; readonly max: number; readonly unit?: 'seconds' }
  | { readonly kind: 'choice'; readonly values: readonly string[]; label(value: string): TextKey }
  | { readonly kind: 'emoji'; readonly mark: Mark }
  | { readonly kind: 'boolean' | 'language' | 'color' };

export interface Setting<Value = unknown> {
  readonly initial: Value;
  readonly takes: Takes;
  /** Its option in the `settings` command, if managers may set it. Their number may have a higher `min` than a host's. */
  readonly option?: { readonly name: string; readonly description: TextKey; readonly min?: number };
  /** The environment variable with which the standalone bot's host sets its default. */
  readonly env?: string;
  /** Whether `createTicTacToe` has an option of this name, which sets its default. */
  readonly isInLibrary?: boolean;
}

const setting = <Value>(declaration: Setting<Value>): Setting<Value> => declaration;

const seconds = (min: number, max: number): Takes => ({ kind: 'whole', min, max, unit: 'seconds' });

const oneOf = <Value extends string>(values: readonly Value[], label: (value: Value) => TextKey): Takes => ({
  kind: 'choice',
  values,
  label,
});

const SETTINGS = {
  /** `null` follows the server's language in Discord. */
  language: setting<string | null>({
    initial: null,
    takes: { kind: 'language' },
    option: { name: 'language', description: 'option.language' },
    isInLibrary: true,
  }),
  difficulty: setting<Level>({
    initial: 'random',
    takes: oneOf(LEVELS, (level) => `level.${level}`),
    option: { name: 'difficulty', description: 'option.defaultDifficulty' },
    isInLibrary: true,
  }),
  variant: setting<Variant>({
    initial: 'classic',
    takes: oneOf(VARIANTS, (variant) => `variant.${variant}`),
    option: { name: 'variant', description: 'option.defaultVariant' },
    isInLibrary: true,
  }),
  style: setting<Style>({
    initial: 'text',
    takes: oneOf(STYLES, (style) => `style.${style}`),
    option: { name: 'style', description: 'option.defaultStyle' },
    isInLibrary: true,
  }),
  turnSeconds: setting({
    initial: 300,
    takes: seconds(1, 3600),
    option: { name: 'turn-seconds', description: 'option.turnSeconds', min: 10 },
    env: 'TURN_SECONDS',
    isInLibrary: true,
  }),
  /** The time to accept a challenge. */
  challengeSeconds: setting({ initial: 120, takes: seconds(1, 3600), env: 'CHALLENGE_SECONDS', isInLibrary: true }),
  /** In a slow game, the time for a move and to accept. */
  slowTurnSeconds: setting({
    initial: 86_400,
    takes: seconds(1, 14 * 86_400),
    env: 'SLOW_TURN_SECONDS',
    isInLibrary: true,
  }),
  gamesPerChannel: setting({
    initial: 1,
    takes: { kind: 'whole', min: 1, max: MAX_GAMES_PER_CHANNEL },
    option: { name: 'games-per-channel', description: 'option.gamesPerChannel' },
    env: 'GAMES_PER_CHANNEL',
    isInLibrary: true,
  }),
  cooldownSeconds: setting({
    initial: 0,
    takes: seconds(0, 86_400),
    option: { name: 'cooldown-seconds', description: 'option.cooldownSeconds' },
  }),
  ratings: setting({
    initial: true,
    takes: { kind: 'boolean' },
    option: { name: 'ratings', description: 'option.ratings' },
  }),
  /** Whether a player who has not moved is pinged, and the players of a slow game that has ended. */
  pings: setting({
    initial: true,
    takes: { kind: 'boolean' },
    option: { name: 'pings', description: 'option.pings' },
    env: 'PINGS',
    isInLibrary: true,
  }),
  /** `null` shows the letter. */
  xEmoji: setting<string | null>({
    initial: null,
    takes: { kind: 'emoji', mark: 'X' },
    option: { name: 'x-emoji', description: 'option.xEmoji' },
  }),
  oEmoji: setting<string | null>({
    initial: null,
    takes: { kind: 'emoji', mark: 'O' },
    option: { name: 'o-emoji', description: 'option.oEmoji' },
  }),
  color: setting({
    initial: 0x5865f2,
    takes: { kind: 'color' },
    option: { name: 'color', description: 'option.color' },
    isInLibrary: true,
  }),
};

export type Settings = { readonly [Key in keyof typeof SETTINGS]: (typeof SETTINGS)[Key]['initial'] };

/** Only what a server chose is stored, so that the rest follows the host's defaults. */
export type ChosenSettings = Partial<Settings>;

/** The table as a list. */
export const ALL_SETTINGS = Object.entries(SETTINGS).map(([key, declared]): Setting & { key: keyof Settings } => ({
  key: key as keyof Settings,
  ...declared,
}));

export const DEFAULT_SETTINGS = Object.fromEntries(ALL_SETTINGS.map(({ key, initial }) => [key, initial])) as Settings;

export const turnSecondsAt = (pace: Pace, { turnSeconds, slowTurnSeconds }: Settings): number =>
  ({ normal: turnSeconds, blitz: BLITZ_SECONDS, slow: slowTurnSeconds })[pace];

export interface SettingStore {
  read(guildId: string): Promise<ChosenSettings>;
  update(guildId: string, change: (chosen: ChosenSettings) => ChosenSettings): Promise<ChosenSettings>;
}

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

  dropCached(guildId: string): void {
    this.#cache.delete(guildId);
  }

  #remember(guildId: string, chosen: ChosenSettings): Settings {
    const settings = { ...this.defaults, ...chosen };
    this.#cache.set(guildId, settings);
    return settings;
  }
}
