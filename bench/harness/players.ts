// People who play classic against a bot, game after game and at random, and what their moves cost.

import { setTimeout as sleep } from 'node:timers/promises';
import { pick } from '../../src/opponents/random.js';
import { DEADLINE_MS } from '../../test/fake-discord/interaction.js';
import { gridOf } from '../../test/fake-discord/view.js';
import { percentile } from './statistics.js';
import type { Bot, Testbed } from './testbed.js';

/** The peer frees a channel only a moment after its last board has shown. */
const BETWEEN_GAMES_MS = 200;

interface Habits {
  /** How many games go on at once. One that ends is followed by another. */
  readonly games: number;
  /** The pause before each click. */
  readonly pauseMs: number;
  /** The options of `/tictactoe start`. */
  readonly options?: Record<string, string>;
}

/** Has this many moves played. The CPU time is the whole process's, and so includes starting and ending the games. */
export async function playMoves(testbed: Testbed, bot: Bot, moves: number, habits: Habits) {
  const before = await bot.usage();
  const players = new Players(testbed, habits);
  try {
    while (players.waits.length < moves) {
      await sleep(50);
      testbed.check();
      if (players.failed > moves) {
        throw new Error(`Gave up after ${players.failed} failed clicks and ${players.waits.length} moves.`);
      }
    }
    const { cpuMs, peakMb } = await bot.usage();
    const { waits } = players;
    const figures = {
      medianMs: percentile(waits, 0.5),
      p99Ms: percentile(waits, 0.99),
      cpuMs: (cpuMs - before.cpuMs) / waits.length,
      peakMb,
    };
    await players.stop();
    return { ...figures, failed: players.failed };
  } finally {
    await players.stop();
  }
}

class Players {
  /** For each move, the milliseconds from the click until the board showed the bot's reply as well. */
  readonly waits: number[] = [];
  /** The starts and clicks that were refused, or not shown within Discord's deadline. */
  failed = 0;
  readonly #testbed: Testbed;
  readonly #habits: Habits;
  readonly #awaitedBoards = new Set<Promise<unknown>>();
  #isStopped = false;

  constructor(testbed: Testbed, habits: Habits) {
    this.#testbed = testbed;
    this.#habits = habits;
    // The games begin one after another, so that their clicks are spread evenly.
    const gapMs = (habits.pauseMs + testbed.discord.roundTripMs) / habits.games;
    for (const [index, channel] of testbed.channels(habits.games).entries()) this.#playIn(channel, index * gapMs);
  }

  /** Waits for the clicks that are under way, so that `failed` is final. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    await Promise.all(this.#awaitedBoards);
  }

  async #playIn(firstChannel, delayMs: number): Promise<void> {
    await sleep(delayMs);
    let channel = firstChannel;
    while (!this.#isStopped) {
      // A game that was given up may still hold its channel.
      if (!(await this.#playGame(channel))) [channel] = this.#testbed.channels(1);
      await sleep(BETWEEN_GAMES_MS);
    }
  }

  /** Resolves to whether the game was played out. Each has a new person, as the bot limits how fast one may click. */
  async #playGame(channel): Promise<boolean> {
    const { discord, contender } = this.#testbed;
    const person = discord.person('player', channel);
    const start = person.command('tictactoe start', this.#habits.options);
    const tokens = [start.payload.token];
    let message = await this.#awaitBoard(start.payload.token, () => start.shown);
    if (message) {
      message = await this.#awaitEdit(message, (latest) => contender.awaitsClick?.(latest, person) ?? true);
    }

    while (message && !isOver(cellsOn(message))) {
      await sleep(this.#habits.pauseMs);
      if (this.#isStopped) return false;
      const free = freeCellsOf(message);
      const clickedAt = performance.now();
      tokens.push(person.click(message, pick(free, Math.random)).payload.token);
      const showsBothMarks = (latest) => freeCellsOf(latest).length <= free.length - 2 || isOver(cellsOn(latest));
      message = await this.#awaitEdit(message, showsBothMarks);
      if (message) this.waits.push(performance.now() - clickedAt);
    }
    if (message) forgetSoon(discord, message, tokens);
    return message !== undefined;
  }

  #awaitEdit(message, isWanted: (latest) => boolean) {
    return this.#awaitBoard(message.id, () => {
      const latest = this.#testbed.discord.messages.latest(message);
      return isWanted(latest) && latest;
    });
  }

  /** Resolves to the board that `find` gives at one of the fake's events. If none comes in time, counts a failure. */
  async #awaitBoard(event: string, find: () => unknown) {
    const findBoard = () => {
      const message = find();
      return message && gridOf(message).length > 0 && message;
    };
    const awaited = this.#testbed.discord.until(event, findBoard, DEADLINE_MS);
    this.#awaitedBoards.add(awaited);
    const board = await awaited;
    this.#awaitedBoards.delete(awaited);
    if (!board) this.failed++;
    return board;
  }
}

/** Keeps this process small, once the bot can have no more use for a game's message and tokens. */
function forgetSoon(discord, message, tokens: readonly string[]): void {
  setTimeout(() => {
    discord.messages.delete(message);
    for (const token of tokens) discord.interactions.delete(token);
  }, DEADLINE_MS);
}

/** Reads X, O or '.' off each button, since the buttons are the one thing that all contenders draw alike. */
const cellsOn = (message): string[] => gridOf(message).map(({ label }) => /[XO]/.exec(label)?.[0] ?? '.');

const freeCellsOf = (message): number[] => cellsOn(message).flatMap((sign, cell) => (sign === '.' ? cell : []));

const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'].map((line) => [...line].map(Number));

const isOver = (cells: readonly string[]): boolean =>
  !cells.includes('.') || LINES.some(([a, b, c]) => cells[a] !== '.' && cells[a] === cells[b] && cells[a] === cells[c]);
