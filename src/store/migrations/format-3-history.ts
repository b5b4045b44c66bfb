// The part of format 3 that a person's history needs: each finished game says who may see it, and the two indexes by
// player list their games in order. A `visibility` of 2 means everyone, 1 only the player, and 0 nobody.
import type { Sql } from '../database.js';

// The two databases share no function that reads JSON. Most games are public, and so need no write.
const STATEMENTS = [
  'ALTER TABLE finished_games ADD COLUMN visibility INTEGER NOT NULL DEFAULT 2',
  `UPDATE finished_games SET visibility = 1 WHERE json LIKE '%"isPrivate":true%'`,
  // These have no result, and fewer than two moves. A cell has one or two digits.
  `UPDATE finished_games SET visibility = 0 WHERE json LIKE '%"winner":null%' AND json NOT LIKE '%"reason":"draw"%'
   AND (json LIKE '%"moves":[]%' OR json LIKE '%"moves":[_]%' OR json LIKE '%"moves":[__]%')`,
  'CREATE INDEX games_as_x ON finished_games (x_id, guild_id, ended_at, id, visibility) WHERE x_id IS NOT NULL',
  'CREATE INDEX games_as_o ON finished_games (o_id, guild_id, ended_at, id, visibility) WHERE o_id IS NOT NULL',
];

export async function addHistory(sql: Sql): Promise<void> {
  for (const statement of STATEMENTS) await sql.run(statement);
}
