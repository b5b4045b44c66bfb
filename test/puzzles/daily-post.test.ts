import { expect, test, vi } from 'vitest';
import { isChannelRoute } from '../fake-discord/api.js';
import { ApiError, BAD_GATEWAY } from '../fake-discord/errors.js';
import { cellsOf, isPrivate, pictureOf, textOf } from '../fake-discord/view.js';
import { newFile } from '../store/support.js';
import { configure } from '../support/gestures.js';
import { open, solve, startPuzzleWorld } from './gestures.js';

const THREAD = 11;

async function startServer(options) {
  const started = await startPuzzleWorld(options);
  const { discord, guild, mia } = started;
  const board = discord.channel(guild);
  const postsIn = (channel = board) => discord.messages.in(channel).filter((message) => !isPrivate(message));
  const dates = (channel) => postsIn(channel).map((post) => /2030-01-(\d\d)/.exec(textOf(post))[1]);
  const choose = (channel = board, others = {}) => configure(mia, { 'puzzle-channel': channel, ...others });
  return { ...started, board, postsIn, dates, choose };
}

test("the first post comes at once, and each day's tells how many solved the one before", async () => {
  const { discord, ann, bob, eve, dan, board, postsIn, dates, choose, passDays } = await startServer();
  expect(await choose()).toContain(`\`puzzle-channel\` <#${board.id}>`);
  expect(textOf(postsIn()[0])).toContain('Can you win in 2 moves');
  expect(textOf(postsIn()[0])).not.toContain('solved');

  const puzzle = await ann.in(board).press(postsIn()[0], 'Solve');
  expect([isPrivate(puzzle), cellsOf(puzzle)]).toEqual([true, cellsOf(await open(eve))]);
  await solve(ann.in(board), puzzle);
  await solve(bob);
  await solve(dan.in(discord.channel(discord.guild())));
  await passDays(0.99);
  expect(dates()).toEqual(['01']);
  await passDays(0.01);
  expect(dates()).toEqual(['01', '02']);
  expect(textOf(postsIn()[1])).toContain("2 people here solved yesterday's");
});

test("the post shows the puzzle if the server's style is a picture, in text where files may not be attached", async () => {
  const { discord, ann, board, postsIn, choose, passDays } = await startServer();
  await choose(board, { style: 'picture' });
  expect(pictureOf(postsIn()[0]).data).toEqual(pictureOf(await open(ann)).data);
  board.denied = ['attach'];
  await passDays(1);
  expect(cellsOf(postsIn()[1])).toBe(cellsOf(await open(ann.in(board))));
  expect(discord.api.invalidRequests).toEqual([403]);
});

test('neither a restart nor the same setting repeats a post, and missed days are not made up', async () => {
  const { world, dates, choose } = await startServer({ database: newFile() });
  await choose();
  await world.restart({ downSeconds: 3600 });
  await choose();
  await world.tick();
  expect(dates()).toEqual(['01']);
  await world.restart({ downSeconds: 3 * 86_400 });
  await world.tick();
  await world.pass(600);
  expect(dates()).toEqual(['01', '04']);
});

test('the posts follow the setting to another channel and language, and stop when it is reset', async () => {
  const { discord, guild, mia, dates, postsIn, choose, passDays } = await startServer();
  const thread = discord.channel(guild, { type: THREAD });
  await choose();
  await choose(thread, { language: 'de' });
  expect(textOf(postsIn(thread)[0])).toContain('Tagesrätsel');
  thread.isArchived = true;
  await passDays(1);
  expect(await configure(mia, { reset: 'puzzle-channel' })).toContain('`puzzle-channel` **off**');
  await passDays(1);
  expect([dates(), dates(thread)]).toEqual([['01'], ['01', '02']]);
});

