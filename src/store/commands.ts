import type { CommandStore } from '../games/store.js';
import type { Sql } from './database.js';

export const sqlCommands = (sql: Sql): CommandStore => ({
  has: async (id) => (await sql.one('SELECT id FROM applied_commands WHERE id = $1', [id])) !== undefined,
  add: (id) => addCommand(sql, id),
});

/** Resolves to whether the command was new. The cleanup sets `expires_at`, so that this needs no clock. */
export const addCommand = async (sql: Sql, id: string): Promise<boolean> =>
  (await sql.run('INSERT INTO applied_commands (id) VALUES ($1) ON CONFLICT DO NOTHING', [id])) === 1;
