// The real bot, put together for the playground. No other file here imports the bot's source.
import { REST } from '@discordjs/rest';
import type { APIInteraction } from 'discord-api-types/v10';
import { registry } from '../commands/index.js';
import { createApp } from '../src/discord/app.js';
import { Router } from '../src/discord/interactions/router.js';
import { definitionsOf } from '../src/discord/registration.js';
import { DiscordApi } from '../src/discord/rest/api.js';
import { fetchApplication } from '../src/discord/rest/application.js';
import { seededRandom } from '../src/opponents/random.js';
import { register } from '../src/program/serve.js';
import { openDatabase } from '../src/store/open.js';
import type { MovableClock } from './clock.js';
import type { FakeDiscord } from './fake-discord.js';

export interface BotOptions {
  /** Makes the bot's random moves the same in every run. */
  readonly seed?: number;
  /** Takes the bot's warnings and errors. */
  readonly report: (problem: string) => void;
}

export interface RunningBot {
  receive(payload: APIInteraction): Promise<void>;
  /** Resolves once no answer or job is in progress. */
  idle(): Promise<void>;
  /** Tells the bot that it is still up. It takes over two seconds without this for downtime, and stops the clocks. */
  heartbeat(): void;
  /** When the next job or game's clock falls due, or `Infinity`. */
  nextDueAt(): Promise<number>;
  runDueJobs(): Promise<void>;
  close(): Promise<void>;
}

const NEXT_DUE = `
  SELECT MIN(due_at) AS due_at FROM (SELECT due_at FROM jobs UNION ALL SELECT due_at FROM live_games)
  WHERE due_at > $1`;

export async function startBot(discord: FakeDiscord, clock: MovableClock, options: BotOptions): Promise<RunningBot> {
  const { seed, report } = options;
  const ignore = (): void => undefined;
  const log = { debug: ignore, info: ignore, warn: report, error: report };
  const rest = new REST({ api: discord.url, hashSweepInterval: 0, handlerSweepInterval: 0 });
  const api = new DiscordApi(rest.setToken(discord.token), { token: () => discord.token, clock });
  const database = await openDatabase(':memory:', log);
  const app = createApp({
    registry,
    log,
    clock,
    database,
    connection: () => ({ api, applicationId: discord.bot.id }),
    random: seed === undefined ? Math.random : seededRandom(seed),
  });
  const { scheduler, uptime } = app;
  const router = new Router(app);
  await register(app, definitionsOf(registry, {}, (await fetchApplication(api)).installs));
  uptime.connected(0, 1);
  scheduler.start();

  async function idle(): Promise<void> {
    await app.tasks.finish();
    await scheduler.tasks.finish();
  }

  return {
    receive: async (payload) => router.receive(payload),
    idle,
    heartbeat: () => uptime.heartbeat(),
    async nextDueAt() {
      const [next] = await database.all<{ due_at: number | null }>(NEXT_DUE, [clock.now()]);
      return next?.due_at ?? Infinity;
    },
    async runDueJobs() {
      // The scheduler skips a tick while a poll of its own timer is under way.
      await idle();
      scheduler.pollSoon();
      scheduler.tick();
      await idle();
    },
    async close() {
      await app.close();
      api.close();
    },
  };
}
