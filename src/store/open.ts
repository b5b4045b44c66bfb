import type { Store } from '../games/store.js';
import { SetupError } from '../support/errors.js';
import type { Database } from './database.js';
import { SqlGames } from './games.js';
import { sqlQuotas } from './quotas.js';
import { SqlRecords } from './records.js';
import { sqlSettings } from './settings.js';

export const DEFAULT_DATABASE = 'data/tictactoe.db';

export const isPostgres = (url: string): boolean => /^postgres(ql)?:\/\//i.test(url);

/** A path that is really a URL or a connection string would quietly become a strangely named file. */
export const isPlainPath = (text: string): boolean => !/^[a-z][\w+.-]+:|:\/\/|password=|\p{Cc}/iu.test(text);

function isWellFormed(postgresUrl: string): boolean {
  const withHost = postgresUrl.replace('@/', '@localhost/');
  if (!URL.canParse(withHost)) return false;
  // A #, / or ? in a password can leave a valid URL, with the password in parts that messages quote.
  const { pathname, search, hash } = new URL(withHost);
  return !`${pathname || search}${hash}`.includes('@');
}

/** The URL may hold a password, so no refusal quotes it. */
export function checkDatabaseUrl(url: string, setting = 'DATABASE_URL'): void {
  if (isPostgres(url) && !isWellFormed(url)) {
    throw new SetupError(
      `${setting} is not a valid URL. Write postgres://user:password@host:5432/database, and percent-encode any ` +
        '#, /, ? or @ in the password.',
    );
  }
  if (!isPostgres(url) && !isPlainPath(url)) {
    throw new SetupError(
      `${setting} must be the plain path of a SQLite file (such as ${DEFAULT_DATABASE}), :memory:, or a postgres:// URL.`,
    );
  }
}

/** Opens a SQLite file, `:memory:` or a `postgres://` URL, and loads only the driver that it needs. */
export async function openDatabase(url: string): Promise<Database> {
  checkDatabaseUrl(url);
  if (isPostgres(url)) return (await import('./drivers/postgres.js')).openPostgres(url);
  return (await import('./drivers/sqlite-file.js')).openSqlite(url);
}

export const storeOn = (database: Database): Store => ({
  games: new SqlGames(database),
  records: new SqlRecords(database),
  settings: sqlSettings(database),
  quotas: sqlQuotas(database),
  // A real write, since a locked database or a full disk still answers reads.
  async ping() {
    await database.run(
      'INSERT INTO pings (id, count) VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET count = pings.count + 1',
    );
  },
  close: () => database.close(),
});
