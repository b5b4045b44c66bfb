import { SetupError } from '../../support/errors.js';
import type { Sql } from '../database.js';
import { toFormat1 } from './format-1.js';
import { toFormat2 } from './format-2.js';
import { toFormat3 } from './format-3.js';

export type Migrations = readonly ((sql: Sql) => Promise<unknown>)[];

/**
 * A database's format is the number of these that it has had. All that are missing run in one transaction, so a crash
 * leaves the old format whole. A released migration never changes: add a new one.
 */
export const MIGRATIONS: Migrations = [toFormat1, toFormat2, toFormat3];

export function refuseNewer(name: string, version: number, migrations: Migrations): void {
  if (version <= migrations.length) return;
  throw new SetupError(
    `The database ${name} is from a newer version of tictactoe-bot (its format is ${version}, and this version knows ` +
      `up to ${migrations.length}). It was left untouched. Upgrade the bot, or point DATABASE_URL at a backup.`,
  );
}

export async function migrateFrom(version: number, sql: Sql, migrations: Migrations): Promise<void> {
  for (const migration of migrations.slice(version)) await migration(sql);
}
