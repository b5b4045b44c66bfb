import pg from 'pg';
import { codeOf, messageOf, Outage, SetupError } from '../../support/errors.js';
import { SECOND } from '../../support/time.js';
import { type Database, QUERY_TIMEOUT_MS, type Sql, type SqlValue, type Transaction } from '../database.js';
import { MIGRATIONS, type Migrations, migrateFrom, refuseNewer } from '../migrations/migrations.js';

/** Any number that no other program locks: "TTTB". */
const MIGRATION_LOCK = 0x54545442;

/** Classes of SQLSTATE that pass: connection, read-only standby, deadlock, resources, lock, shutdown, system. */
const PASSING = /^(08|25006|25P03|40|53|55|57|58)/;

/** The driver has no codes for a missing password or a TLS mismatch, which no waiting mends. */
const LASTING = /SASL|SSL|cert/;

const isPassing = (error: unknown): boolean =>
  error instanceof pg.DatabaseError ? PASSING.test(codeOf(error)) : !LASTING.test(messageOf(error));

/** Players wait for `play`. Nobody waits for `setup`, and its faults are told to the admin. */
type Purpose = 'play' | 'setup';

const LIMITS: Readonly<Record<Purpose, pg.PoolConfig>> = {
  play: {
    connectionTimeoutMillis: QUERY_TIMEOUT_MS,
    // The server gives up first, so that a write that we reported as failed does not land later.
    statement_timeout: QUERY_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS + 250,
    // A replica that vanishes in mid-transaction must not keep its locks.
    idle_in_transaction_session_timeout: QUERY_TIMEOUT_MS * 4,
  },
  setup: { connectionTimeoutMillis: 10 * SECOND },
};

/** Our 64-bit integers are times and counts, which a number holds exactly. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

export async function openPostgres(url: string, migrations: Migrations = MIGRATIONS): Promise<Database> {
  await inSetupTransaction(url, (sql, name) => migrate(sql, name, migrations));
  return new Postgres(url, 'play');
}

/** One transaction with no time limit, for work that no player is waiting for. */
export async function inSetupTransaction<T>(url: string, work: (sql: Sql, name: string) => Promise<T>): Promise<T> {
  const database = new Postgres(url, 'setup');
  try {
    return await database.transaction((sql) => work(sql, database.name));
  } finally {
    await database.close();
  }
}

export async function migrate(sql: Sql, name: string, migrations: Migrations = MIGRATIONS): Promise<void> {
  await sql.run('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
  // Not plain `migrations`, which many other programs have too.
  await sql.run('CREATE TABLE IF NOT EXISTS tictactoe_migrations (version INTEGER PRIMARY KEY)');
  const query = 'SELECT max(version) AS last FROM tictactoe_migrations';
  const version = (await sql.one<{ last: number | null }>(query))?.last ?? 0;
  refuseNewer(name, version, migrations);
  if (version === migrations.length) return;
  await migrateFrom(version, sql, migrations);
  await sql.run('INSERT INTO tictactoe_migrations (version) VALUES ($1)', [migrations.length]);
}

function nameOf(url: string): string {
  try {
    const { host, port, database } = new pg.Client(url);
    return `postgres://${host}:${port}/${database}`;
  } catch (error) {
    throw new SetupError(`The PostgreSQL URL cannot be used (${messageOf(error)}). Check DATABASE_URL.`);
  }
}

class Postgres implements Database {
  readonly name: string;
  readonly #purpose: Purpose;
  readonly #pool: pg.Pool;
  readonly #inFlight = new Set<Promise<unknown>>();
  #closing: Promise<void> | undefined;

  constructor(url: string, purpose: Purpose) {
    this.name = nameOf(url);
    this.#purpose = purpose;
    this.#pool = new pg.Pool({ connectionString: url, types, ...LIMITS[purpose] });
    // A broken connection fails its query, and the pool replaces it. Unheard, the event would end the process.
    this.#pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
  }

  one<Row>(query: string, values?: readonly SqlValue[]): Promise<Row | undefined> {
    return this.#use((sql) => sql.one<Row>(query, values));
  }

  all<Row>(query: string, values?: readonly SqlValue[]): Promise<Row[]> {
    return this.#use((sql) => sql.all<Row>(query, values));
  }

  run(query: string, values?: readonly SqlValue[]): Promise<number> {
    return this.#use((sql) => sql.run(query, values));
  }

  transaction<T>(work: (sql: Transaction) => Promise<T>): Promise<T> {
    return this.#use(async (sql) => {
      await sql.run('BEGIN');
      const lock = async (name: string): Promise<void> =>
        void (await sql.run('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [name]));
      const result = await work({ ...sql, lock });
      await sql.run('COMMIT');
      return result;
    });
  }

  async estimateRows(table: string): Promise<number> {
    const query = 'SELECT reltuples::bigint AS count FROM pg_class WHERE oid = $1::regclass';
    return (await this.one<{ count: number }>(query, [table]))?.count ?? 0;
  }

  close(): Promise<void> {
    // An ending pool abandons those who still wait for a connection.
    this.#closing ??= Promise.allSettled(this.#inFlight).then(() => this.#pool.end());
    return this.#closing;
  }

  async #use<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    if (this.#closing) throw new Outage(`The database ${this.name} has been closed.`);
    const working = this.#withConnection(work);
    this.#inFlight.add(working);
    return working.finally(() => this.#inFlight.delete(working));
  }

  async #withConnection<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    const client = await this.#pool.connect().catch((error: unknown) => {
      // Being turned away in mid-service, as when a password changes, must stop the clocks too.
      throw this.#purpose === 'play' ? this.#outage(error) : this.#explain(error);
    });
    try {
      const result = await work(this.#sqlOn(client));
      client.release();
      return result;
    } catch (error) {
      // Dropping the connection rolls back, and works even when the server does not answer.
      client.release(true);
      throw error;
    }
  }

  #sqlOn(client: pg.PoolClient): Sql {
    const query = (text: string, values: readonly SqlValue[] = []): Promise<pg.QueryResult> =>
      client.query(text, [...values]).catch((error: unknown) => Promise.reject(this.#explain(error)));
    return {
      one: async (text, values) => (await query(text, values)).rows[0],
      all: async (text, values) => (await query(text, values)).rows,
      run: async (text, values) => (await query(text, values)).rowCount ?? 0,
    };
  }

  #explain(error: unknown): unknown {
    if (isPassing(error)) return this.#outage(error);
    if (this.#purpose === 'play') return error instanceof pg.DatabaseError ? error : this.#outage(error);
    return new SetupError(
      `The database ${this.name} cannot be used: ${messageOf(error)}. DATABASE_URL must name a user, a password ` +
        "and an existing database of the bot's own, in which that user may create tables.",
    );
  }

  #outage(error: unknown): Outage {
    return new Outage(`The database ${this.name} is unavailable: ${messageOf(error)}.`);
  }
}
