import { existsSync } from 'node:fs';
import { SetupError } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import type { Database } from './database.js';

export const DEFAULT_DATABASE = 'data/tictactoe.db';

export const isPostgres = (url: string): boolean => /^postgres(ql)?:\/\//i.test(url);

/** A path that is really a URL or a connection string would quietly become a strangely named file. */
export const isPlainPath = (text: string): boolean => !/^[a-z][\w+.-]+:|:\/\/|password=|\p{Cc}/iu.test(text);

/** A variable that nothing has filled in, as shells, Windows, hosting platforms and examples write it. */
const PLACEHOLDER = /\$[{(]|\{\{|(^|[\\/])\$[a-z_]|%[a-z_]\w+%|^<.*>$/i;

/** A server's address without `postgres://`: a host with a port, an IP address, or `localhost`. */
const ADDRESS = /^[^\\/]*:\d+([/?]|$)|^([^\\/]*@)?(localhost|\d+(\.\d+){3})(\/|$)/i;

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
  // A file of such a name that exists already may hold games, and stays in use.
  if (isPostgres(url) || existsSync(url)) return;
  if (PLACEHOLDER.test(url)) {
    throw new SetupError(
      `${setting} holds a variable's name, which nothing has replaced with its value. Write the value itself, or ` +
        'correct the reference in the settings of your hosting platform.',
    );
  }
  if (ADDRESS.test(url)) {
    throw new SetupError(
      `${setting} looks like a server's address. For PostgreSQL, write postgres://user:password@host:5432/database.`,
    );
  }
}

/** Opens a SQLite file, `:memory:` or a `postgres://` URL, and loads only the driver that it needs. */
export async function openDatabase(url: string, log?: Logger): Promise<Database> {
  checkDatabaseUrl(url);
  if (isPostgres(url)) return (await import('./drivers/postgres.js')).openPostgres(url);
  return (await import('./drivers/sqlite-file.js')).openSqlite(url, { log });
}
