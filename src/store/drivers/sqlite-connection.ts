import type Libsql from 'libsql';
import type { SqlValue, Transaction } from '../database.js';
import { loadLibsql } from './sqlite-native.js';

/** A synchronous connection. All of libsql's peculiarities are handled in this file. */
export class Connection implements Transaction {
  readonly #native: Libsql.Database;
  readonly #statements = new Map<string, Libsql.Statement>();

  constructor(location: string) {
    const Database = loadLibsql();
    this.#native = new Database(location);
  }

  get inTransaction(): boolean {
    return this.#native.inTransaction;
  }

  /** Statements that take locks must go through this. A prepared write that meets a lock stays open, and then blocks every later commit. */
  exec(script: string): void {
    this.#native.exec(script);
  }

  /** Only for reads: a write that returns rows must be run to its end, by `all`. */
  async one<Row>(query: string, values: readonly SqlValue[] = []): Promise<Row | undefined> {
    // The row also has a `_metadata` key, so it must not be spread.
    return this.#use(query, (statement) => statement.get(values)) as Row | undefined;
  }

  async all<Row>(query: string, values: readonly SqlValue[] = []): Promise<Row[]> {
    return this.#use(query, (statement) => statement.all(values)) as Row[];
  }

  async run(query: string, values: readonly SqlValue[] = []): Promise<number> {
    return this.#use(query, (statement) => statement.run(values)).changes;
  }

  /** SQLite runs one write transaction at a time, so every lock is held already. */
  async lock(): Promise<void> {}

  close(): void {
    // The file stays open until its statements are collected, and must hold no lock meanwhile.
    if (this.#native.open && this.inTransaction) this.exec('ROLLBACK');
    this.#statements.clear();
    this.#native.close();
  }

  #use<T>(query: string, work: (statement: Libsql.Statement) => T): T {
    // SQLite writes numbered parameters as ?1, so no query may have a $ of any other kind.
    const statement = this.#statements.get(query) ?? this.#native.prepare(query.replaceAll('$', '?'));
    this.#statements.set(query, statement);
    try {
      return work(statement);
    } catch (error) {
      this.#statements.delete(query);
      throw error;
    }
  }
}
