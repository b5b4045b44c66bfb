import { REST } from '@discordjs/rest';
import { expect, onTestFinished } from 'vitest';
import { registry } from '../../commands/index.js';
import { Bot } from '../../src/discord/bot.js';
import { DiscordApi } from '../../src/discord/rest/api.js';
import { fetchApplication } from '../../src/discord/rest/application.js';
import { seededRandom } from '../../src/opponents/random.js';
import { openDatabase, storeOn } from '../../src/store/open.js';
import { FakeDiscord } from '../fake-discord/discord.js';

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

  /** Takes the parts of a `Bot`, and `database`. */
  static async create({ database = ':memory:', seed = 1, ...parts } = {}) {
    const world = new World();
    world.#parts = { database, now: () => world.time, random: seededRandom(seed), ...parts };
    world.discord = await FakeDiscord.start({ now: world.#parts.now });
    world.discord.receiver = async (payload) => {
      await world.bot.receive(payload);
      if (world.waitsForTasks) await world.bot.service.tasks.finish();
    };
    await world.#boot();
    return world;
  }

  /** Turn this off while a request is being held, or no other reply would resolve. */
  waitsForTasks = true;

  get store() {
    return this.bot.service.store;
  }

  /** Lets time go by with the bot in service, and then sweeps unless told not to. */
  async pass(seconds, { sweeps = true } = {}) {
    for (const end = this.time + seconds * 1000; this.time < end; this.bot.service.uptime.beat()) {
      this.time = Math.min(end, this.time + 1000);
    }
    if (sweeps) await this.sweep();
  }

  async sweep() {
    this.bot.sweeper.tick();
    await this.bot.service.tasks.finish();
  }

  /** Needs a database in a file. */
  async restart({ downSeconds = 0 } = {}) {
    await this.#halt();
    this.time += downSeconds * 1000;
    await this.#boot();
  }

  async liveGames(channel) {
    return (await this.store.games.channel(channel.id)).games;
  }

  /** The stored game that a message's buttons belong to. */
  async gameOn(message) {
    const [, id] = /ttt1:(\d+):/.exec(JSON.stringify(message));
    const live = await this.liveGames({ id: message.channel_id });
    return live.find((game) => game.id === id) ?? this.store.games.finished(id);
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
    const rest = new REST({ api: this.discord.url, retries: 1, globalRequestsPerSecond: Infinity, ...sweeps });
    this.api = new DiscordApi(rest.setToken(this.discord.token));
    const connection = { api: this.api, applicationId: this.discord.bot.id };
    this.bot = new Bot({
      registry,
      log,
      store: storeOn(await openDatabase(database)),
      connection: () => connection,
      ...parts,
    });
    await this.bot.register(await fetchApplication(this.api));
    this.bot.service.uptime.connected(0, 1);
  }

  async #halt() {
    await this.bot.close();
    await this.api.close();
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
