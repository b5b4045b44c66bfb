// People play without a break while a great deal is erased, and the longest wait for a move shows any stall.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BIN, Process } from '../../test/support/process.js';
import { Load } from '../harness/load.js';
import { size } from '../harness/options.js';
import { faults, figure, type Row, under, written } from '../harness/report.js';
import { seededPersonId, seedHistory, withStore } from '../harness/seed.js';
import { inFolder, onStage, type Stage } from '../harness/stage.js';
import { repeat } from '../harness/statistics.js';

const PEOPLE = size(20_000, 1000);
const GAMES_PER_PERSON = 10;
const GAMES = PEOPLE * GAMES_PER_PERSON;
/** This person is given every fourth game, so that their rows are spread over the whole file. */
const VETERAN = seededPersonId(0);
const VETERANS_GAMES = GAMES / 4;
const HABITS = { games: 10, pauseMs: 50 };

interface Chore {
  readonly env?: Record<string, string>;
  readonly begin?: (stage: Stage, file: string) => Promise<unknown>;
  /** The rows that are left to do. */
  readonly rows: string;
}

async function confirm({ discord }: Stage, traits: object, command: string, label: string): Promise<void> {
  const person = discord.person('asker', discord.channel(discord.guilds[0]), traits);
  person.click(await person.type(command), label);
}

const OF_VETERAN = `finished_games WHERE x_id = '${VETERAN}' OR o_id = '${VETERAN}'`;

const CHORES: Record<string, Chore> = {
  [`\`/tictactoe forget\` of ${written(VETERANS_GAMES)} games`]: {
    begin: (stage) => confirm(stage, { id: VETERAN }, 'tictactoe forget', 'Yes, erase my records'),
    rows: OF_VETERAN,
  },
  [`\`forget USER_ID\` of ${written(VETERANS_GAMES)} games, beside the bot`]: {
    async begin({ folder }, file) {
      const command = new Process([BIN, 'forget', VETERAN], { cwd: folder, env: { DATABASE_URL: file } });
      if ((await command.exited) !== 0) throw new Error(`The command failed:\n${command.output}`);
    },
    rows: OF_VETERAN,
  },
  [`\`clear-records\` of ${written(PEOPLE)} people`]: {
    begin: (stage) => confirm(stage, { isManager: true }, 'tictactoe-admin clear-records', 'Yes, clear the records'),
    rows: 'pair_records',
  },
  [`\`KEEP_GAMES_DAYS\` deleting ${written(GAMES)} games`]: {
    env: { KEEP_GAMES_DAYS: '1' },
    rows: `finished_games WHERE ended_at <= ${GAMES}`,
  },
};

async function playDuring(stage: Stage, seeded: string, { env, begin, rows }: Chore) {
  const file = join(stage.folder, 'copy.db');
  copyFileSync(seeded, file);
  return withStore(file, async (_, database) => {
    await stage.launch({ ...env, DATABASE_URL: file });
    const began = performance.now();
    const load = new Load(stage, HABITS);
    await begin?.(stage, file);
    while (await database.one(`SELECT 1 FROM ${rows} LIMIT 1`)) {
      stage.checkBots();
      await sleep(100);
    }
    const seconds = (performance.now() - began) / 1000;
    await load.stop();
    return { seconds, longestMs: load.waits.reduce((a, b) => Math.max(a, b)), failed: load.failed };
  });
}

export const maintenance = (): Promise<Row[]> =>
  inFolder(async (folder) => {
    const seeded = join(folder, 'history.db');
    await seedHistory(seeded, PEOPLE, GAMES_PER_PERSON);
    await withStore(seeded, async (_, database) => {
      await database.run('UPDATE finished_games SET ended_at = rowid');
      await database.run('UPDATE finished_games SET x_id = $1 WHERE rowid % 4 = 0', [VETERAN]);
      await database.run('UPDATE finished_games SET o_id = NULL WHERE rowid % 8 = 0');
    });
    const rows: Row[] = [];
    const failures: number[] = [];
    for (const [name, chore] of Object.entries(CHORES)) {
      const { seconds, longestMs, failed } = await repeat(() =>
        onStage({}, (stage) => playDuring(stage, seeded, chore)),
      );
      rows.push(figure(`${name}, s`, seconds), figure('Longest wait for a move meanwhile, ms', longestMs, under(250)));
      failures.push(...failed);
    }
    return [...rows, faults('Failed clicks', failures)];
  });
