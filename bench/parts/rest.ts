// What a bot costs that nobody plays with, beside the discord.js bot that only echoes a board.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT } from '../../test/support/process.js';
import { type Contender, ECHO, OURS } from '../harness/contenders.js';
import { runs, size } from '../harness/options.js';
import { atMost, comparison, figure, type Row, ratioAtMost } from '../harness/report.js';
import { onStage } from '../harness/stage.js';

const COUNT_QUERIES = { NODE_OPTIONS: `--require ${JSON.stringify(join(ROOT, 'bench', 'harness', 'queries.cjs'))}` };

const REST_SECONDS = size(45, 15);

/** The queries of the start, such as the first cleanup, are over by then. */
const SETTLE_SECONDS = 3;

function startAndRest(contender: Contender, onConnected: () => void) {
  return onStage({ contender }, async (stage) => {
    // Most hosts have this file, and reading it has a cost.
    writeFileSync(join(stage.folder, '.env'), 'LOG_LEVEL=info\n');
    const bot = await stage.launch(contender === OURS ? COUNT_QUERIES : {});
    onConnected();
    await sleep(SETTLE_SECONDS * 1000);
    const settled = await bot.usage();
    await sleep((REST_SECONDS - SETTLE_SECONDS) * 1000);
    const { cpuMs, rssMb, queries } = await bot.usage();
    return { cpuMs, rssMb, queryRate: (5 * (queries - settled.queries)) / (REST_SECONDS - SETTLE_SECONDS) };
  });
}

export async function rest(): Promise<Row[]> {
  // Each stage listens for the exit, to remove its folder.
  process.setMaxListeners(0);
  // The bots start one after another, and rest side by side, since a bot at rest does not slow the others.
  const resting: ReturnType<typeof startAndRest>[] = [];
  for (let run = 0; run < runs; run++) {
    for (const contender of [OURS, ECHO]) {
      await new Promise<void>((connected, fail) => {
        const trial = startAndRest(contender, connected);
        resting.push(trial);
        trial.catch(fail);
      });
    }
  }
  const results = await Promise.all(resting);
  const ours = (name: keyof (typeof results)[0]) => results.filter((_, at) => at % 2 === 0).map((one) => one[name]);
  const echo = (name: keyof (typeof results)[0]) => results.filter((_, at) => at % 2 === 1).map((one) => one[name]);
  return [
    comparison(
      `Resident memory after ${REST_SECONDS} s, MB`,
      ours('rssMb'),
      ['echo', echo('rssMb')],
      ratioAtMost(1.15),
    ),
    comparison(
      `CPU to start and rest for ${REST_SECONDS} s, ms`,
      ours('cpuMs'),
      ['echo', echo('cpuMs')],
      ratioAtMost(1),
    ),
    figure('Database queries in 5 s', ours('queryRate'), atMost(1)),
  ];
}
