import { join } from 'node:path';
import { againstEmpty } from '../harness/against-empty.js';
import { measure, underLoad } from '../harness/measure.js';
import { size } from '../harness/options.js';
import { comparison, faults, figure, NO_WORSE, type Row, under, written } from '../harness/report.js';
import { seedLiveGames } from '../harness/seed.js';
import { inFolder } from '../harness/stage.js';
import { median } from '../harness/statistics.js';

const GAMES = size(100_000, 2000);
const SAMPLES = 20;

const withLiveGames = (work: (file: string) => Promise<Row[]>): Promise<Row[]> =>
  inFolder(async (folder) => {
    const file = join(folder, 'live.db');
    await seedLiveGames(file, GAMES);
    return work(file);
  });

export const stored = (): Promise<Row[]> =>
  withLiveGames(async (file) => {
    const { cost, failures, startUpMs } = await againstEmpty(file);
    const name = `Start-up with ${written(GAMES)} live games, ms`;
    return [comparison(name, startUpMs.full, ['empty', startUpMs.empty], under(1000)), cost, failures];
  });

/** One long run. The first quarter is left out, as the heap and the database's cache are still filling then. */
export const memory = (): Promise<Row[]> =>
  withLiveGames(async (file) => {
    const moves = size(200_000, 4000);
    const { samples, peakMb, failed } = await underLoad(
      { games: 100, env: { DATABASE_URL: file } },
      async (bot, load) => {
        const samples: number[] = [];
        while (samples.length < SAMPLES) samples.push((await measure(bot, load, moves / SAMPLES)).rssMb);
        return { samples, peakMb: (await bot.usage()).peakMb };
      },
    );
    const quarter = (index: number): number[] => [
      median(samples.slice((index * SAMPLES) / 4, ((index + 1) * SAMPLES) / 4)),
    ];
    const name = `Resident memory, last quarter of ${written(moves)} moves, MB`;
    return [
      comparison(name, quarter(3), ['second quarter', quarter(1)], NO_WORSE),
      figure('Peak resident memory, MB', [peakMb]),
      faults('Failed moves', [failed]),
    ];
  });
