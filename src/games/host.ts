import type { Game, LiveGame } from './game.js';
import type { Refusal } from './refusal.js';

export type SeatReason = 'start' | 'accept' | 'rematch';

/** The program that embeds the game. None of these may throw. */
export interface Host {
  /** Whether endings must be kept until the host has heard of them. */
  readonly wantsEndings: boolean;
  /** May keep a person from taking a seat in the game. */
  admit(userId: string, game: LiveGame, reason: SeatReason): Promise<Refusal | undefined>;
  /** Hears of each change once it is stored. */
  changed(before: LiveGame | undefined, game: Game): void;
  /** A line of the host's own for an invitation or a final board. */
  lineFor(game: Game): string | undefined;
}

/** The bot standing alone. */
export const NO_HOST: Host = {
  wantsEndings: false,
  admit: async () => undefined,
  changed: () => undefined,
  lineFor: () => undefined,
};
