import { pipeline } from 'node:stream/promises';
import { createApp } from '../discord/app.js';
import type { App, Registry } from '../discord/feature.js';
import { forgetPerson, forgetServer, seatsOf } from '../discord/forget.js';
import { linkTo } from '../discord/screens/parts.js';
import type { LiveGame } from '../games/game.js';
import { exportText } from '../history/export.js';
import { backUpSqlite, formatOf, IN_MEMORY, readSqlite } from '../store/drivers/sqlite-file.js';
import { MIGRATIONS } from '../store/migrations/migrations.js';
import { checkDatabaseUrl, isPlainPath, isPostgres, openDatabase } from '../store/open.js';
import { codeOf, Outage, redacting, SetupError } from '../support/errors.js';
import { userPath } from '../terminal/command.js';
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

/** `tictactoe-bot export USER_ID` */
export const exportCommand = (registry: Registry, userId: string): Promise<number> =>
  withApp(registry, async (app) => {
    try {
      await pipeline(exportText(app, userId), process.stdout);
    } catch (error) {
      // A reader such as `head` closes the pipe once it has seen enough.
      if (codeOf(error) !== 'EPIPE') throw error;
    }
    return 0;
  });

/** `tictactoe-bot forget USER_ID` */
export const forgetCommand = (registry: Registry, userId: string): Promise<number> =>
  withApp(registry, async (app) => {
    if (!(await forgetPerson(app, userId))) {
      console.error(seatedMessage(userId, await seatsOf(app, userId)));
      return 1;
    }
    console.log(`Erased all data of ${userId} from ${app.database.name}. Backups still hold it.`);
    return 0;
  });

/** `tictactoe-bot forget-server SERVER_ID` */
export const forgetServerCommand = (registry: Registry, guildId: string): Promise<number> =>
  withApp(registry, async (app) => {
    await forgetServer(app, guildId);
    console.log(`Erased all data of the server ${guildId} from ${app.database.name}. Backups still hold it.`);
    return 0;
  });

/** Works on the database as the bot does, but without Discord. Whatever must be shown there is left to the bot, as a job. */
async function withApp(registry: Registry, work: (app: App) => Promise<number>): Promise<number> {
  const { DATABASE_URL } = loadConfig(process.cwd(), process.env);
  checkDatabaseUrl(DATABASE_URL);
  if (!isPostgres(DATABASE_URL)) await requireCurrentFile(DATABASE_URL);
  const connection = (): never => {
    throw new Outage('The command line has no connection to Discord.');
  };
  const log = { ...console, debug: () => undefined };
  const app = createApp({
    database: await openDatabase(DATABASE_URL),
    registry,
    connection,
    log: redacting(log),
  });
  app.scheduler.leaveJobsToOthers();
  try {
    return await work(app);
  } finally {
    await app.close();
  }
}

/** Opening would create a missing file and so find nobody, or convert an old one under the bot that runs on it. */
async function requireCurrentFile(file: string): Promise<void> {
  if (file === IN_MEMORY)
    throw new SetupError(
      `DATABASE_URL is ${IN_MEMORY}, so no command can reach it, and stopping the bot erases everyone.`,
    );
  if ((await readSqlite(file, formatOf)) >= MIGRATIONS.length) return;
  throw new SetupError(`${file} is not in this version's format. Start the bot on it once, then try again.`);
}

const seatedMessage = (userId: string, games: readonly LiveGame[]): string =>
  [
    `Nothing was erased, because ${userId} is in a game or has a challenge open:`,
    ...games.map((game) => `  ${linkTo(game)} (time runs out at ${new Date(game.deadline).toISOString()})`),
    'The running bot ends a game when its time runs out. To end it now, the person can use /tictactoe resign there,',
    'or a manager /tictactoe-admin end. Then run this command again.',
  ].join('\n');
