import { setTimeout as sleep } from 'node:timers/promises';
import { DEADLINE_MS } from '../../test/fake-discord/interaction.js';
import { freePort } from '../../test/support/process.js';
import { audit } from '../harness/audit.js';
import { type Diary, Load } from '../harness/load.js';
import { size } from '../harness/options.js';
import { faults, type Row, total } from '../harness/report.js';
import { withStore } from '../harness/seed.js';
import { onStage, type Stage } from '../harness/stage.js';
import { repeat, sum } from '../harness/statistics.js';

const REPLICAS = 3;
const GAMES = 30;

export async function launchReplica(stage: Stage, database: string) {
  const port = await freePort();
  const bot = await stage.launch({ TRANSPORT: 'http', HOST: '127.0.0.1', PORT: String(port), DATABASE_URL: database });
  return { bot, url: `http://127.0.0.1:${port}/interactions` };
}

async function killOneUnderLoad(stage: Stage, database: string) {
  const { endpoints } = stage.discord;
  const replicas = await Promise.all(Array.from({ length: REPLICAS }, () => launchReplica(stage, database)));
  endpoints.urls = replicas.map(({ url }) => url);
  const diaries: Diary[] = [];
  const load = new Load(stage, { games: GAMES, onGame: (diary) => diaries.push(diary) });
  const moves = size(1000, 200);
  try {
    await load.advance(moves);
    // The victim gets every click for a moment, so that it dies with its hands full.
    const [victim, ...survivors] = replicas;
    endpoints.urls = [victim.url];
    await load.advance(GAMES * 2);
    const failedBefore = load.failed;
    endpoints.urls = survivors.map(({ url }) => url);
    await victim.bot.stop('SIGKILL');
    // Only then do people give up on a click and try again.
    await sleep(DEADLINE_MS);
    await load.advance(moves);
    await load.stop();
    await Promise.all(replicas.map(({ bot }) => bot.stop('SIGTERM')));
    const findings = await withStore(database, (store) => audit(store, diaries));
    return { ...findings, shown: load.waits.length, failedBefore, cutOff: load.failed - failedBefore };
  } finally {
    await load.stop();
  }
}

export async function replicas(): Promise<Row[]> {
  // Loaded late, as it complains on a machine without PostgreSQL.
  const { hasPostgres, startPostgres } = await import('../../test/support/postgres.js');
  if (!hasPostgres) return [{ measure: 'Replicas on PostgreSQL', ours: 'skipped: PostgreSQL is not installed' }];
  const postgres = await startPostgres();
  const { shown, failedBefore, cutOff, lost, doubled, miscounted } = await repeat(() =>
    onStage({}, async (stage) => killOneUnderLoad(stage, await postgres.createDatabase())),
  ).finally(postgres.remove);
  return [
    total('Moves shown and checked', shown),
    faults('Failed moves before the kill', failedBefore),
    // A kill that hit nothing would prove nothing.
    {
      ...total('Clicks and starts cut off by the kill', cutOff),
      target: 'some',
      isMet: sum(cutOff) > 0,
      isCheck: true,
    },
    faults('Shown marks lost', lost),
    faults('Moves doubled', doubled),
    faults('Results not counted exactly once', miscounted),
  ];
}
