import { type EndedGame, swapSides } from '../games/game.js';
import { type Rating, UNRATED } from '../records/ratings.js';
import { NO_RECORD, type Pairing, recordAfter, STRANGERS, settle } from '../records/records.js';
import { MARKS } from '../rules/board.js';
import { lockJson, parseJson, type Sql } from './database.js';
import { type Movement, resizeBands } from './rating-buckets.js';

export const scopeOf = (guildId: string | null): string => guildId ?? '';

/** Adds a result to its players' records, and returns the game with what that changed. */
export async function countResult(sql: Sql, game: EndedGame): Promise<EndedGame> {
  const scope = scopeOf(game.guildId);
  // A person's row also guards their ratings and pairs. Locking in the order of ids rules out a deadlock.
  const { X, O } = game.players;
  for (const mark of (X ?? '') < (O ?? '') ? MARKS : MARKS.toReversed()) {
    const userId = game.players[mark];
    if (userId === null) continue;
    const record = await lockJson(sql, 'players', { user_id: userId, scope }, NO_RECORD);
    const json = JSON.stringify(recordAfter(record, game, mark));
    await sql.run('UPDATE players SET json = $3 WHERE user_id = $1 AND scope = $2', [userId, scope, json]);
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
  const { game, pairing, ratings } = settle(ended, await readPairing(sql, scope, players.X, players.O), before);

  await sql.run(
    `INSERT INTO pairs (low_id, high_id, scope, json) VALUES ($1, $2, $3, $4)
     ON CONFLICT (low_id, high_id, scope) DO UPDATE SET json = $4`,
    [...[players.X, players.O].sort(), scope, JSON.stringify(turned(pairing, players.X, players.O))],
  );
  if (!before || !ratings) return game;
  const { variant } = game;
  const movements: Movement[] = [];
  for (const mark of MARKS) {
    await sql.run(
      `INSERT INTO ratings (user_id, scope, variant, rating, json) VALUES ($1, $2, $3, $4, $5)
       ON CONFLICT (user_id, scope, variant) DO UPDATE SET rating = $4, json = $5`,
      [players[mark], scope, variant, ratings[mark].rating, JSON.stringify(ratings[mark])],
    );
    if (before[mark].games > 0) movements.push({ scope, variant, rating: before[mark].rating, by: -1 });
    movements.push({ scope, variant, rating: ratings[mark].rating, by: 1 });
  }
  await resizeBands(sql, movements);
  return game;
}

export async function readPairing(sql: Sql, scope: string, xId: string, oId: string): Promise<Pairing> {
  const query = 'SELECT json FROM pairs WHERE low_id = $1 AND high_id = $2 AND scope = $3';
  return turned(parseJson(await sql.one(query, [...[xId, oId].sort(), scope]), STRANGERS), xId, oId);
}

/** A pair is stored with its lower id as X. This turns it to or from the given order. */
const turned = (pairing: Pairing, xId: string, oId: string): Pairing =>
  xId < oId ? pairing : { ...pairing, score: swapSides(pairing.score) };
