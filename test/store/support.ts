import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';
import { registry } from '../../commands/index.js';
import { allOf } from '../../src/discord/feature.js';
import { Connection } from '../../src/store/drivers/sqlite-connection.js';
import { MIGRATIONS } from '../../src/store/migrations/migrations.js';
import { openDatabase } from '../../src/store/open.js';
import { storeOn } from '../../src/store/store.js';
import { hasPostgres, startPostgres } from '../support/postgres.js';
import { furnish } from './games.js';

export function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'tictactoe-store-'));
  // libsql lets go of a file only when it is collected, and until then Windows cannot delete it.
  if (process.platform !== 'win32') onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const newFile = () => join(newFolder(), 'games.db');

/** A store, with the database under it, for the length of one test. */
export const open = async (url) => storeOver(await openDatabase(url));

export function storeOver(database) {
  onTestFinished(() => database.close());
  return { ...storeOn(database, allOf(registry, 'tables')), database };
}

/** Groups tests that share a PostgreSQL server. `define` is given a function that returns it. */
export function onPostgres(name, define) {
  describe.skipIf(!hasPostgres)(name, () => {
    let server = null;
    beforeAll(async () => {
      server = await startPostgres();
    });
    afterAll(() => server?.remove());
    define(() => server);
  });
}

const DELETE_ALL_ROWS = `DO $$ DECLARE name text; BEGIN
  FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'tictactoe_migrations' LOOP
    EXECUTE format('DELETE FROM %I', name);
  END LOOP;
END $$`;

/** Defines tests once for each database. `newStores` opens two stores on an empty one, as two processes would. */
export function onBothDatabases(define) {
  const twoOn = async (url) => [await open(url), await open(url)];
  describe('SQLite', () => define(() => twoOn(newFile())));
  onPostgres('PostgreSQL', (server) => {
    // Emptying a database takes a fraction of the time that creating and migrating one does.
    let url = null;
    define(async () => {
      url ??= await server().createDatabase();
      const stores = await twoOn(url);
      await stores[0].database.run(DELETE_ALL_ROWS);
      return stores;
    });
  });
}

/** The error with which the work fails. */
export const failureOf = (work) =>
  work.then(
    () => Promise.reject(new Error('It should have failed.')),
    (error) => error,
  );

export const setupError = (pattern) => ({ name: 'SetupError', message: expect.stringMatching(pattern) });

export const OUTAGE = { name: 'Outage' };

/** Another program's hold on a SQLite file. */
export function connectTo(file) {
  const connection = new Connection(file);
  onTestFinished(() => connection.close());
  return connection;
}

/** The file of a bot that has played and stopped, after `script` was run on it. */
export async function furnishedFile(script = '') {
  const file = newFile();
  const store = await open(file);
  await furnish(store);
  connectTo(file).exec(script);
  await store.close();
  return file;
}

export const NEXT_FORMAT = [...MIGRATIONS, (sql) => sql.run('ALTER TABLE guild_settings ADD COLUMN extra TEXT')];
