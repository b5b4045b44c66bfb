import { setTimeout as sleep } from 'node:timers/promises';
import { postJob } from '../../dist/src/puzzles/daily-post.js';
import { writeChannel } from '../../dist/src/puzzles/store/channels.js';
import { addJob } from '../../dist/src/store/schedule.js';
import { isWebhook } from '../../test/fake-discord/api.js';
import { EXPIRED_TOKEN } from '../../test/fake-discord/errors.js';
import { Load } from '../harness/load.js';
import { size } from '../harness/options.js';
import { comparison, faults, figure, gapAtMost, type Row, total, under } from '../harness/report.js';
import { withStore } from '../harness/seed.js';
import { onStage, type Stage } from '../harness/stage.js';
import { percentile } from '../harness/statistics.js';
import { launchReplica } from './replicas.js';

const SERVERS = size(10_000, 500);
const ROUND_TRIP_MS = 100;

/** The posts fall due this long after the replicas are launched. The time before them gives the figures to compare with. */
const CALM_MS = size(40_000, 20_000);

/** The first moves after a start are slow, and are left out. */
const WARM_UP_MS = 5000;

/** With turns this short, the player to move is pinged after half of one. */
const TURN_SECONDS = 10;
const DUEL_EVERY_MS = 250;

/** Keeps starting games between people in which nobody moves, and notes how late each turn's ping is. */
class Pings {
  readonly delays: number[] = [];
  readonly #dueAt = new Map<string, number>();
  readonly #stage: Stage;
  #timer: NodeJS.Timeout | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
    // Follow-ups are exempt from the rate limit. Refusing them makes each ping compete with the posts, as a late one does.
    stage.discord.api.intercept((call) => {
      if (isWebhook(call) && call.method === 'POST') return EXPIRED_TOKEN;
      const dueAt = this.#dueAt.get(channelPostedTo(call));
      if (dueAt === undefined) return undefined;
      this.delays.push(performance.now() - dueAt);
      this.#dueAt.delete(channelPostedTo(call));
      return undefined;
    });
  }

  async start(): Promise<void> {
    const { guild, mia } = this.#stage.discord.table({ guild: this.#stage.discord.guild() });
    await mia.type('tictactoe-admin settings', { 'turn-seconds': TURN_SECONDS });
    this.#timer = setInterval(() => this.#duel(guild), DUEL_EVERY_MS);
  }

  /** Resolves to the number of pings that never came. */
  async stop(): Promise<number> {
    clearInterval(this.#timer);
    await sleep(TURN_SECONDS * 1000);
    return this.#dueAt.size;
  }

  async #duel(guild): Promise<void> {
    const { channel, ann, bob } = this.#stage.discord.table({ guild });
    const invitation = await ann.type('tictactoe start', { opponent: bob });
    this.#dueAt.set(channel.id, performance.now() + (TURN_SECONDS * 1000) / 2);
    if (invitation) await bob.press(invitation, 'Accept');
  }
}

const channelPostedTo = ({ method, path }): string =>
  (method === 'POST' && /^\/channels\/(\d+)\/messages$/.exec(path)?.[1]) || '';

/** The most of these ascending times that lie within one second. */
function peakPerSecond(times: readonly number[]): number {
  let [first, peak] = [0, 0];
  for (const [last, time] of times.entries()) {
    while (times[first] <= time - 1000) first++;
    peak = Math.max(peak, last - first + 1);
  }
  return peak;
}

/** Seeding takes a while, so the jobs get their due time at the end. */
async function seedChannels(url: string, channels): Promise<void> {
  await withStore(url, async (_, database) => {
    for (const { id, type, guild_id: guildId } of channels) {
      await database.transaction(async (sql) => {
        await writeChannel(sql, guildId, { id, type, locale: 'en-US' });
        await addJob(sql, postJob(guildId, 0));
      });
    }
    await database.run('UPDATE jobs SET due_at = $1', [Date.now() + CALM_MS]);
  });
}

async function postToAll(stage: Stage, database: string): Promise<Row[]> {
  const { discord } = stage;
  const channels = stage.channels(SERVERS);
  await seedChannels(database, channels);
  const postsDueAt = Date.now() + CALM_MS;

  // Requests are counted, not messages, so that Discord's own check of the nonce cannot hide a post that was sent twice.
  const posts = new Map<string, number>(channels.map(({ id }) => [id, 0]));
  const limitedRequests: number[] = [];
  let [posted, lastPostAt] = [0, postsDueAt];
  discord.api.intercept((call) => {
    if (call.headers.authorization) limitedRequests.push(performance.now());
    const count = posts.get(channelPostedTo(call));
    if (count === undefined) return;
    posts.set(channelPostedTo(call), count + 1);
    if (count === 0) posted++;
    lastPostAt = Date.now();
  });

  const replicas = await Promise.all([1, 2].map(() => launchReplica(stage, database)));
  discord.endpoints.urls = replicas.map(({ url }) => url);
  const pings = new Pings(stage);
  await pings.start();
  const load = new Load(stage, { games: 10, pauseMs: 200 });
  await sleep(WARM_UP_MS);
  load.waits.length = 0;
  await sleep(postsDueAt - Date.now());
  const calm = { waits: load.waits.splice(0), delays: pings.delays.splice(0) };
  while (posted < SERVERS && Date.now() < lastPostAt + 30_000) await sleep(100);
  const busy = { waits: [...load.waits], delays: [...pings.delays] };
  const [missedPings] = await Promise.all([pings.stop(), load.stop()]);

  const beside = (name: string, key: 'waits' | 'delays', share: number, gapMs: number): Row =>
    comparison(name, [percentile(busy[key], share)], ['before', [percentile(calm[key], share)]], gapAtMost(gapMs));
  return [
    total('Servers', [SERVERS]),
    figure('Time until the last post, s', [(lastPostAt - postsDueAt) / 1000]),
    faults('Servers without a post', [SERVERS - posted]),
    faults('Servers with more than one', [[...posts.values()].filter((count) => count > 1).length]),
    figure("Most requests with the bot's token in a second", [peakPerSecond(limitedRequests)], under(50)),
    faults('Requests refused by the rate limit', [discord.api.invalidRequests.filter((code) => code === 429).length]),
    beside('Click until both marks show, median, ms', 'waits', 0.5, 10),
    beside('Click until both marks show, p99, ms', 'waits', 0.99, 50),
    beside('Lateness of a turn ping, median, ms', 'delays', 0.5, 50),
    beside('Lateness of a turn ping, p95, ms', 'delays', 0.95, 100),
    faults('Failed moves and missing pings', [load.failed, missedPings]),
  ];
}

/** This part runs once, since the rate limit makes it take minutes. */
export async function dailyPost(): Promise<Row[]> {
  // Loaded late, as it complains on a machine without PostgreSQL.
  const { hasPostgres, startPostgres } = await import('../../test/support/postgres.js');
  if (!hasPostgres) return [{ measure: 'The daily post', ours: 'skipped: PostgreSQL is not installed' }];
  const postgres = await startPostgres();
  return onStage({ servers: SERVERS, roundTripMs: ROUND_TRIP_MS }, async (stage) =>
    postToAll(stage, await postgres.createDatabase()),
  ).finally(postgres.remove);
}