test.each([
  ['**Send Messages** there', { denied: ['send'] }],
  ['**View Channel**', { isHidden: true }],
  ['**Send Messages in Threads** there', { type: THREAD, denied: ['sendInThreads'] }],
])('a channel is refused with "%s", whether or not Discord tells the permissions', async (reason, traits) => {
  const { discord, guild, mia, choose, dates } = await startServer();
  const [told, untold] = [false, true].map((hasUntoldPermissions) =>
    discord.channel(guild, { ...traits, hasUntoldPermissions }),
  );
  expect(await choose(told, { ratings: false })).toContain(
    `Nothing was changed. To post in <#${told.id}>, the bot needs ${reason}`,
  );
  expect(discord.api.invalidRequests).toEqual([]);
  expect(await choose(untold, { ratings: false })).toContain(reason);
  expect(await configure(mia)).toMatch(/`ratings` \*\*on.*`puzzle-channel` \*\*off/s);

  Object.assign(untold, { denied: [], isHidden: false });
  await choose(untold);
  expect(dates(untold)).toEqual(['01']);
});

test.each([
  ['needs **Send Messages**', { denied: ['send'] }],
  ['needs **View Channel**', { isHidden: true }],
  ['has been deleted', { isDeleted: true }],
  ['is locked', { isLocked: true }],
])('when the settings come to say "%s", the bot has stopped trying until it is set again', async (reason, traits) => {
  const { discord, mia, board, dates, choose, passDays } = await startServer();
  await choose();
  Object.assign(board, traits);
  await passDays(1);
  const { requests } = discord.api;
  await passDays(1);
  expect(discord.api.requests).toBe(requests);
  expect((await configure(mia)).split('The daily posts have stopped.')[1]).toContain(reason);

  for (const trait of Object.keys(traits)) delete board[trait];
  expect(await choose()).not.toContain('stopped');
  await passDays(1);
  expect(dates()).toEqual(['01', '03', '04']);
});

test('any other refusal skips one day', async () => {
  const { discord, mia, dates, choose, passDays } = await startServer();
  await choose();
  discord.api.fail(isChannelRoute, new ApiError(400, 200_000, 'Message was blocked by automatic moderation'));
  await passDays(1);
  expect(await configure(mia)).toContain('will try again with the next puzzle');
  await passDays(1);
  expect(await configure(mia)).not.toContain('⚠️');
  expect(dates()).toEqual(['01', '03']);
});

test.each([false, true])('a post that met a fault comes once (it had been carried out: %s)', async (isApplied) => {
  const { world, discord, dates, choose } = await startServer();
  discord.api.fail(isChannelRoute, BAD_GATEWAY, { times: 4, isApplied });
  await choose();
  await world.pass(5);
  await world.pass(5);
  expect(dates()).toEqual(['01']);
});

test('a day of faults does not end the posts', async () => {
  const { world, discord, dates, choose, passDays } = await startServer();
  const mend = discord.api.fail(isChannelRoute, BAD_GATEWAY, { times: Infinity });
  await choose();
  for (let hour = 0; hour < 23; hour++) await passDays(1 / 24);
  mend();
  await passDays(1 / 12);
  expect([dates(), world.warnings]).toEqual([['02'], []]);
});

test('"nothing was changed" covers the channel too', async () => {
  const { discord, mia, board, dates, choose, passDays } = await startServer();
  expect(await choose(board, { reset: 'puzzle-channel' })).toContain('cannot be set and reset at once');
  expect(await choose(board, { color: 'mauve' })).toContain('Nothing was changed');
  expect(dates()).toEqual([]);

  await choose();
  discord.messages.vanishedEmoji.add('12345678901234567890');
  const withBadEmoji = { reset: 'puzzle-channel', 'x-emoji': '<:gone:12345678901234567890>' };
  expect(await configure(mia, withBadEmoji)).toContain('Nothing was changed');
  await passDays(1);
  expect(dates()).toEqual(['01', '02']);
});

test('at midnight the servers get their posts 40 ms apart', async () => {
  const { world, discord, dates, passDays } = await startServer();
  const tables = Array.from({ length: 14 }, () => discord.table({ guild: discord.guild() }));
  for (const { mia, channel } of tables) await configure(mia, { 'puzzle-channel': channel });
  const sleep = vi.spyOn(world.app.clock, 'sleep');
  await passDays(1);
  await world.tick();
  expect(sleep.mock.calls.flat().sort((a, b) => a - b)).toEqual(tables.map((_, index) => index * 40));
  for (const { channel } of tables) expect(dates(channel)).toEqual(['01', '02']);
});
