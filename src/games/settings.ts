import type { Level } from '../opponents/levels.js';
import type { Variant } from '../rules/variants.js';

/** How boards are shown: as ASCII, as emoji for phones, or in words for screen readers. */
export const STYLES = ['text', 'emoji', 'spoken'] as const;

export type Style = (typeof STYLES)[number];

/** What a server's managers can choose. */
export interface Settings {
  /** `null` follows the server's language in Discord. */
  readonly language: string | null;
  readonly difficulty: Level;
  readonly variant: Variant;
  readonly style: Style;
  readonly turnSeconds: number;
  /** The time to accept a challenge. Only the host sets this one. */
  readonly challengeSeconds: number;
  readonly gamesPerChannel: number;
  readonly cooldownSeconds: number;
  readonly ratings: boolean;
  /** `null` shows the letter. */
  readonly xEmoji: string | null;
  readonly oEmoji: string | null;
  readonly color: number;
}

/** Only what a server chose is stored, so that the rest follows the host's defaults. */
export type ChosenSettings = Partial<Settings>;

export const DEFAULT_SETTINGS: Settings = {
  language: null,
  difficulty: 'random',
  variant: 'classic',
  style: 'text',
  turnSeconds: 300,
  challengeSeconds: 120,
  gamesPerChannel: 1,
  cooldownSeconds: 0,
  ratings: true,
  xEmoji: null,
  oEmoji: null,
  color: 0x5865f2,
};

export const MAX_GAMES_PER_CHANNEL = 25;
