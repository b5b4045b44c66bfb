import type { ChannelType } from 'discord-api-types/v10';
import { parseJson, type Sql } from '../../store/database.js';

/** Why Discord refused a post. After `other` the bot tries again the next day, and after the rest it stops. */
export type PostProblem = 'cannotView' | 'cannotSend' | 'deleted' | 'locked' | 'other';

/** Where a server's daily puzzle is posted. */
export interface PuzzleChannel {
  readonly id: string;
  readonly type: ChannelType | undefined;
  /** The server's language in Discord when the channel was set, since no interaction tells it at midnight. */
  readonly locale: string;
  /** What went wrong with the last post, if anything did. */
  readonly problem?: PostProblem;
}

export const readChannel = async (sql: Sql, guildId: string): Promise<PuzzleChannel | undefined> =>
  parseJson(await sql.one('SELECT json FROM puzzle_channels WHERE guild_id = $1', [guildId]), undefined);

/** Without a channel, the server's row is deleted. */
export async function writeChannel(sql: Sql, guildId: string, channel: PuzzleChannel | undefined): Promise<void> {
  if (!channel) await sql.run('DELETE FROM puzzle_channels WHERE guild_id = $1', [guildId]);
  else {
    await sql.run(
      'INSERT INTO puzzle_channels (guild_id, json) VALUES ($1, $2) ON CONFLICT (guild_id) DO UPDATE SET json = $2',
      [guildId, JSON.stringify(channel)],
    );
  }
}

/** Does nothing if a manager has changed the setting since `channel` was read. */
export async function noteProblem(
  sql: Sql,
  guildId: string,
  channel: PuzzleChannel,
  problem: PostProblem | undefined,
): Promise<void> {
  await sql.run('UPDATE puzzle_channels SET json = $3 WHERE guild_id = $1 AND json = $2', [
    guildId,
    JSON.stringify(channel),
    JSON.stringify({ ...channel, problem }),
  ]);
}
