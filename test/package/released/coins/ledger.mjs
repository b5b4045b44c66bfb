import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

const STARTING_COINS = 100;

/** Everyone's coins, in a JSON file. With a database, `settle` is one transaction with a unique key on the game's id. */
export class Ledger {
  #file;
  #state;

  constructor(file) {
    mkdirSync(dirname(file), { recursive: true });
    this.#file = file;
    this.#state = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : { coins: {}, settled: [] };
  }

  coinsOf(userId) {
    return this.#state.coins[userId] ?? STARTING_COINS;
  }

  /** Pays once, however often it is called for a game. Whoever loses the same coins in two channels goes into debt. */
  settle(gameId, winner, loser, bet) {
    const { coins, settled } = this.#state;
    if (settled.includes(gameId)) return;
    this.#state = {
      coins: { ...coins, [winner]: this.coinsOf(winner) + bet, [loser]: this.coinsOf(loser) - bet },
      settled: [...settled, gameId],
    };
    // The payment and the id are in one file, replaced whole, so a crash keeps both or neither.
    writeFileSync(`${this.#file}.new`, JSON.stringify(this.#state), { flush: true });
    renameSync(`${this.#file}.new`, this.#file);
  }
}
