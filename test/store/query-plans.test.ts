import { expect, test, vi } from 'vitest';
import { exportOf } from '../../src/history/export.js';
import { readHistory } from '../../src/history/history.js';
import { Connection } from '../../src/store/drivers/sqlite-connection.js';
import { ANN, BOB, CAT, furnish, GUILD, liveGame, NOON, put, won } from './games.js';
import { open } from './support.js';

/** The steps by which SQLite finds the rows for all that `work` asks. */
async function stepsOf(work) {
  const store = await open(':memory:');
  await furnish(store);
  const spies = ['one', 'all', 'run'].map((method) => vi.spyOn(Connection.prototype, method));
  await work(store);
  const queries = spies.flatMap(({ mock }) => mock.calls);
  vi.restoreAllMocks();
  const plans = queries.map(([query, values]) => store.database.all(`EXPLAIN QUERY PLAN ${query}`, values));
  const steps = (await Promise.all(plans)).flat().map(({ detail }) => detail);
  // A `page` is the few rows that an inner query has already picked.
  return steps.filter((step) => /^(SEARCH|SCAN (?!CONSTANT|page))/.test(step));
}

const keysOf = (steps) => [...new Set(steps.map((step) => step.replace(/^SEARCH (\w+) .*\(/, '$1 (')))].sort();

test('a click finds its rows by their keys', async () => {
  const steps = await stepsOf(async (store) => {
    await store.settings.read(GUILD);
    await put(store, liveGame('1'));
    await put(store, won('1', ANN, BOB), { completes: { kind: 'post', id: '1' } });
    await store.commands.has('1');
    await store.games.get('1');
    await store.games.finishedRematchOf('1');
  });
  expect(keysOf(steps)).toEqual([
    'applied_commands (id=?)',
    'buckets (scope=? AND board=? AND ceiling=?)',
    'finished_games (id=?)',
    'finished_games (rematch_of=?)',
    'guild_settings (guild_id=?)',
    'jobs (kind=? AND id=?)',
    'live_games (channel_id=?)',
    'live_games (id=?)',
    'pair_limits (hash=?)',
    'pair_records (low_id=? AND high_id=? AND scope=?)',
    'player_records (user_id=? AND scope=?)',
    'standings (user_id=? AND scope=? AND board=?)',
  ]);
});

test('the scheduler reads only what is due', async () => {
  const steps = await stepsOf(({ schedule }) =>
    schedule.upcoming(['clock', 'sync'], { count: 2, ids: [0, 1] }, NOON, 10),
  );
  expect(keysOf(steps)).toEqual(['jobs (kind=? AND due_at<?)', 'live_games (due_at<?)']);
});

test('stats read one person, and no games', async () => {
  const steps = await stepsOf(({ records }) =>
    Promise.all([records.player(GUILD, ANN), records.ratings(GUILD, ANN), records.pair(GUILD, ANN, BOB)]),
  );
  expect(keysOf(steps)).toEqual([
    'pair_limits (hash=?)',
    'pair_records (low_id=? AND high_id=? AND scope=?)',
    'player_records (user_id=? AND scope=?)',
    'standings (user_id=? AND scope=?)',
  ]);
});

test('a leaderboard never walks through all its people', async () => {
  const steps = await stepsOf(async ({ records }) => {
    await records.ratingLeaderboard(GUILD, 'classic').count();
    await records.ratingLeaderboard(GUILD, 'classic').page(1, 10);
    await records.monthLeaderboard(GUILD, '2026-01').standingOf(ANN);
  });
  expect(keysOf(steps)).toEqual([
    'buckets (scope=? AND board=? AND ceiling>?)',
    'buckets (scope=? AND board=?)',
    'standings (scope=? AND board=? AND score<?)',
    'standings (scope=? AND board=? AND score>? AND score<?)',
    'standings (user_id=? AND scope=? AND board=?)',
  ]);
});

test('a page of a history begins at its cursor, and reads only the games that it shows', async () => {
  const from = { side: 'older', endedAt: NOON, id: '5' };
  const steps = await stepsOf(({ database }) =>
    readHistory(database, { guildId: GUILD, userId: ANN, publicOnly: false, limit: 5, from }),
  );
  expect([...new Set(steps)].map((step) => step.replace('SEARCH finished_games USING ', ''))).toEqual([
    'COVERING INDEX games_as_x (x_id=? AND guild_id=? AND (ended_at,id)<(?,?))',
    'COVERING INDEX games_as_o (o_id=? AND guild_id=? AND (ended_at,id)<(?,?))',
    'INDEX sqlite_autoindex_finished_games_1 (id=?)',
  ]);
});

test("an export reads only that person's rows, and the jobs", async () => {
  const steps = await stepsOf((store) =>
    exportOf({ store, database: store.database, clock: { now: () => NOON } }, ANN),
  );
  expect(steps.filter((step) => !/\(((user|low|high|x|o)_id|hash|item)=\?/.test(step))).toEqual(['SCAN jobs']);
});

test("erasing a person reads only that person's rows", async () => {
  const steps = await stepsOf(async ({ eraser }) => {
    await eraser.clearRecords(GUILD, BOB);
    await eraser.erasePerson(CAT);
  });
  // The jobs that are about to post a board are few, and are the only other rows that are read.
  const others = steps.filter(
    (step) => !/[( ](((user|low|high|x|o|opponent)_)?id|hash|ceiling|item)=\?|jobs_by_due_time/.test(step),
  );
  expect([steps.length > 0, others]).toEqual([true, []]);
});

test('clearing a server and the cleanup read no table from end to end', async () => {
  const steps = await stepsOf(async (store) => {
    await store.eraser.clearRecords(GUILD);
    await store.eraser.cleanUp(NOON, { keepGamesDays: 1 });
  });
  expect(steps.filter((step) => /^SCAN (?!erasures)|standings.*\(scope/.test(step))).toEqual([]);
});
