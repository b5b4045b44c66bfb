import { EventEmitter, once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { isClosed, textOf } from '../fake-discord/view.js';
import { hasPostgres, startPostgres } from '../support/postgres.js';
import { DRAW, playOut, seat, startHost, X_WINS } from './host.js';

const NONE = { wins: 0, draws: 0, losses: 0 };

test('stats and leaderboards give the figures of the commands as plain data', async () => {
  const { guild, ann, bob, eve, mia, ticTacToe } = await startHost();
  await playOut(await seat(ann, bob), [ann, bob], X_WINS);
  await playOut(await seat(eve, bob), [eve, bob], DRAW);
  const solo = await ann.press(await ann.type('tictactoe start', { variant: '4x4' }), 0);
  await ann.press(solo, 'Resign');
  await ann.type('tictactoe resign');

  const rating = { rating: 1662, isProvisional: true, games: 1, rank: null };
  const [won, lost] = [
    { ...NONE, wins: 1 },
    { ...NONE, losses: 1 },
  ];
  const stats = await ticTacToe.stats(guild.id, ann.id);
  expect(stats).toMatchObject({ userId: ann.id, name: 'ann', people: won, bot: lost, streak: 1, bestStreak: 1 });
  expect(stats.variants).toEqual({
    classic: { people: won, bot: NONE, highestBeaten: null, rating },
    '4x4': { people: NONE, bot: lost, highestBeaten: null, rating: null },
  });
  expect(JSON.parse(JSON.stringify(stats))).toStrictEqual(stats);
  expect(await ticTacToe.stats(null, ann.id)).toMatchObject({ name: null, people: NONE, bot: NONE });

  const ranking = await ticTacToe.leaderboard(guild.id);
  expect(ranking.map(({ name }) => name)).toEqual(['ann', 'eve', 'bob']);
  expect(ranking[0]).toEqual({ userId: ann.id, name: 'ann', ...rating });
  expect(await ticTacToe.leaderboard(guild.id, { limit: 1, offset: 1 })).toEqual([ranking[1]]);
  expect(await ticTacToe.leaderboard(guild.id, { variant: '4x4' })).toEqual([]);
  const month = await ticTacToe.leaderboard(guild.id, { kind: 'month' });
  expect(month.map(({ rank, points }) => `${rank}: ${points}`)).toEqual(['1: 2', '2: 1', '2: 1']);

  await mia.type('tictactoe-admin settings', { ratings: false });
  expect(await ticTacToe.leaderboard(guild.id)).toEqual([]);
  expect((await ticTacToe.stats(guild.id, ann.id)).variants.classic.rating).toBeNull();
});

test('history and exportUser give a person’s games as plain data', async () => {
  const { guild, ann, bob, eve, duel, ticTacToe } = await startHost();
  const { info, board } = await duel(ann, { opponent: bob.user, first: 'me', data: { bet: 5 } });
  await playOut(await bob.press(board, 'Accept'), [ann, bob], X_WINS);
  await playOut(await seat(eve, bob), [eve, bob], DRAW);

  const [drawn, lost] = await ticTacToe.history(guild.id, bob.id);
  expect(drawn).toMatchObject({ opponentId: eve.id, result: 'draw', reason: 'draw' });
  expect(lost).toStrictEqual({
    ...info,
    moves: X_WINS,
    reason: 'line',
    winner: 'X',
    hinted: false,
    endedAt: expect.any(Number),
    isPrivate: false,
    opponentId: ann.id,
    result: 'loss',
    rating: { before: 1500, after: 1338, isProvisional: true },
  });
  expect(await ticTacToe.history(guild.id, bob.id, { limit: 1, offset: null })).toEqual([drawn]);
  expect(await ticTacToe.history(guild.id, bob.id, { offset: 1 })).toEqual([lost]);
  expect(await ticTacToe.history(guild.id, bob.id, { before: drawn })).toEqual([lost]);
  expect(await ticTacToe.history(null, bob.id)).toEqual([]);

  const exported = await ticTacToe.exportUser(ann.id);
  expect(exported.tables.finished_games).toMatchObject([{ id: info.id, result: 'win' }]);
  expect(JSON.parse(JSON.stringify(exported))).toStrictEqual(exported);
  expect(JSON.stringify(exported)).not.toContain('"bet"');
});

async function expectFilters(options) {
  const { discord, guild, channel, ann, bob, duel, ticTacToe } = await startHost(options);
  const start = async (...details) => (await duel(...details)).info.id;
  const here = await start(ann, { opponent: bob.user });
  const nextDoor = await start(bob.in(discord.channel(guild)));
  const inDm = await start(ann.in(discord.channel(null)));
  const idsOf = async (filter) => (await ticTacToe.games(filter)).map(({ id }) => id);
  expect(await idsOf()).toEqual([here, nextDoor, inDm]);
  expect(await idsOf({ guildId: guild.id })).toEqual([here, nextDoor]);
  expect(await idsOf({ guildId: null })).toEqual([inDm]);
  expect(await idsOf({ channelId: channel.id })).toEqual([here]);
  expect(await idsOf({ userId: bob.id })).toEqual([here, nextDoor]);
  expect(await idsOf({ guildId: guild.id, userId: ann.id })).toEqual([here]);
}

test('games lists what fits every part of its filter', () => expectFilters());

test.runIf(hasPostgres)('and so it does on PostgreSQL', async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.remove);
  await expectFilters({ database: await postgres.createDatabase() });
});

