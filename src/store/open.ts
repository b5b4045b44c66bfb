import { existsSync } from 'node:fs';
import { type Logger, SetupError } from '../support/errors.js';
import { type Database, DEFAULT_DATABASE } from './database.js';

export const isPostgres = (url: string): boolean => /^postgres(ql)?:\/\//i.test(url);

/** A path that is really a URL or a connection string would quietly become a strangely named file. */
export const isPlainPath = (text: string): boolean => !/^[a-z][\w+.-]+:|:\/\/|password=|\p{Cc}/iu.test(text);

/** A variable that nothing has filled in, as shells, Windows, hosting platforms and examples write it. */
const VARIABLE = /\$[{(]|\{\{|(^|[\\/])\$[a-z_]|%[a-z_]\w+%|^<.*>$/i;

/** What templates and guides write where the value belongs, and what a program writes for a value that it lacks. */
const PLACEHOLDERS = [
  /(^|[\\/])(your|insert|enter|paste|put)[_ -][^\\/]*$|[_ -]here$|(^|[\\/])path[\\/_-]to[\\/_-]/i,
  /^your(db|database|url|path)|placeholder[^\\/]*$|^(change|replace|fill)[_ -]?(me|this|it|in)\b/i,
  /^(my[_ -]?)?((database|db|postgres(ql)?|sqlite|connection)[_ -]?)*(url|uri|string|path)$/i,
  /^(todo|tbd|none|null|nil|undefined|true|false|n\/a|optional|x{3,}|[.…*?_-]{3,}|…|\[.*\]|\{.*\}|\(.*\))$/i,
];

/** A remark after the value, or in its place. A sign within a name, as in `bot #1/games.db`, starts none. */
const COMMENT = /\s\/[/*]|(^|\s)(#|;|--|\/\/)(\s|$)|(\.db|\.sqlite3?|^:memory:)\s*(#|;|--|\/\/|\s\()/i;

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
  if (COMMENT.test(url)) {
    throw new SetupError(
      `${setting} holds a comment, which would become part of the file's name. Keep only the path there. In .env, ` +
        'put the comment on a line of its own that starts with #.',
    );
  }
  if (VARIABLE.test(url)) {
    throw new SetupError(
      `${setting} holds a variable's name, which nothing has replaced with its value. Write the value itself, or ` +
        'correct the reference in the settings of your hosting platform.',
    );
  }
  if (PLACEHOLDERS.some((pattern) => pattern.test(url))) {
    throw new SetupError(
      `${setting} holds a placeholder instead of a database. Leave it out to use ${DEFAULT_DATABASE}, or write the ` +
        'path of a SQLite file or a postgres:// URL.',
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
