import { readdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Logger } from '../../support/log.js';
import { DAY } from '../../support/time.js';

const KEEP_DAYS = 30;

/** A backup holds people who have been erased since, so it is not kept for ever. */
export function deleteOldBackups(file: string, now: number, log?: Logger): void {
  for (const name of readdirSync(dirname(file))) {
    const [, database, madeAt] = /^(.*)\.v\d+-(\d+)\.backup$/.exec(name) ?? [];
    if (database !== basename(file) || now - Number(madeAt) < KEEP_DAYS * DAY) continue;
    const backup = join(dirname(file), name);
    rmSync(backup, { force: true });
    log?.info(`Deleted ${backup}, the backup of an upgrade, since it is ${KEEP_DAYS} days old.`);
  }
}
