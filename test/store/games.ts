import { NO_SCORE } from '../../src/games/game.js';
import { ended } from '../../src/games/transitions.js';

export const GUILD = '900000000000000001';
export const OTHER_GUILD = '900000000000000002';
export const [ANN, BOB, CAT, DAN] = ['101', '102', '103', '104'];
export const NOON = Date.UTC(2026, 0, 1, 12);

/** Ann against Bob, in a channel that is named after the game. */
export const liveGame = (id, changes = {}) => ({
  id,
  state: 'playing',
  channelId: `channel ${id}`,
  guildId: GUILD,
  locale: 'en-US',
  variant: 'classic',
  players: { X: ANN, O: BOB },
  challenger: 'X',
  level: null,
  rated: true,
  hinted: false,
  moves: [4, 0],
  rematchOf: null,
  series: NO_SCORE,
  data: null,
  watched: false,
  turnMs: 60_000,
  deadline: NOON,
  address: { messageId: '555', tokens: [{ value: 'board-token', issuedAt: NOON }] },
  posting: null,
  unshown: false,
  ...changes,
});

export const won = (id, winner, loser, changes = {}, at = NOON) =>
  ended(liveGame(id, { players: { X: winner, O: loser }, ...changes }), 'resignation', 'X', at);

export const againstBot = { level: 'easy', rated: false };

/** Saves a game over whatever its channel holds now. */
export const put = async ({ games }, game, options = {}) =>
  games.save(await games.channel(game.channelId), game, options);

export async function putAll(store, games) {
  for (const game of games) await put(store, game);
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const idsOf = (games) => games.map(({ id }) => id);
