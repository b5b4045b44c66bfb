import type { QuotaStore } from '../games/store.js';
import { type Database, lockJson } from './database.js';

/** When each held thing expires. */
type Held = Record<string, number>;

export const sqlQuotas = (database: Database): QuotaStore => ({
  claim: ({ userId, topic, thing, most, now, until }) =>
    database.transaction(async (sql) => {
      const stored = await lockJson<Held>(sql, 'quotas', { user_id: userId, topic }, {});
      const held = Object.fromEntries(Object.entries(stored).filter(([, expiry]) => expiry > now));
      const expiries = Object.values(held);
      const blockedUntil = held[thing] ?? (expiries.length >= most ? Math.min(...expiries) : undefined);
      if (blockedUntil !== undefined) return blockedUntil;
      const values = [userId, topic, JSON.stringify({ ...held, [thing]: until }), Math.max(until, ...expiries)];
      await sql.run('UPDATE quotas SET json = $3, expires_at = $4 WHERE user_id = $1 AND topic = $2', values);
      return 'granted';
    }),

  async dropExpired(now) {
    if (!(await database.one('SELECT topic FROM quotas WHERE expires_at <= $1 LIMIT 1', [now]))) return;
    await database.run('DELETE FROM quotas WHERE expires_at <= $1', [now]);
  },
});
