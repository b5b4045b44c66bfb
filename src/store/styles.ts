import type { Style } from '../games/settings.js';
import type { StyleStore } from '../games/store.js';
import type { Sql } from './database.js';

export const sqlStyles = (sql: Sql): StyleStore => ({
  get: async (userId) =>
    (await sql.one<{ style: Style }>('SELECT style FROM player_styles WHERE user_id = $1', [userId]))?.style,

  async set(userId, style) {
    await sql.run(
      'INSERT INTO player_styles (user_id, style) VALUES ($1, $2) ON CONFLICT (user_id) DO UPDATE SET style = $2',
      [userId, style],
    );
  },
});
