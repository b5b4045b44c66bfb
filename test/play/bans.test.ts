import { describe, expect, test, vi } from 'vitest';
import { ban } from '../../src/bans/feature.js';
import { NO_HOOKS } from '../../src/games/service.js';
import { controlsOf, textOf } from '../fake-discord/view.js';
import { solve, startPuzzleWorld } from '../puzzles/gestures.js';
import { onPostgres } from '../store/support.js';
import { configure, duel, playOut, privately, start, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const BANNED = 'banned you from the game';
const banOf = (mia, user) => privately(mia.type('tictactoe-admin ban', { user }));

test('every way in refuses a banned person privately, in that server alone', async () => {
  const { discord, guild, ann, bob, eve, dan, mia } = await startPuzzleWorld();
  const finished = await duel(ann, bob, X_WINS);
  const moreGames = await ann.press(await playOut(ann, await start(ann)), 'More games');
  const solved = await solve(ann);
  const invitation = await start(eve, { open: true });
  const busy = await ann.type('tictactoe start');
  await banOf(mia, ann);

  const ways = [
    () => ann.type('tictactoe start'),
    () => ann.type('tictactoe start', { opponent: dan, pace: 'slow' }),
    () => ann.pick('Challenge to tic-tac-toe', dan),
    () => ann.press(invitation, 'Accept'),
    () => ann.press(finished, 'Rematch'),
    () => ann.press(moreGames, '4x4'),
    () => ann.press(busy, 'Play privately'),
    () => ann.press(busy, 'Play in a thread'),
    () => ann.press(solved, 'Share'),
  ];
  for (const way of ways) expect(await privately(way()), String(way)).toContain(BANNED);
  expect(guild.channels.filter(({ parent_id }) => parent_id)).toEqual([]);
  expect(await privately(dan.type('tictactoe start', { opponent: ann }))).toContain('cannot play in this server');
  expect(await privately(bob.press(finished, 'Rematch'))).toContain('cannot play in this server');
  for (const elsewhere of [discord.guild(), null]) await start(ann.in(discord.channel(elsewhere)));
});

test('a ban ends games without a result, hides the records, outlasts forget, and is lifted with all kept', async () => {
  const { world, guild, latest, ann, bob, eve, mia, passDays } = await startPuzzleWorld();
  const leaderboards = () =>
    Promise.all(
      ['rating', 'month', 'puzzle'].map(async (kind) => textOf(await eve.type('tictactoe leaderboard', { kind }))),
    );
  await duel(ann, bob, X_WINS);
  await solve(ann);
  const [board, challenge] = [await duel(ann, bob, [0, 4]), await start(eve, { opponent: ann, pace: 'slow' })];
  const before = await leaderboards();
  expect(before.filter((screen) => screen.includes('ann'))).toHaveLength(3);

  await banOf(mia, ann);
  expect([textOf(latest(board)), controlsOf(latest(challenge))]).toEqual([
    expect.stringContaining('does not count'),
    [],
  ]);
  expect(await configure(mia, {})).toContain(`Banned (1): ${ann.mention}`);
  await passDays(1);
  await solve(ann);
  expect((await leaderboards()).join()).not.toContain('ann');

  expect(await privately(mia.type('tictactoe-admin unban', { user: ann }))).toContain('can play here again');
  expect(await leaderboards()).toEqual([before[0], before[1], expect.stringContaining('ann · 2 days')]);
  expect(await privately(mia.type('tictactoe-admin unban', { user: ann }))).toContain('is not banned');

  await banOf(mia, ann);
  expect(await privately(ann.press(await ann.type('tictactoe forget'), 'Yes, erase my records'))).toContain('erased');
  expect(await privately(ann.type('tictactoe start'))).toContain(BANNED);
  expect(await world.database.all('SELECT 1 FROM standings WHERE user_id = $1', [ann.id])).toEqual([]);
  expect(await world.store.records.ratingLeaderboard(guild.id, 'classic').count()).toBe(1);
});

test('only a manager bans, and a click on a cell is still one read and one write', async () => {
  const { world, ann, bob } = await startWorld();
  expect(await privately(bob.type('tictactoe-admin ban', { user: ann }))).toContain('Manage Server');
  const board = await duel(ann, bob, [0, 4]);
  const spies = ['one', 'all', 'transaction'].map((method) => vi.spyOn(world.database, method));
  await ann.press(board, 8);
  expect(spies.map(({ mock }) => mock.calls.length)).toEqual([1, 0, 1]);
});

function races(newDatabase) {
  test.each(['the taker', 'the challenger'])('a ban of %s that races an Accept wins', async (who) => {
    let admit = () => undefined;
    const hooks = { ...NO_HOOKS, admit: () => admit() };
    const { world, channel, guild, ann, bob } = await startWorld({ hooks, database: await newDatabase() });
    const invitation = await start(ann, { open: true });
    // The ban lands between the first check and the transaction.
    admit = async () => void (await ban(world.app, guild.id, (who === 'the taker' ? bob : ann).id));
    await bob.press(invitation, 'Accept');
    expect((await world.liveGames(channel)).filter(({ state }) => state === 'playing')).toEqual([]);
  });

  test('whichever comes first of a ban, a start and a move, the person is left in no game', async () => {
    const { world, discord, guild } = await startWorld({ database: await newDatabase() });
    for (let round = 0; round < 8; round++) {
      const { ann, bob } = discord.table();
      const board = await duel(ann, bob, [0, 4]);
      const clicks = Promise.all([ann.press(board, 8), ann.in(discord.channel(guild)).type('tictactoe start')]);
      for (let turn = 0; turn < round; turn++) await new Promise(setImmediate);
      await Promise.all([ban(world.app, guild.id, ann.id), clicks]);
      expect(await world.store.games.ofPlayer(ann.id)).toEqual([]);
    }
  });
}

describe('on SQLite', () => races(() => ':memory:'));
onPostgres('on PostgreSQL', (server) => races(() => server().createDatabase()));
