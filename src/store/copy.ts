import { SetupError } from '../support/errors.js';
import { placeholders, type Sql, type Value } from './database.js';
import { MIGRATIONS, refuseNewer } from './migrations.js';
import { migrate, withoutHurry } from './postgres.js';
import { readSqlite, versionOf } from './sqlite-file.js';

const ROWS_AT_ONCE = 1000;

/** Copies every table in one transaction, so a copy that fails leaves nothing. Resolves to the rows per table. */
export function copyDatabase(sqliteFile: string, postgresUrl: string): Promise<Map<string, number>> {
  return readSqlite(sqliteFile, async (from) => {
    // One snapshot for all tables.
    from.exec('BEGIN');
    const version = await versionOf(from);
    refuseNewer(sqliteFile, version, MIGRATIONS);
    if (version < MIGRATIONS.length) {
      throw new SetupError(`${sqliteFile} is not in this version's format. Start the bot on it once, then copy it.`);
    }
    const tables = await from.all<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'");

    return withoutHurry(postgresUrl, async (to, target) => {
      await migrate(to, target);
      const counts = new Map<string, number>();
      for (const { name } of tables.filter(({ name }) => holdsData(name))) {
        if ((await count(to, name)) > 0) {
          throw new SetupError(`${target} is not empty: its table ${name} has rows. Copy into a new database.`);
        }
        await copyTable(name, from, to);
        const [expected, copied] = [await count(from, name), await count(to, name)];
        if (copied !== expected) throw new SetupError(`Only ${copied} of ${expected} rows of ${name} arrived.`);
        counts.set(name, copied);
      }
      return counts;
    });
  });
}

const holdsData = (table: string): boolean => table !== 'pings' && /^(?!sqlite_)\w+$/.test(table);

const count = async (sql: Sql, table: string): Promise<number> =>
  (await sql.one<{ count: number }>(`SELECT count(*) AS count FROM ${table}`))?.count ?? 0;

async function copyTable(table: string, from: Sql, to: Sql): Promise<void> {
  const described = await from.all<{ name: string }>('SELECT name FROM pragma_table_info($1)', [table]);
  const columns = described.map(({ name }) => name);
  for (let lastRow: Value = 0; ; ) {
    const rows: Record<string, Value>[] = await from.all(
      `SELECT rowid, * FROM ${table} WHERE rowid > $1 ORDER BY rowid LIMIT ${ROWS_AT_ONCE}`,
      [lastRow],
    );
    if (rows.length === 0) return;
    const tuples = rows.map((_, index) => `(${placeholders(columns.length, index * columns.length + 1)})`);
    const values = rows.flatMap((row) => columns.map((column) => row[column] ?? null));
    await to.run(`INSERT INTO ${table} (${columns}) VALUES ${tuples}`, values);
    lastRow = rows.at(-1)?.rowid ?? null;
  }
}
