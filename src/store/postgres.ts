import pg from 'pg';
import { codeOf, messageOf, Outage, SetupError } from '../support/errors.js';
import { type Database, PATIENCE_MS, type Sql, type Value } from './database.js';
import { MIGRATIONS, type Migrations, migrateFrom, refuseNewer } from './migrations.js';

/** Any number that no other program locks: "TTTB". */
const MIGRATION_LOCK = 0x54545442;

/** Classes of SQLSTATE that pass: connection, read-only standby, deadlock, resources, lock, shutdown, system. */
const PASSING = /^(08|25006|25P03|40|53|55|57|58)/;

/** Our 64-bit integers are times and counts, which a number holds exactly. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

export async function openPostgres(url: string, migrations: Migrations = MIGRATIONS): Promise<Database> {
  await withoutHurry(url, (sql, name) => migrate(sql, name, migrations));
  return new Postgres(url);
}

/** One transaction with no time limit, for work that no player is waiting for. */
export async function withoutHurry<T>(url: string, work: (sql: Sql, name: string) => Promise<T>): Promise<T> {
  const database = new Postgres(url, { connectionTimeoutMillis: 10_000, query_timeout: 0 }, 0);
  try {
    return await database.transaction((sql) => work(sql, database.name));
  } catch (error) {
    if (error instanceof SetupError || error instanceof Outage) throw error;
    throw new SetupError(
      `The database ${database.name} cannot be used: ${messageOf(error)}. DATABASE_URL must name a user, a password ` +
        "and an existing database of the bot's own, in which that user may create tables.",
    );
  } finally {
    await database.close();
  }
}

export async function migrate(sql: Sql, name: string, migrations: Migrations = MIGRATIONS): Promise<void> {
  await sql.run('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
  await sql.run('CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)');
  const version = (await sql.one<{ last: number | null }>('SELECT max(version) AS last FROM migrations'))?.last ?? 0;
  refuseNewer(name, version, migrations);
  if (version === migrations.length) return;
  await migrateFrom(version, sql, migrations);
  await sql.run('INSERT INTO migrations (version) VALUES ($1)', [migrations.length]);
}

type Query = <Row>(text: string, values?: readonly Value[]) => Promise<{ rows: Row[]; rowCount: number | null }>;

const sqlOver = (query: Query): Sql => ({
  one: async <Row>(text: string, values?: readonly Value[]) => (await query<Row>(text, values)).rows[0],
  all: async <Row>(text: string, values?: readonly Value[]) => (await query<Row>(text, values)).rows,
  run: async (text, values) => (await query(text, values)).rowCount ?? 0,
});

class Postgres implements Database {
  readonly name: string;
  readonly one: Sql['one'];
  readonly all: Sql['all'];
  readonly run: Sql['run'];
  readonly #pool: pg.Pool;

  constructor(url: string, config: pg.PoolConfig = {}, serverPatienceMs = PATIENCE_MS) {
    const { host, port, database } = new pg.Client(url);
    this.name = `postgres://${host}:${port}/${database}`;
    this.#pool = new pg.Pool({
      connectionString: url,
      types,
      connectionTimeoutMillis: PATIENCE_MS,
      // The server gives up first, so that a write that we reported as failed does not land later.
      statement_timeout: serverPatienceMs,
      query_timeout: serverPatienceMs + 250,
      // A replica that vanishes in mid-transaction must not keep its locks.
      idle_in_transaction_session_timeout: serverPatienceMs * 4,
      ...config,
    });
    // A broken connection fails its query, and the pool replaces it. Unheard, the event would end the process.
    this.#pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
    ({ one: this.one, all: this.all, run: this.run } = this.#sqlOn(this.#pool));
  }

  async transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    const client = await this.#pool.connect().catch((error: unknown) => this.#fail(error));
    const sql = this.#sqlOn(client);
    try {
      await sql.run('BEGIN');
      const result = await work(sql);
      await sql.run('COMMIT');
      client.release();
      return result;
    } catch (error) {
      // Dropping the connection rolls back, and works even when the server does not answer.
      client.release(true);
      throw error;
    }
  }

  async close(): Promise<void> {
    if (!this.#pool.ending) await this.#pool.end();
  }

  #sqlOn(client: pg.Pool | pg.PoolClient): Sql {
    return sqlOver((text, values = []) => client.query(text, [...values]).catch((error: unknown) => this.#fail(error)));
  }

  #fail(error: unknown): never {
    if (error instanceof pg.DatabaseError && !PASSING.test(codeOf(error))) throw error;
    throw new Outage(`The database ${this.name} is unavailable: ${messageOf(error)}.`);
  }
}
