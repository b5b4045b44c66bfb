import { type EndedGame, swapSides } from '../games/game.js';
import { type Rating, UNRATED } from '../records/ratings.js';
import { NO_PAIR_RECORD, NO_RECORD, type PairRecord, recordAfter, settle } from '../records/records.js';
import { MARKS } from '../rules/board.js';
import { lockJson, parseJson, type Sql } from './database.js';
import { type BucketChange, resizeBuckets } from './rating-buckets.js';

/** Records are kept for each scope: a server's id, or the empty string for all DMs. */
export const scopeOf = (guildId: string | null): string => guildId ?? '';

/** Adds a result to its players' records, and returns the game with what that changed. */
export async function countResult(sql: Sql, game: EndedGame): Promise<EndedGame> {
  const scope = scopeOf(game.guildId);
  // The lock on a person's row also protects their ratings and pairs. Locking in the order of ids rules out a deadlock.
  const { X, O } = game.players;
  for (const mark of (X ?? '') < (O ?? '') ? MARKS : MARKS.toReversed()) {
    const userId = game.players[mark];
    if (userId === null) continue;
    const record = await lockJson(sql, 'player_records', { user_id: userId, scope }, NO_RECORD);
    const json = JSON.stringify(recordAfter(record, game, mark));
    await sql.run('UPDATE player_records SET json = $3 WHERE user_id = $1 AND scope = $2', [userId, scope, json]);
  }
  return X !== null && O !== null ? countDuel(sql, game, { X, O }) : game;
}

async function countDuel(sql: Sql, ended: EndedGame, players: { X: string; O: string }): Promise<EndedGame> {
  const scope = scopeOf(ended.guildId);
  const ratingOf = async (userId: string): Promise<Rating> => {
    const query = 'SELECT json FROM ratings WHERE user_id = $1 AND scope = $2 AND variant = $3';
    return parseJson(await sql.one(query, [userId, scope, ended.variant]), UNRATED);
  };
  const before = ended.rated ? { X: await ratingOf(players.X), O: await ratingOf(players.O) } : undefined;
  const { game, pair, ratings } = settle(ended, await readPair(sql, scope, players.X, players.O), before);

  await sql.run(
    `INSERT INTO pair_records (low_id, high_id, scope, json) VALUES ($1, $2, $3, $4)
     ON CONFLICT (low_id, high_id, scope) DO UPDATE SET json = $4`,
    [...[players.X, players.O].sort(), scope, JSON.stringify(inOrder(pair, players.X, players.O))],
  );
  if (!before || !ratings) return game;
  const { variant } = game;
  const changes: BucketChange[] = [];
  for (const mark of MARKS) {
    await sql.run(
      `INSERT INTO ratings (user_id, scope, variant, rating, json) VALUES ($1, $2, $3, $4, $5)
       ON CONFLICT (user_id, scope, variant) DO UPDATE SET rating = $4, json = $5`,
      [players[mark], scope, variant, ratings[mark].rating, JSON.stringify(ratings[mark])],
    );
    if (before[mark].games > 0) changes.push({ scope, variant, rating: before[mark].rating, by: -1 });
    changes.push({ scope, variant, rating: ratings[mark].rating, by: 1 });
  }
  await resizeBuckets(sql, changes);
  return game;
}

export async function readPair(sql: Sql, scope: string, xId: string, oId: string): Promise<PairRecord> {
  const query = 'SELECT json FROM pair_records WHERE low_id = $1 AND high_id = $2 AND scope = $3';
  return inOrder(parseJson(await sql.one(query, [...[xId, oId].sort(), scope]), NO_PAIR_RECORD), xId, oId);
}

/** A pair's record is stored with the lower id as X. This converts it to or from the given order of the two. */
const inOrder = (pair: PairRecord, xId: string, oId: string): PairRecord =>
  xId < oId ? pair : { ...pair, score: swapSides(pair.score) };
