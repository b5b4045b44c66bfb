import { backUpSqlite, IN_MEMORY } from '../store/drivers/sqlite-file.js';
import { checkDatabaseUrl, isPlainPath, isPostgres } from '../store/open.js';
import { SetupError } from '../support/errors.js';
import { userPath } from '../terminal/paths.js';
import { loadConfig } from './config.js';

/** `tictactoe-bot backup FILE` */
export async function backupCommand(file: string): Promise<number> {
  const { DATABASE_URL } = loadConfig(process.cwd(), process.env);
  checkDatabaseUrl(DATABASE_URL);
  if (isPostgres(DATABASE_URL)) throw new SetupError('DATABASE_URL is PostgreSQL. Back it up with pg_dump.');
  if (DATABASE_URL === IN_MEMORY) throw new SetupError(`DATABASE_URL is ${IN_MEMORY}, so there is no file to back up.`);
  await backUpSqlite(DATABASE_URL, userPath(file));
  console.log(`Copied ${DATABASE_URL} to ${userPath(file)}.`);
  return 0;
}

/** `tictactoe-bot copy-database FROM TO` */
export async function copyCommand(from: string, to: string): Promise<number> {
  if (!isPlainPath(from) || !isPostgres(to))
    throw new SetupError('FROM must be a SQLite file, and TO a postgres:// URL.');
  checkDatabaseUrl(to, 'TO');
  const { copyDatabase } = await import('../store/copy.js');
  for (const [table, rows] of await copyDatabase(userPath(from), to)) console.log(`${table}: ${rows}`);
  console.log('Everything is copied, and the counts agree. Set DATABASE_URL to the new database and start the bot.');
  return 0;
}
