import type { Game } from '../../games/game.js';

/** `wasCrossed`: the game was sent again while this was on its way, so Discord may have taken them in either order. */
export type Watched<Sent> = Sent & { readonly wasCrossed?: boolean };

interface Sending {
  /** Its number of moves, if no other sending shows them. A click from such a board proves that it has landed. */
  readonly ownPly: number | undefined;
  wasCrossed: boolean;
}

/** Notices when two drawings of one game are on their way to Discord at once. */
export class InFlightEdits {
  /** By game. */
  readonly #latest = new Map<string, Sending>();

  async watch<Sent extends object>(game: Game, sent: Promise<Sent>, clickedPly?: number): Promise<Watched<Sent>> {
    const earlier = this.#latest.get(game.id);
    // A quick player's next click can reach us before Discord's receipt for the board that was clicked.
    const isAlone = clickedPly !== undefined && (!earlier || earlier.ownPly === clickedPly);
    if (earlier && !isAlone) earlier.wasCrossed = true;

    const sending = { ownPly: isAlone ? game.moves.length : undefined, wasCrossed: false };
    this.#latest.set(game.id, sending);
    try {
      const result = await sent;
      return sending.wasCrossed ? { ...result, wasCrossed: true } : result;
    } finally {
      if (this.#latest.get(game.id) === sending) this.#latest.delete(game.id);
    }
  }
}
