import { setTimeout as sleep } from 'node:timers/promises';
import { pick } from '../../dist/src/opponents/random.js';
import { DEADLINE_MS } from '../../test/fake-discord/interaction.js';
import { boardOf, freeCellsOf, isOver, marksOn } from './classic.js';
import type { Stage } from './stage.js';

/** With this many failures for each game being played, the bot is not coming back. */
const MAX_FAILURES = 5;

/** All that one person did and saw in one game. */
export interface Diary {
  readonly gameId: string;
  readonly userId: string;
  readonly channel: { readonly id: string; readonly guild_id: string };
  readonly clicks: { ply: number; cell: number }[];
  readonly boards: string[];
}

export interface Habits {
  /** How many games go on at once. */
  readonly games: number;
  /** Before each click. */
  readonly pauseMs?: number;
  /** Between one game and the next in its channel. */
  readonly restMs?: number;
  /** Of `/tictactoe start`. */
  readonly options?: Record<string, string>;
  readonly onGame?: (diary: Diary) => void;
}

/** People who play classic against the bot, game after game and at random, until they are stopped. */
export class Load {
  /** For each move, the milliseconds from the click until the board showed the bot's reply as well. */
  readonly waits: number[] = [];
  /** Starts and clicks that were refused, or not shown within Discord's deadline. */
  failed = 0;
  readonly #stage: Stage;
  readonly #habits: Habits;
  readonly #playing: Promise<unknown>;
  #isStopped = false;

  constructor(stage: Stage, habits: Habits) {
    this.#stage = stage;
    this.#habits = habits;
    const { games, pauseMs = 0 } = habits;
    const turnMs = pauseMs + stage.discord.roundTripMs;
    this.#playing = Promise.all(
      stage.channels(games).map((channel, index) => sleep((index / games) * turnMs).then(() => this.#occupy(channel))),
    );
  }

  /** Resolves when this many more moves have been shown. */
  async advance(moves: number): Promise<void> {
    for (const goal = this.waits.length + moves; this.waits.length < goal; await sleep(10)) {
      this.#stage.checkBots();
      if (this.failed > MAX_FAILURES * this.#habits.games) {
        this.#isStopped = true;
        throw new Error(`Gave up after ${this.failed} failures and ${this.waits.length} moves.`);
      }
    }
  }

  /** Waits for the clicks that are under way, so that `failed` is final. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    await Promise.race([this.#playing, sleep(DEADLINE_MS + 100)]);
  }

  async #occupy(first): Promise<void> {
    const { pauseMs = 0, restMs = pauseMs } = this.#habits;
    for (let channel = first; !this.#isStopped; ) {
      // A game whose board never came may still hold its channel.
      if (!(await this.#playGame(channel))) [channel] = this.#stage.channels(1);
      if (restMs > 0) await sleep(restMs);
    }
  }

  /** Resolves to whether the game began. Each has a new person, as the bot limits how fast one may click. */
  async #playGame(channel): Promise<boolean> {
    const { discord, contender } = this.#stage;
    const { pauseMs = 0, options, onGame } = this.#habits;
    const person = discord.person('player', channel);
    const start = person.command('tictactoe start', options);
    const message = await discord.until(start.payload.token, () => start.shown, DEADLINE_MS);
    const isReady = (latest): boolean => boardOf(latest) !== '' && (contender.awaitsClick?.(latest, person) ?? true);
    if (!message || !(await this.#sees(message, isReady))) {
      this.failed++;
      return false;
    }

    const diary: Diary = { gameId: start.payload.id, userId: person.id, channel, clicks: [], boards: [] };
    onGame?.(diary);
    const tokens = [start.payload.token];
    do {
      if (pauseMs > 0) await sleep(pauseMs);
      if (this.#isStopped) return true;
      await this.#move(person, discord.messages.latest(message), diary, tokens);
    } while (!isOver(diary.boards.at(-1)));
    forgetSoon(discord, message, tokens);
    return true;
  }

  async #move(person, message, diary: Diary, tokens: string[]): Promise<void> {
    const before = boardOf(message);
    diary.boards.push(before);
    // The answer to a click that was given up on may have ended the game.
    if (isOver(before)) return;
    const ply = marksOn(before);
    const cell = pick(freeCellsOf(before), Math.random);
    diary.clicks.push({ ply, cell });
    const clickedAt = performance.now();
    tokens.push(person.click(message, cell).payload.token);
    const isShown = await this.#sees(message, (latest) => {
      if (latest === message) return false;
      const board = boardOf(latest);
      diary.boards.push(board);
      return marksOn(board) >= ply + 2 || isOver(board);
    });
    if (isShown) this.waits.push(performance.now() - clickedAt);
    else this.failed++;
  }

  #sees({ id }, test: (latest) => boolean): Promise<boolean | undefined> {
    const { discord } = this.#stage;
    return discord.until(id, () => test(discord.messages.latest({ id })), DEADLINE_MS);
  }
}

/** Keeps this process light, once the bot can have no more use for a game's message and tokens. */
function forgetSoon(discord, message, tokens: readonly string[]): void {
  const forget = (): void => {
    discord.messages.delete(message);
    for (const token of tokens) discord.interactions.delete(token);
  };
  setTimeout(forget, DEADLINE_MS).unref();
}
