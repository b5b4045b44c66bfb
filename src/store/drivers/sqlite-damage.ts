import { type ChildProcess, fork } from 'node:child_process';
import { codeOf } from '../../support/errors.js';
import { builtFile } from '../../support/package.js';
import type { Sql } from '../database.js';

export const DAMAGED_EXIT_CODE = 3;

export const isDamage = (error: unknown): boolean => /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error));

/** Reads every page of a database, and throws if one is damaged. */
export async function quickCheck(sql: Sql): Promise<void> {
  const [check] = await sql.all<{ quick_check: string }>('PRAGMA quick_check(1)');
  if (check?.quick_check !== 'ok') throw Object.assign(new Error('it fails its check'), { code: 'SQLITE_CORRUPT' });
}

/** Checks a file in a child process, while the bot plays on. The child does not keep this process alive. */
export function checkInBackground(file: string, onDamage: () => void): ChildProcess {
  // The host's flags and preloads are not meant for the child. If it cannot start, queries still notice the damage.
  const child = fork(builtFile('src/store/drivers/sqlite-check.js'), [file], {
    execArgv: [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  child.on('error', () => undefined).on('exit', (code) => code === DAMAGED_EXIT_CODE && onDamage());
  child.disconnect();
  child.unref();
  return child;
}
