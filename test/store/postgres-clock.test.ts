import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { inSetupTransaction } from '../../src/store/drivers/postgres.js';
import { DAY, HOUR, MINUTE } from '../../src/support/time.js';
import { onPostgres, open } from './support.js';

/** The times in these tests are hours apart, so this margin only has to outlast a busy machine. */
const expectAbout = (time, expected) => expect(Math.abs(time - expected)).toBeLessThan(MINUTE);

test("on SQLite the time is this computer's", async () => {
  const { database } = await open(':memory:');
  onTestFinished(vi.spyOn(Date, 'now').mockReturnValue(5).mockRestore);
  expect(database.now()).toBe(5);
});

onPostgres('the time on PostgreSQL', (server) => {
  /** A database whose `clock_timestamp` is ahead of this computer's clock, by as much as the test sets. */
  async function databaseAhead(ms) {
    const url = await server().createDatabase();
    const run = (script) => inSetupTransaction(url, (sql) => sql.run(script));
    const setAhead = (ms) =>
      run(`CREATE OR REPLACE FUNCTION public.clock_timestamp() RETURNS timestamptz LANGUAGE sql
           AS $$ SELECT pg_catalog.clock_timestamp() + interval '${ms} ms' $$`);
    await setAhead(ms);
    await run(`ALTER DATABASE ${new URL(url).pathname.slice(1)} SET search_path = public, pg_catalog`);
    return { database: (await open(url)).database, setAhead };
  }

  test("is the server's from the start, whatever this computer's date does, and takes no query", async () => {
    const { database } = await databaseAhead(HOUR);
    const expected = Date.now() + HOUR;
    const spies = [vi.spyOn(Date, 'now').mockReturnValue(expected + DAY), vi.spyOn(pg.Pool.prototype, 'connect')];
    for (const { mockRestore } of spies) onTestFinished(mockRestore);
    expectAbout(database.now(), expected);
    expect([Number.isInteger(database.now()), spies[1].mock.calls]).toEqual([true, []]);
  });

  const INSERT = "INSERT INTO player_styles VALUES ($1, 'text')";

  test.each([
    ['a single statement', (database, id) => database.run(INSERT, [id])],
    ['a transaction', (database, id) => database.transaction((sql) => sql.run(INSERT, [id]))],
  ])("follows each step of the server's clock with %s, which is not lost to the step", async (_, write) => {
    const { database, setAhead } = await databaseAhead(0);
    for (const ms of [DAY, 0, -HOUR]) {
      await setAhead(ms);
      expect(await write(database, `${ms}`)).toBe(1);
      expectAbout(database.now(), Date.now() + ms);
    }
  });
});
