import { linkTo } from '../discord/screens/parts.js';
import { type LiveGame, seatedIn } from '../games/game.js';
import { backUpSqlite, IN_MEMORY, readSqlite, versionOf } from '../store/drivers/sqlite-file.js';
import { MIGRATIONS } from '../store/migrations/migrations.js';
import { checkDatabaseUrl, isPlainPath, isPostgres, openDatabase } from '../store/open.js';
import { storeOn } from '../store/store.js';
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

/** `tictactoe-bot forget USER_ID` */
export async function forgetCommand(userId: string): Promise<number> {
  const { DATABASE_URL } = loadConfig(process.cwd(), process.env);
  checkDatabaseUrl(DATABASE_URL);
  if (!isPostgres(DATABASE_URL)) await requireCurrentFile(DATABASE_URL);
  const database = await openDatabase(DATABASE_URL);
  try {
    const { records, games } = storeOn(database);
    if ((await records.forget(userId)) === 'seated') {
      console.error(seatedMessage(userId, await games.ofPlayer(userId)));
      return 1;
    }
    console.log(`Erased all data of ${userId} from ${database.name}. Backups still hold it.`);
    return 0;
  } finally {
    await database.close();
  }
}

/** Opening would create a missing file and so erase nothing, or convert an old one under the bot that runs on it. */
async function requireCurrentFile(file: string): Promise<void> {
  if (file === IN_MEMORY) throw new SetupError(`DATABASE_URL is ${IN_MEMORY}, so stopping the bot erases everyone.`);
  if ((await readSqlite(file, versionOf)) >= MIGRATIONS.length) return;
  throw new SetupError(`${file} is not in this version's format. Start the bot on it once, then try again.`);
}

const seatedMessage = (userId: string, games: readonly LiveGame[]): string =>
  [
    `Nothing was erased, because ${userId} is in a game or has a challenge open:`,
    ...games
      .filter((game) => seatedIn(game).includes(userId))
      .map((game) => `  ${linkTo(game)} (time runs out at ${new Date(game.deadline).toISOString()})`),
    'The running bot ends a game when its time runs out. To end it now, the person can use /tictactoe resign there,',
    'or a manager /tictactoe-admin end. Then run this command again.',
  ].join('\n');
