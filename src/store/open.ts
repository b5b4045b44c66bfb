import { SetupError } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import type { Database } from './database.js';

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
export async function openDatabase(url: string, log?: Logger): Promise<Database> {
  checkDatabaseUrl(url);
  if (isPostgres(url)) return (await import('./drivers/postgres.js')).openPostgres(url);
  return (await import('./drivers/sqlite-file.js')).openSqlite(url, { log });
}
