import { NO_SCORE } from '../../src/games/game.js';
import { ended } from '../../src/games/lifecycle.js';

export const GUILD = '900000000000000001';
export const OTHER_GUILD = '900000000000000002';
export const [ANN, BOB, CAT] = ['101', '102', '103'];
export const ONE_SHARD = { count: 1, ids: [0] };
export const NOON = Date.UTC(2026, 0, 1, 12);

/** Ann against Bob, in a channel that is named after the game. */
export const liveGame = (id, changes = {}) => ({
  id,
  version: 1,
  lastInteractionId: null,
  state: 'playing',
  channelId: `channel ${id}`,
  guildId: GUILD,
  locale: 'en-US',
  variant: 'classic',
  pace: 'normal',
  // With its reminder behind it, the game falls due at its deadline.
  remindersDue: 1,
  players: { X: ANN, O: BOB },
  challenger: 'X',
  level: null,
  rated: true,
  hinted: false,
  moves: [4, 0],
  rematchOf: null,
  series: NO_SCORE,
  data: null,
  hasEndListener: false,
  turnMs: 60_000,
  deadline: NOON,
  message: {
    id: '555',
    access: {
      tokens: [{ value: 'board-token', expiresAt: NOON + 890_000 }],
      canRead: true,
      canEdit: true,
      canPost: false,
    },
  },
  isUnshown: false,
  ...changes,
});

export const won = (id, winner, loser, changes = {}, at = NOON) =>
  ended(liveGame(id, { players: { X: winner, O: loser }, ...changes }), 'resignation', 'X', at);

export const againstBot = { level: 'easy', rated: false };

/** Saves a game over whatever version is stored now. A game that has ended is first stored as a live one. */
export async function put({ games }, game, extras = {}) {
  const { ending, ...live } = game;
  const stored =
    (await games.inChannel(game.channelId)).find(({ id }) => id === game.id) ??
    (ending && (await games.save({ game: { ...live, state: 'playing', version: 1 } })));
  return games.save({ game: { ...game, version: (stored?.version ?? 0) + 1 }, ...extras });
}

export const endedJob = (game) => ({
  kind: 'event:end',
  id: game.id,
  guildId: game.guildId,
  dueAt: game.ending.at,
  payload: { ...game, message: { id: game.message.id } },
});

export async function putAll(store, games) {
  for (const game of games) await put(store, game);
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const idsOf = (games) => games.map(({ id }) => id);

const PING = { userId: ANN, topic: 'ping', gameId: 'live', limit: 1, now: NOON, until: NOON + 9 };

/** Puts something into every table. */
export async function furnish(store) {
  await put(store, liveGame('live', { data: { note: `'\0🙂` } }), { commandId: '77' });
  await store.schedule.add(endedJob(await put(store, won('rated', ANN, BOB, { data: 'wager' }))));
  await put(store, won('rematch', CAT, ANN, { rematchOf: 'rated' }));
  await put(store, won('dm', ANN, null, { ...againstBot, guildId: null }));
  await store.settings.update(GUILD, () => ({ xEmoji: '🔥', ratings: true }));
  await store.quotas.claim({ ...PING, item: BOB });
}

/** All that a furnished store has to tell. */
export const contentsOf = async ({ games, records, settings, quotas, schedule, database }) => ({
  live: [await games.inChannel('channel live'), await games.ofPlayer(BOB)],
  counts: [
    await games.countLive(),
    await games.countFinished(),
    await records.ratingLeaderboard(GUILD, 'classic').count(),
  ],
  due: await schedule.upcoming(['clock', 'event:end'], ONE_SHARD, NOON, 9),
  finished: [await games.get('rated'), await games.finishedRematchOf('rated'), await games.get('dm')],
  endTimes: await database.all("SELECT ended_at FROM finished_games WHERE id = 'dm'"),
  jobs: (await database.all('SELECT json FROM jobs')).map(({ json }) => JSON.parse(json)),
  players: [await records.player(GUILD, ANN), await records.player(null, ANN)],
  pair: await records.pair(GUILD, CAT, ANN),
  leaders: await records.ratingLeaderboard(GUILD, 'classic').page(0, 9),
  standing: await records.ratingLeaderboard(GUILD, 'classic').standingOf(BOB),
  settings: await settings.read(GUILD),
  quota: await quotas.claim({ ...PING, item: CAT }),
  seats: await games.ofPlayer(BOB),
});
