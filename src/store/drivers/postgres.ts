import pg from 'pg';
import { codeOf, messageOf, Outage, SetupError } from '../../support/errors.js';
import { SECOND } from '../../support/time.js';
import { type Database, QUERY_TIMEOUT_MS, type Sql, type SqlValue, type Transaction } from '../database.js';
import { MIGRATIONS, type Migrations, migrateFrom, refuseNewer } from '../migrations/migrations.js';
import { adviceFor, isAboutConnection } from './postgres-errors.js';

/** The key of an advisory lock can be any number that no other program uses. This one is "TTTB" in ASCII. */
const MIGRATION_LOCK = 0x54545442;

/**
 * Players wait for the queries of `play`, so those have time limits. The queries of `setup` migrate or copy a
 * database, may take any time, and fail with advice for the host.
 */
type Purpose = 'play' | 'setup';

const SETUP_CONNECT_MS = 10 * SECOND;

/** The server gives up before the client does, so that a write which was reported as failed is not committed later. */
const CLIENT_TIMEOUT_MS = QUERY_TIMEOUT_MS + 250;

const POOL_OPTIONS: Readonly<Record<Purpose, pg.PoolConfig>> = {
  play: { connectionTimeoutMillis: QUERY_TIMEOUT_MS, query_timeout: CLIENT_TIMEOUT_MS, pipeline: true },
  setup: { connectionTimeoutMillis: SETUP_CONNECT_MS },
};

const READ_CLOCK = 'SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint AS now';

/**
 * Each transaction sets its own limits, because PgBouncer refuses them as start-up parameters, and passes a session's
 * settings on to other clients. This limit frees the locks of a replica that vanishes in the middle of a transaction.
 */
const BEGIN_PLAY = `BEGIN; SET LOCAL idle_in_transaction_session_timeout = ${QUERY_TIMEOUT_MS * 4}`;

const BEGIN: Readonly<Record<Purpose, pg.QueryConfig & Pick<pg.ClientConfig, 'query_timeout'>>> = {
  play: { text: `${BEGIN_PLAY}; SET LOCAL statement_timeout = ${QUERY_TIMEOUT_MS}; ${READ_CLOCK}` },
  // PgBouncer accepts a client even while its server is down, and then keeps the first query waiting for minutes.
  setup: { text: `BEGIN; ${READ_CLOCK}`, query_timeout: SETUP_CONNECT_MS },
};

/** The driver returns a BIGINT as a string. The bot's are times and counts, which a number holds exactly. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

export async function openPostgres(url: string, migrations: Migrations = MIGRATIONS): Promise<Database> {
  // The migration's transaction sets the clock, so the time is known before the first query of play.
  const clock = new ServerClock();
  await inSetupTransaction(url, (sql, name) => migrate(sql, name, migrations), clock);
  return new Postgres(url, 'play', clock);
}

/** Runs work that no player is waiting for, in one transaction with no time limit. */
export async function inSetupTransaction<T>(
  url: string,
  work: (sql: Sql, name: string) => Promise<T>,
  clock = new ServerClock(),
): Promise<T> {
  const database = new Postgres(url, 'setup', clock);
  try {
    return await database.transaction((sql) => work(sql, database.name));
  } finally {
    await database.close();
  }
}

