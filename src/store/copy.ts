import { SetupError } from '../support/errors.js';
import { countRows, type Sql, type SqlValue, tuples } from './database.js';
import { inSetupTransaction, migrate } from './drivers/postgres.js';
import { inspect, readSqlite } from './drivers/sqlite-file.js';
import { MIGRATIONS } from './migrations/migrations.js';

const ROWS_AT_ONCE = 1000;

/** A bot fills these tables merely by running. A target with no other rows counts as empty, and these are replaced. */
const FILLED_BY_RUNNING = ['health_checks', 'shard_uptime', 'puzzle_days'];

/** Copies every table in one transaction, so a copy that fails leaves nothing. Resolves to the rows per table. */
export function copyDatabase(sqliteFile: string, postgresUrl: string): Promise<Map<string, number>> {
  return readSqlite(sqliteFile, async (from) => {
    // A read transaction makes all tables come from one moment.
    if (!from.inTransaction) from.exec('BEGIN');
    if ((await inspect(sqliteFile, from, MIGRATIONS)) < MIGRATIONS.length) {
      throw new SetupError(`${sqliteFile} is not in this version's format. Start the bot on it once, then copy it.`);
    }
    const listed = await from.all<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'");
    const tables = listed.map(({ name }) => name).filter((name) => /^(?!sqlite_)\w+$/.test(name));

    return inSetupTransaction(postgresUrl, async (to, target) => {
      await migrate(to, target);
      for (const table of FILLED_BY_RUNNING) await to.run(`DELETE FROM ${table}`);
      for (const table of tables) {
        if (!(await to.one(`SELECT 1 FROM ${table} LIMIT 1`))) continue;
        throw new SetupError(`${target} is not empty: its table ${table} has rows. Copy into a new database.`);
      }
      const counts = new Map<string, number>();
      for (const table of tables) {
        await copyTable(table, from, to);
        const [expected, copied] = [await countRows(from, table), await countRows(to, table)];
        if (copied !== expected) throw new SetupError(`Only ${copied} of ${expected} rows of ${table} arrived.`);
        counts.set(table, copied);
      }
      // Until it has analysed them, PostgreSQL plans its queries as if the tables were empty.
      await to.run(`ANALYZE ${tables}`);
      return counts;
    });
  });
}

async function copyTable(table: string, from: Sql, to: Sql): Promise<void> {
  const described = await from.all<{ name: string }>('SELECT name FROM pragma_table_info($1)', [table]);
  const columns = described.map(({ name }) => name);
  // An INTEGER PRIMARY KEY is the rowid. It may be 0 or less, and without an alias it comes back under its own name.
  const nextPage = `SELECT rowid AS "row id", * FROM ${table} WHERE rowid > $1 ORDER BY rowid LIMIT ${ROWS_AT_ONCE}`;
  for (let lastRowId: SqlValue = Number.MIN_SAFE_INTEGER; ; ) {
    const page: Record<string, SqlValue>[] = await from.all(nextPage, [lastRowId]);
    if (page.length === 0) return;
    const rows = page.map((row) => columns.map((column) => row[column] ?? null));
    await to.run(`INSERT INTO ${table} (${columns}) VALUES ${tuples(rows)}`, rows.flat());
    lastRowId = page.at(-1)?.['row id'] ?? null;
  }
}
