import { setImmediate } from 'node:timers/promises';
import { REST } from '@discordjs/rest';
import { expect, onTestFinished } from 'vitest';
import { registry } from '../../commands/index.js';
import { createApp } from '../../src/discord/app.js';
import { Router } from '../../src/discord/interactions/router.js';
import { definitionsOf } from '../../src/discord/registration.js';
import { DiscordApi } from '../../src/discord/rest/api.js';
import { fetchApplication } from '../../src/discord/rest/application.js';
import { withMoves } from '../../src/games/lifecycle.js';
import { seededRandom } from '../../src/opponents/random.js';
import { register } from '../../src/program/serve.js';
import { openDatabase } from '../../src/store/open.js';
import { FakeDiscord } from '../fake-discord/discord.js';

/** Writing the command definitions reads every language, which costs more than most tests do, so worlds share them. */
let usualDefinitions = null;

/**
 * The whole bot in this process, talking to the fake Discord over loopback, under a clock that only the test moves.
 * An interaction's reply resolves once the bot has nothing left to do.
 */
export class World {
  time = Date.UTC(2030, 0, 1);
  /** What the bot logged as an error, which is always a bug. */
  errors = [];
  warnings = [];
  #parts;
  /** The first responses that are on their way to Discord. */
  #callbacks = new Set();

  /** Takes the options of `createApp`, with the URL of the `database`. */
  static async create({ database = ':memory:', seed = 1, ...parts } = {}) {
    const world = new World();
    const clock = { now: () => world.time, sleep: () => world.#sleep() };
    world.#parts = { database, clock, random: seededRandom(seed), ...parts };
    world.discord = await FakeDiscord.start({ now: clock.now });
    world.discord.receiver = async (payload) => {
      await world.router.receive(payload);
      if (world.waitsForTasks) await world.idle();
    };
    await world.#boot();
    return world;
  }

  /** Turn this off while a request is being held, or no other reply would resolve. */
  waitsForTasks = true;

  get store() {
    return this.app.store;
  }

  /** Lets time go by with the bot in service, and then runs what has fallen due unless told not to. */
  async pass(seconds, { runsJobs = true } = {}) {
    for (const end = this.time + seconds * 1000; this.time < end; this.app.uptime.heartbeat()) {
      this.time = Math.min(end, this.time + 1000);
    }
    if (runsJobs) await this.tick();
  }

  async tick() {
    this.app.scheduler.tick();
    await this.idle();
  }

  /** Resolves once the bot has no answer or job in progress. */
  async idle() {
    await this.app.tasks.finish();
    await this.app.scheduler.tasks.finish();
  }

  /** Needs a database in a file or on a server. With `database`, the bot starts on another one. */
  async restart({ downSeconds = 0, database = this.#parts.database } = {}) {
    await this.#halt();
    this.time += downSeconds * 1000;
    this.#parts.database = database;
    await this.#boot();
  }

  /** Starts another bot on the database. The first stays where it is waiting, as one that has died would. */
  async crash() {
    const { app, database, api } = this;
    app.scheduler.stop();
    await database.close();
    api.close();
    this.#callbacks.clear();
    await this.#boot();
  }

  liveGames(channel) {
    return this.store.games.inChannel(channel.id);
  }

  /** The stored game that a message's buttons belong to. */
  gameOn(message) {
    return this.store.games.get(/ttt1:(\d+):/.exec(JSON.stringify(message))[1]);
  }

  /** Stores a move as a process would that dies before it has answered the click. */
  async storeUnshownMove(board, cell) {
    const game = await this.gameOn(board);
    const moved = withMoves(game, [...game.moves, cell], this.time);
    await this.store.games.save({ game: { ...moved, version: game.version + 1 } });
  }

  /** A pause of the bot's takes no real time. It lasts until the other answers that are under way have been given. */
  async #sleep() {
    await setImmediate();
    await Promise.all(this.#callbacks);
  }

  async close() {
    await this.#halt();
    this.discord.stop();
  }

  async #boot() {
    const { database, ...parts } = this.#parts;
    const ignore = () => undefined;
    const keepIn = (lines) => (line) => lines.push(line);
    const log = { debug: ignore, info: ignore, warn: keepIn(this.warnings), error: keepIn(this.errors) };
    const sweeps = { hashSweepInterval: 0, handlerSweepInterval: 0 };
    const rest = new REST({ api: this.discord.url, retries: 1, ...sweeps });
    const { token } = this.discord;
    this.api = new DiscordApi(rest.setToken(token), { token: () => token, clock: parts.clock });
    const callBack = this.api.callBack.bind(this.api);
    this.api.callBack = (...request) => {
      const response = callBack(...request).finally(() => this.#callbacks.delete(response));
      this.#callbacks.add(response);
      return response;
    };
    this.database = await openDatabase(database, log);
    const { id: applicationId, installs, privacyPolicyUrl } = await fetchApplication(this.api);
    const connection = { api: this.api, applicationId, privacyPolicyUrl };
    this.app = createApp({ registry, log, database: this.database, connection: () => connection, ...parts });
    this.router = new Router(this.app);
    usualDefinitions ??= definitionsOf(registry, {}, installs);
    const isUsual = !parts.wording && !parts.registry;
    await register(
      this.app,
      isUsual ? usualDefinitions : definitionsOf(this.app.registry, parts.wording ?? {}, installs),
    );
    this.app.uptime.connected(0, 1);
  }

  async #halt() {
    await this.app.close();
    this.api.close();
  }
}

/** A world and a first table in it, for one test, which fails if the bot logs an error or breaks Discord's rules. */
export async function startWorld(options) {
  const world = await World.create(options);
  onTestFinished(async () => {
    await world.close();
    expect([...world.errors, ...world.discord.violations]).toEqual([]);
  });
  const { discord } = world;
  return { world, discord, latest: (message) => discord.messages.latest(message), ...discord.table() };
}
