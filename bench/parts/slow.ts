import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DAY, MINUTE } from '../../dist/src/support/time.js';
import { againstEmpty } from '../harness/against-empty.js';
import { Load } from '../harness/load.js';
import { size } from '../harness/options.js';
import { comparison, faults, figure, NO_WORSE, type Row, under, written } from '../harness/report.js';
import { seededChannelId, seedSlowGames } from '../harness/seed.js';
import { inFolder, onStage } from '../harness/stage.js';
import { percentile } from '../harness/statistics.js';

const WAITING = size(100_000, 2000);
const PINGS = size(5000, 200);

/** The waiting games have had their first reminder, and are ten to a channel. */
export const slow = (): Promise<Row[]> =>
  inFolder(async (folder) => {
    const file = join(folder, 'slow.db');
    const deadline = Date.now() + DAY;
    await seedSlowGames(file, WAITING, (index) => ({
      channelId: seededChannelId(Math.floor(index / 10)),
      deadline: deadline - index,
      remindersDue: 1,
    }));
    const { cost, failures, startUpMs } = await againstEmpty(file);
    const name = `Start-up with ${written(WAITING)} slow games, ms`;
    return [comparison(name, startUpMs.full, ['empty', startUpMs.empty], NO_WORSE), cost, failures];
  });

/** One run, since Discord's limit of 50 requests a second sets its length. Every ping is due when the bot starts. */
export const pings = (): Promise<Row[]> =>
  onStage({ roundTripMs: 50 }, async (stage) => {
    const { discord } = stage;
    const file = join(stage.folder, 'pings.db');
    const channels = stage.channels(PINGS);
    const deadline = Date.now() + DAY - MINUTE;
    await seedSlowGames(file, PINGS, (index) => ({ channelId: channels[index].id, deadline }));
    const posts = new Map<string, number>();
    discord.api.intercept(({ method, path }) => {
      if (method === 'POST' && path.startsWith('/channels/')) posts.set(path, (posts.get(path) ?? 0) + 1);
    });

    await stage.launch({ DATABASE_URL: file });
    const began = performance.now();
    const load = new Load(stage, { games: 20, pauseMs: 100 });
    // At Discord's limit a ping takes 20 ms, so the run is given up at half that rate.
    while (posts.size < PINGS && performance.now() - began < 10_000 + PINGS * 40) await sleep(100);
    const seconds = (performance.now() - began) / 1000;
    await load.stop();
    return [
      figure(`Time to send ${written(PINGS)} pings, s`, [seconds]),
      faults('Pings missing or repeated', [
        PINGS - posts.size + [...posts.values()].filter((count) => count > 1).length,
      ]),
      faults('Requests refused by a rate limit', [discord.api.invalidRequests.length]),
      figure('Click until both marks show meanwhile, p99, ms', [percentile(load.waits, 0.99)], under(250)),
      faults('Failed moves', [load.failed]),
    ];
  });
