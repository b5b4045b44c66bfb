import type { Game, LiveGame } from './game.js';
import type { Refusal } from './refusal.js';

export type SeatReason = 'start' | 'accept' | 'rematch' | 'join';

/** The program that embeds the game. None of its methods may throw. */
export interface Host {
  /** Whether the host has a listener for the event of this name. */
  listensTo(name: string): boolean;
  /** Resolves to a refusal if the host does not let this person take a seat in the game. */
  admit(userId: string, game: LiveGame, reason: SeatReason): Promise<Refusal | undefined>;
  /** Is called with each change of a game, once that is stored. */
  changed(before: LiveGame | undefined, game: Game): void;
  /** A line of the host's own for an invitation or a final board. */
  lineFor(game: Game): string | undefined;
}

/** The host of the standalone bot, which allows everything and listens to nothing. */
export const NO_HOST: Host = {
  listensTo: () => false,
  admit: async () => undefined,
  changed: () => undefined,
  lineFor: () => undefined,
};
