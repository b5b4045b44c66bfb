import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

const STARTING_COINS = 100;

/**
 * Everyone's coins and stakes, in a JSON file. A coin is always in one place, a purse or a stake, so nobody can bet it
 * twice. With a database, make each method one transaction.
 */
export class Ledger {
  #file;
  #state;

  constructor(file) {
    mkdirSync(dirname(file), { recursive: true });
    this.#file = file;
    this.#state = {
      coins: {},
      stakes: [],
      awards: [],
      ...(existsSync(file) && JSON.parse(readFileSync(file, 'utf8'))),
    };
  }

  /** The coins that are not at stake. */
  coinsOf(userId) {
    return this.#state.coins[userId] ?? STARTING_COINS;
  }

  stakesOf(userId) {
    return this.#state.stakes.filter((stake) => stake.userId === userId);
  }

  /** Sets coins aside for a game, and returns whether the person had enough. A double click stakes them once. */
  stake(gameId, userId, bet) {
    const { coins, stakes } = this.#state;
    if (this.stakesOf(userId).some((stake) => stake.gameId === gameId)) return true;
    if (!Number.isInteger(bet) || bet < 1 || bet > this.coinsOf(userId)) return false;
    const stake = { gameId, userId, bet, at: Date.now() };
    this.#save({ coins: { ...coins, [userId]: this.coinsOf(userId) - bet }, stakes: [...stakes, stake] });
    return true;
  }

  /** Gives the stakes that these people have in a game to `payee`. A second call finds none, and so pays nothing. */
  pay(gameId, userIds, payee) {
    const { coins, stakes } = this.#state;
    const due = stakes.filter((stake) => stake.gameId === gameId && userIds.includes(stake.userId));
    const pot = due.reduce((sum, { bet }) => sum + bet, 0);
    if (pot === 0) return;
    const others = stakes.filter((stake) => !due.includes(stake));
    this.#save({ coins: { ...coins, [payee]: this.coinsOf(payee) + pot }, stakes: others });
  }

  refund(gameId, userId) {
    this.pay(gameId, [userId], userId);
  }

  /** Gives a person new coins, once for each id. */
  award(id, userId, amount) {
    const { coins, awards } = this.#state;
    if (awards.includes(id)) return;
    this.#save({ coins: { ...coins, [userId]: this.coinsOf(userId) + amount }, awards: [...awards, id] });
  }

  /** The file is replaced whole, and before the state in memory, so a crash or a full disk changes nothing. */
  #save(changes) {
    const state = { ...this.#state, ...changes };
    writeFileSync(`${this.#file}.new`, JSON.stringify(state), { flush: true });
    renameSync(`${this.#file}.new`, this.#file);
    this.#state = state;
  }
}