test('game follows a game through its life, and end stops it', async () => {
  const { discord, ann, bob, duel, listen, ticTacToe } = await startHost();
  const ends = listen('end');
  const { info, board } = await duel(ann, { opponent: bob.user, first: 'me', data: { bet: 5 } });
  expect(await ticTacToe.game(info.id)).toMatchObject({ ...info, state: 'invited' });
  await ann.press(await bob.press(board, 'Accept'), 4);
  expect(await ticTacToe.game(info.id)).toMatchObject({ state: 'playing', moves: [4], messageId: board.id });

  expect([await ticTacToe.end(info.id), await ticTacToe.end(info.id)]).toEqual([true, false]);
  expect(await ticTacToe.game(info.id)).toEqual({ ...(await ends.until()), state: 'ended', messageId: board.id });
  expect(ends.all).toMatchObject([{ reason: 'stopped', winner: null, data: { bet: 5 } }]);
  await discord.messages.until(board, isClosed);

  const invitation = await duel(ann, { opponent: bob.user });
  await ticTacToe.end(invitation.info.id);
  expect(await ticTacToe.game(invitation.info.id)).toMatchObject({ state: 'closed', reason: 'cancelled' });
  expect([await ticTacToe.game('1'), await ticTacToe.end('1')]).toEqual([null, false]);
});

test('forget erases a person, but not while they play', async () => {
  const { guild, ann, bob, duel, ticTacToe } = await startHost();
  await playOut(await seat(ann, bob), [ann, bob], X_WINS);
  const { info } = await duel(ann);
  expect(await ticTacToe.forget(ann.id)).toBe(false);
  expect(textOf(await bob.type('tictactoe leaderboard'))).toContain('ann');
  await ticTacToe.end(info.id);
  expect(await ticTacToe.forget(ann.id)).toBe(true);
  expect((await ticTacToe.stats(guild.id, ann.id)).people).toEqual(NONE);
  expect(await ticTacToe.leaderboard(guild.id)).toMatchObject([{ userId: bob.id }]);
});

test('a listener can still ask while close waits for it, and nobody can afterwards', async () => {
  const { guild, ann, ticTacToe } = await startHost();
  const answers = [];
  const gate = new EventEmitter();
  const opened = once(gate, 'open');
  ticTacToe.on('start', ({ id }) => opened.then(async () => answers.push((await ticTacToe.game(id)).state)));
  await ann.type('tictactoe start');
  const closing = ticTacToe.close();
  gate.emit('open');
  await closing;
  expect(answers).toEqual(['playing']);
  await expect(ticTacToe.stats(guild.id, ann.id)).rejects.toThrow(/closed/);
});

test('a wrong argument is named', async () => {
  const { guild, ann, ticTacToe } = await startHost();
  const wrong = [
    [ticTacToe.stats(guild.id, ann.user), /id of a user/],
    [ticTacToe.stats(Number(guild.id), ann.id), /id of a server/],
    [ticTacToe.history(undefined, ann.id), /id of a server/],
    [ticTacToe.history(guild.id, ann.id, { offset: -1 }), /offset/],
    [ticTacToe.exportUser(ann.user), /id of a user/],
    [ticTacToe.forget('*'), /id of a user/],
    [ticTacToe.game(undefined), /id of a game/],
    [ticTacToe.games({ user: ann.id }), /"user"/],
    [ticTacToe.leaderboard(null), /id of a server/],
    [ticTacToe.leaderboard(guild.id, { kind: 'wins' }), /"rating"\|"month"/],
    [ticTacToe.leaderboard(guild.id, { limit: 101 }), /limit/],
  ];
  await Promise.all(wrong.map(([call, message]) => expect(call).rejects.toThrow(message)));
});
