import { NO_SCORE } from '../../src/games/game.js';
import { ended } from '../../src/games/lifecycle.js';

export const GUILD = '900000000000000001';
export const OTHER_GUILD = '900000000000000002';
export const [ANN, BOB, CAT] = ['101', '102', '103'];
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

/** Puts something into every table. */
export async function furnish(store) {
  await put(store, liveGame('live', { data: { note: `'\0🙂` } }), { interactionId: '77' });
  await put(store, won('rated', ANN, BOB, { data: 'wager' }), { announce: true });
  await put(store, won('rematch', CAT, ANN, { rematchOf: 'rated' }));
  await put(store, won('dm', ANN, null, { ...againstBot, guildId: null }));
  await store.settings.update(GUILD, () => ({ xEmoji: '🔥', ratings: true }));
  await store.quotas.claim({ userId: ANN, topic: 'ping', thing: BOB, most: 1, now: NOON, until: NOON + 9 });
}

/** All that a furnished store has to tell. */
export const contentsOf = async ({ games, records, settings, quotas }) => ({
  channel: await games.channel('channel live'),
  counts: [await games.countLive(), await games.countFinished(), await records.countRated(GUILD, 'classic')],
  due: await games.dueChannels(NOON, { shardCount: 1, shardIds: [0], upMs: 60_000 }, 9),
  finished: [await games.finished('rated'), await games.finishedRematchOf('rated'), await games.finished('dm')],
  unannounced: await games.unannounced(NOON + 1, 9),
  players: [await records.player(GUILD, ANN), await records.player(null, ANN)],
  pairing: await records.pairing(GUILD, CAT, ANN),
  leaders: await records.leaders(GUILD, 'classic', 0, 9),
  standing: await records.standing(GUILD, 'classic', BOB),
  settings: await settings.read(GUILD),
  quota: await quotas.claim({ userId: ANN, topic: 'ping', thing: CAT, most: 1, now: NOON, until: NOON + 9 }),
  forgetting: await records.forget(BOB),
});
