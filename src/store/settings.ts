import type { ChosenSettings } from '../games/settings.js';
import type { SettingStore } from '../games/store.js';
import { type Database, lockJson, parseJson } from './database.js';

export const sqlSettings = (database: Database): SettingStore => ({
  read: async (guildId) =>
    parseJson(await database.one('SELECT json FROM guild_settings WHERE guild_id = $1', [guildId]), {}),

  update: (guildId, change) =>
    database.transaction(async (sql) => {
      const chosen = change(await lockJson<ChosenSettings>(sql, 'guild_settings', { guild_id: guildId }, {}));
      await sql.run('UPDATE guild_settings SET json = $2 WHERE guild_id = $1', [guildId, JSON.stringify(chosen)]);
      return chosen;
    }),
});
