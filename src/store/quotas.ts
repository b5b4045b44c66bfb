import type { QuotaStore } from '../games/store.js';
import type { Queryable } from './database.js';

export const sqlQuotas = (database: Queryable): QuotaStore => ({
  claim: ({ userId, topic, item, gameId, limit, now, until }) =>
    database.transaction(async (sql) => {
      await sql.lock(`user ${userId}`);
      const held = await sql.all<{ item: string; expires_at: number }>(
        'SELECT item, expires_at FROM quota_claims WHERE user_id = $1 AND topic = $2 AND expires_at > $3 ORDER BY expires_at',
        [userId, topic, now],
      );
      const obstacle = held.find((claim) => claim.item === item) ?? (held.length >= limit ? held[0] : undefined);
      if (obstacle) return obstacle.expires_at;
      await sql.run(
        `INSERT INTO quota_claims (user_id, topic, item, game_id, expires_at) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (user_id, topic, item) DO UPDATE SET game_id = $4, expires_at = $5`,
        [userId, topic, item, gameId, until],
      );
      return 'granted';
    }),

  async release(userId, gameId) {
    await database.run('DELETE FROM quota_claims WHERE user_id = $1 AND game_id = $2', [userId, gameId]);
  },
});
