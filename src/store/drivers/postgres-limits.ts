// The time limits on queries that players wait for. PgBouncer refuses such limits as start-up parameters, and in
// transaction mode it passes a session's settings on to other clients. So each transaction sets the limits for itself.
import type pg from 'pg';
import { codeOf } from '../../support/errors.js';
import { QUERY_TIMEOUT_MS } from '../database.js';

/** The server gives up before the client does, so that a write which was reported as failed is not committed later. */
export const CLIENT_TIMEOUT_MS = QUERY_TIMEOUT_MS + 250;

/** A replica that vanishes in the middle of a transaction must not keep its locks. */
const BEGIN = `BEGIN; SET LOCAL idle_in_transaction_session_timeout = ${QUERY_TIMEOUT_MS * 4}`;

/** Begins a transaction whose COMMIT is sent only once every statement before it has succeeded. */
export const BEGIN_WITH_LIMITS = `${BEGIN}; SET LOCAL statement_timeout = ${QUERY_TIMEOUT_MS}`;

const READ_ONLY_TRANSACTION = '25006';

export const READ_CLOCK = 'SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint AS now';

/** The shortest statement timeout would still let a quick write through, so a late transaction is made read-only. */
const beginWithDeadline = (deadline: number): string => `${BEGIN};
  SELECT now, set_config('statement_timeout', greatest(1, least(${deadline} - now, ${QUERY_TIMEOUT_MS}))::text, true),
    CASE WHEN now >= ${deadline} THEN set_config('transaction_read_only', 'on', true) END
  FROM (${READ_CLOCK}) AS clock`;

/** Follows the server's clock by the readings that come with each BEGIN, so that telling the time needs no query. */
export class ServerClock {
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

/**
 * Runs a single statement in one round trip, by sending BEGIN, the statement and COMMIT together. PgBouncer may queue
 * the three, and passes them on even if the client has given up meanwhile. A timeout would only start then, so the
 * statement carries a deadline on the server's clock instead. The client must be in pipeline mode, in which it sends a
 * query without waiting for the one before.
 */
export async function runWithDeadline(
  client: pg.PoolClient,
  clock: ServerClock,
  text: string,
  values: unknown[],
): Promise<pg.QueryResult> {
  const deadline = clock.now() + QUERY_TIMEOUT_MS;

  // While the socket is corked, the three queries are gathered into one packet.
  client.connection.stream.cork();
  const beginning = clock.read(client, { text: beginWithDeadline(deadline) });
  const queries = [beginning, client.query(text, values), client.query('COMMIT')] as const;
  client.connection.stream.uncork();

  try {
    const [, result] = await Promise.all(queries);
    return result;
  } catch (error) {
    // The server's own message for a late write would make the host look for a read-only database.
    const isLate = codeOf(error) === READ_ONLY_TRANSACTION && (await beginning) >= deadline;
    throw isLate ? new Error('a query reached the server after its time limit') : error;
  }
}
