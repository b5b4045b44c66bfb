import { type EndedGame, hasBegun, type LiveGame, seatedIn } from '../games/game.js';
import { graceOf, shardKeyOf } from '../scheduler/uptime.js';
import type { SqlValue } from './database.js';

/** The columns by which live games are found without reading them: live, due_at, grace_ms, shard_key, seated. */
export function summaryOf(games: readonly LiveGame[]): SqlValue[] {
  const [first] = games.map(alarmOf).sort((a, b) => a.at - b.at);
  const shardKey = shardKeyOf(games[0]?.guildId ?? null);
  return [
    games.length,
    first?.at ?? null,
    first?.graceMs ?? 0,
    shardKey,
    ` ${games.map((game) => seatedIn(game).join(' ')).join(' ')} `,
  ];
}

/** Looking for a board costs nobody a game, so it waits out no grace. */
const alarmOf = (game: LiveGame): { at: number; graceMs: number } =>
  game.posting ? { at: game.posting.checkAt, graceMs: 0 } : { at: game.deadline, graceMs: graceOf(game) };

export interface FinishedRow {
  readonly x_id: string | null;
  readonly o_id: string | null;
  readonly data: string | null;
  readonly message_id: string | null;
  readonly json: string;
}

/** A closed board is never edited again, so its tokens are not kept. */
export const withoutTokens = (game: EndedGame): EndedGame => ({
  ...game,
  address: { messageId: game.address.messageId, tokens: [] },
  posting: null,
});

/** id, x_id, o_id, data, message_id, rematch_of, json */
export function finishedColumns(game: EndedGame): SqlValue[] {
  const { players, data, address, posting, ...rest } = game;
  // An offer that came to nothing, or a game that never reached the channel, does not use up the rematch.
  const wasPlayed = hasBegun(game) && (address.messageId !== null || posting !== null);
  return [
    game.id,
    players.X,
    players.O,
    data === null ? null : JSON.stringify(data),
    address.messageId,
    wasPlayed ? game.rematchOf : null,
    JSON.stringify(rest),
  ];
}

export const finishedGameOf = (row: FinishedRow): EndedGame => ({
  ...JSON.parse(row.json),
  players: { X: row.x_id, O: row.o_id },
  data: row.data === null ? null : JSON.parse(row.data),
  address: { messageId: row.message_id, tokens: [] },
  posting: null,
});