export async function migrate(sql: Sql, name: string, migrations: Migrations = MIGRATIONS): Promise<void> {
  await requireUnicode(sql, name);
  await sql.run('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
  // The table's name has a prefix because many other programs have a table called `migrations`.
  await sql.run('CREATE TABLE IF NOT EXISTS tictactoe_migrations (version INTEGER PRIMARY KEY)');
  const query = 'SELECT max(version) AS last FROM tictactoe_migrations';
  const version = (await sql.one<{ last: number | null }>(query))?.last ?? 0;
  refuseNewer(name, version, migrations);
  if (version === migrations.length) return;
  await migrateFrom(version, sql, migrations);
  await sql.run('INSERT INTO tictactoe_migrations (version) VALUES ($1)', [migrations.length]);
}

/** SQL_ASCII means that the server stores text as the bytes that it is sent, so it holds UTF-8 as well. */
async function requireUnicode(sql: Sql, name: string): Promise<void> {
  const encoding = (await sql.one<{ server_encoding: string }>('SHOW server_encoding'))?.server_encoding;
  if (encoding === 'UTF8' || encoding === 'SQL_ASCII') return;
  throw new SetupError(
    `The database ${name} has the encoding ${encoding}, which cannot store emoji or all names. Make a UTF-8 one with ` +
      `"CREATE DATABASE tictactoe_utf8 ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0", and name it in DATABASE_URL. ` +
      'If the old one holds games, move them first with "pg_dump OLD_URL | psql NEW_URL".',
  );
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
  readonly #url: string;
  readonly #purpose: Purpose;
  readonly #pool: pg.Pool;
  readonly #clock: ServerClock;
  readonly #inFlight = new Set<Promise<unknown>>();
  #closing: Promise<void> | undefined;

  constructor(url: string, purpose: Purpose, clock: ServerClock) {
    this.name = nameOf(url);
    this.#url = url;
    this.#purpose = purpose;
    this.#clock = clock;
    this.#pool = new pg.Pool({ connectionString: url, types, ...POOL_OPTIONS[purpose] });
    // A broken connection fails its query, and the pool replaces it. It also emits an error event, which would end
    // the process if nothing listened for it.
    this.#pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
  }

  async one<Row>(query: string, values?: readonly SqlValue[]): Promise<Row | undefined> {
    return (await this.#query(query, values)).rows[0];
  }

  async all<Row>(query: string, values?: readonly SqlValue[]): Promise<Row[]> {
    return (await this.#query(query, values)).rows;
  }

  async run(query: string, values?: readonly SqlValue[]): Promise<number> {
    return (await this.#query(query, values)).rowCount ?? 0;
  }

  transaction<T>(work: (sql: Transaction) => Promise<T>): Promise<T> {
    return this.#use(async (client) => {
      await this.#explaining(this.#clock.read(client, BEGIN[this.#purpose]));
      const sql = this.#sqlOn(client);
      const lock = async (name: string): Promise<void> =>
        void (await sql.run('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [name]));
      const result = await work({ ...sql, lock });
      await this.#explaining(client.query('COMMIT'));
      return result;
    });
  }

  async estimateRows(table: string): Promise<number> {
    const query = 'SELECT reltuples::bigint AS count FROM pg_class WHERE oid = $1::regclass';
    return (await this.one<{ count: number }>(query, [table]))?.count ?? 0;
  }

  now(): number {
    return this.#clock.now();
  }

  /** The server's files are out of a client's reach. Its autovacuum frees deleted rows. */
  async purge(): Promise<void> {}

  /** The server does its own housekeeping. */
  async maintain(): Promise<void> {}

  close(): Promise<void> {
    // Queries are awaited first, because `end` never answers one that is still waiting for a connection.
    this.#closing ??= Promise.allSettled(this.#inFlight).then(() => this.#pool.end());
    return this.#closing;
  }

  #query(text: string, values: readonly SqlValue[] = []): Promise<pg.QueryResult> {
    return this.#use((client) => this.#explaining(runWithDeadline(client, this.#clock, text, [...values])));
  }

  async #use<T>(work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
    if (this.#closing) throw new Outage(`The database ${this.name} has been closed.`);
    const working = this.#withConnection(work);
    this.#inFlight.add(working);
    return working.finally(() => this.#inFlight.delete(working));
  }

  async #withConnection<T>(work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
    const client = await this.#pool.connect().catch((error: unknown) => {
      // During play any refused connection is an outage, even for a changed password, so that no game times out.
      throw this.#purpose === 'play' ? this.#outage(error, adviceFor(error, this.#url)) : this.#explain(error);
    });
    try {
      const result = await work(client);
      client.release();
      return result;
    } catch (error) {
      // Closing the connection rolls the transaction back, and unlike ROLLBACK it needs no answer from the server.
      client.release(true);
      throw error;
    }
  }

  #sqlOn(client: pg.PoolClient): Sql {
    const query = (text: string, values: readonly SqlValue[] = []): Promise<pg.QueryResult> =>
      this.#explaining(client.query(text, [...values]));
    return {
      one: async (text, values) => (await query(text, values)).rows[0],
      all: async (text, values) => (await query(text, values)).rows,
      run: async (text, values) => (await query(text, values)).rowCount ?? 0,
    };
  }

  #explaining<T>(query: Promise<T>): Promise<T> {
    return query.catch((error: unknown) => Promise.reject(this.#explain(error)));
  }

  #explain(error: unknown): unknown {
    const advice = adviceFor(error, this.#url);
    if (!advice) return this.#outage(error);
    if (this.#purpose === 'setup') {
      return new SetupError(`The database ${this.name} cannot be used: ${messageOf(error)}. ${advice}`);
    }
    // A statement that the server rejects during play is a bug, so it keeps its stack trace.
    return isAboutConnection(error) ? this.#outage(error, advice) : error;
  }

  #outage(error: unknown, advice = ''): Outage {
    return new Outage(`The database ${this.name} is unavailable: ${messageOf(error)}. ${advice}`.trimEnd());
  }
}

