// Backups of a SQLite file: those that the host asks for, and the one that each upgrade of the format makes by itself.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type Logger, messageOf, SetupError } from '../../support/errors.js';
import { DAY } from '../../support/time.js';
import { type Connection, isLocked, quoted } from './sqlite-connection.js';

/** An upgrade's backup holds the people who are erased after it, so it is not kept for ever. */
export const KEEP_BACKUP_DAYS = 30;

/** Copies a database as it stood at one moment, into a file that only this user can read. */
export function writeBackup(source: Connection, target: string): void {
  // A copy that is cut short must never pass for a backup.
  const draft = `${target}.${process.pid}.partial`;
  try {
    mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
    writeFileSync(draft, '', { mode: 0o600 });
    source.exec(`VACUUM INTO ${quoted(draft)}`);
    renameSync(draft, target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw isLocked(error) ? error : new SetupError(`The backup ${target} could not be made: ${messageOf(error)}.`);
  }
}

/**
 * Backs up a file that is about to leave its format, and returns the backup's path. An earlier backup of that format is
 * replaced and not reused, because the host may have gone back to the old version and played on since it was made.
 */
export function writeUpgradeBackup(source: Connection, file: string, format: number): string {
  const earlier = upgradeBackupsOf(file).filter((backup) => backup.format === format);
  for (const { path, isDraft } of earlier) if (isDraft) rmSync(path);
  const target = `${file}.v${format}-${Date.now()}.backup`;
  writeBackup(source, target);
  for (const { path } of earlier) if (path !== target) rmSync(path, { force: true });
  return target;
}

export function deleteOldBackups(file: string, now: number, log?: Logger): void {
  for (const { path, madeAt } of upgradeBackupsOf(file)) {
    if (now - madeAt < KEEP_BACKUP_DAYS * DAY) continue;
    rmSync(path, { force: true });
    log?.info(`Deleted ${path}, the backup that an upgrade made over ${KEEP_BACKUP_DAYS} days ago.`);
  }
}

interface UpgradeBackup {
  readonly path: string;
  readonly format: number;
  readonly madeAt: number;
  /** A start that was killed while it wrote the backup has left this file. */
  readonly isDraft: boolean;
}

export function upgradeBackupsOf(file: string): UpgradeBackup[] {
  return readdirSync(dirname(file)).flatMap((name) => {
    const [, database, format, madeAt, draft] = /^(.*)\.v(\d+)-(\d{13})\.backup(\.\d+\.partial)?$/.exec(name) ?? [];
    if (database !== basename(file)) return [];
    return [{ path: join(dirname(file), name), format: Number(format), madeAt: Number(madeAt), isDraft: !!draft }];
  });
}
