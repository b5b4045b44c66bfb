import type { Level } from '../opponents/levels.js';
import type { Variant } from '../rules/variants.js';

/** How boards are shown: as ASCII, as emoji for phones, or in words for screen readers. */
export const STYLES = ['text', 'emoji', 'spoken'] as const;

export type Style = (typeof STYLES)[number];

/** `blitz` has a short clock. A `slow` game may last for days, and its players need not be watching. */
export const PACES = ['normal', 'blitz', 'slow'] as const;

export type Pace = (typeof PACES)[number];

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
  /** In a slow game, the time for a move and to accept. Only the host sets this one. */
  readonly slowTurnSeconds: number;
  /** Whether a player who has not moved is pinged, and the players of a slow game that has ended. */
  readonly pings: boolean;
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
  slowTurnSeconds: 86_400,
  pings: true,
  gamesPerChannel: 1,
  cooldownSeconds: 0,
  ratings: true,
  xEmoji: null,
  oEmoji: null,
  color: 0x5865f2,
};

export const MAX_GAMES_PER_CHANNEL = 25;

export const MAX_SLOW_TURN_SECONDS = 14 * 86_400;

const BLITZ_SECONDS = 15;

export const turnSecondsAt = (pace: Pace, { turnSeconds, slowTurnSeconds }: Settings): number =>
  ({ normal: turnSeconds, blitz: BLITZ_SECONDS, slow: slowTurnSeconds })[pace];