/** Follows the server's clock by the readings that come with each BEGIN, so that telling the time needs no query. */
class ServerClock {
  /** What must be added to `performance.now()`, which no change of this computer's date moves, to get the time. */
  #offset = Number.NEGATIVE_INFINITY;

  now(): number {
    return Math.round(performance.now() + this.#offset);
  }

  /** Runs a script whose last statement selects the server's time as `now`, and resolves to that time. */
  async read(client: pg.PoolClient, script: pg.QueryConfig): Promise<number> {
    const sentAt = performance.now();
    const results = await client.query<{ now: number }>(script);
    const now = Number([results].flat().at(-1)?.rows[0]?.now);

    // The server read its clock at some time between the query and the answer, which gives a range for the offset.
    // An offset within that range is kept, so that a slow answer does not spoil what a quick one has shown.
    const [lowest, highest] = [now - performance.now(), now - sentAt];
    this.#offset = Math.min(Math.max(this.#offset, lowest), highest);
    return now;
  }
}

/** A statement that began after its deadline fails with one of these SQLSTATEs: read-only, or timed out. */
const TOO_LATE_STATES = ['25006', '57014'];

/** The shortest statement timeout would still let a quick write through, so a late transaction is made read-only. */
const beginWithDeadline = (deadline: number): string => `${BEGIN_PLAY};
  SELECT now, set_config('statement_timeout', greatest(1, least(${deadline} - now, ${QUERY_TIMEOUT_MS}))::text, true),
    CASE WHEN now >= ${deadline} THEN set_config('transaction_read_only', 'on', true) END
  FROM (${READ_CLOCK}) AS clock`;

/**
 * Runs a single statement in one round trip, by sending BEGIN, the statement and COMMIT together. PgBouncer may queue
 * the three, and passes them on even if the client has given up meanwhile. A timeout would only start then, so the
 * statement carries a deadline on the server's clock instead. The client must be in pipeline mode, in which it sends a
 * query without waiting for the one before.
 */
async function runWithDeadline(
  client: pg.PoolClient,
  clock: ServerClock,
  text: string,
  values: unknown[],
): Promise<pg.QueryResult> {
  for (const giveUpAt = performance.now() + QUERY_TIMEOUT_MS; performance.now() < giveUpAt; ) {
    const deadline = clock.now() + Math.round(giveUpAt - performance.now());

    // While the socket is corked, the three queries are gathered into one packet.
    client.connection.stream.cork();
    const beginning = clock.read(client, { text: beginWithDeadline(deadline) });
    const queries = [beginning, client.query(text, values), client.query('COMMIT')] as const;
    client.connection.stream.uncork();

    try {
      const [, result] = await Promise.all(queries);
      return result;
    } catch (error) {
      // A statement that was late while this process still has time has met a step of the server's clock. It has
      // changed nothing, and is sent again.
      const wasLate = TOO_LATE_STATES.includes(codeOf(error)) && (await beginning) >= deadline;
      if (!wasLate) throw error;
    }
  }
  // The server's own message for a late write would make the host look for a read-only database.
  throw new Error('a query reached the server after its time limit');
}
