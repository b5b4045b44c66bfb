import { describe, expect, test } from 'vitest';
import { forgetPerson } from '../../src/discord/forget.js';
import { workHandler } from '../../src/tournaments/work.js';
import { isCallback, isChannelRoute } from '../fake-discord/api.js';
import { BAD_GATEWAY, DROPPED, UNKNOWN_INTERACTION } from '../fake-discord/errors.js';
import { controlsOf, gridOf, textOf } from '../fake-discord/view.js';
import { newFile, onPostgres } from '../store/support.js';
import { pressAll, privately, publicly } from '../support/gestures.js';
import { openTournament, rowsIn, startTournament, titlesOf } from './support.js';

const isPost = (call) => isChannelRoute(call) && call.method === 'POST' && call.path.endsWith('/messages');
const isBoardPost = (call) => isPost(call) && gridOf(call.body).length > 0;

test('nobody loses time while their board waits to be posted', async () => {
  const { discord, world, start, boards } = await openTournament(3, { pace: 'blitz' });
  const mend = discord.api.fail(isBoardPost, BAD_GATEWAY, { times: Infinity });
  await start();
  await world.pass(400);
  mend();
  await world.pass(10);
  expect(boards()).toHaveLength(1);
  expect((await world.gameOn(boards()[0])).deadline).toBe(world.time + 300_000);
});

test('a board that was posted just before a long downtime is found again, and not posted twice', async () => {
  const { discord, world, people, lobby, boards } = await openTournament(3, {}, { database: newFile() });
  const mend = discord.api.fail(isBoardPost, DROPPED, { times: Infinity, isApplied: true });
  await people[0].press(lobby, 'Start');
  mend();
  await world.restart({ downSeconds: 3600 });
  await world.tick();
  expect(boards()).toHaveLength(1);
  const { message, deadline } = await world.gameOn(boards()[0]);
  expect([message.id, deadline]).toEqual([boards()[0].id, world.time + 300_000]);
  expect(textOf(boards()[0])).toContain(`<t:${deadline / 1000}:R>`);
});

test('a game whose board was deleted is played again, and costs nobody a point or their place', async () => {
  const { discord, world, openBoards, playersOf, overview } = await startTournament(3);
  const [board] = openBoards();
  await pressAll(playersOf(board), board, [0, 1]);
  const players = playersOf(board).map(({ id }) => id);
  discord.messages.delete(board);
  await world.pass(300);
  expect(openBoards().map((again) => playersOf(again).map(({ id }) => id))).toEqual([players]);
  expect(rowsIn(await overview()).filter((row) => row.endsWith('· 0 (0) ⏳'))).toHaveLength(2);
});

test('a failed answer to `board`, typed before the board was posted, only restarts that game', async () => {
  const scene = await openTournament(4, {}, { traits: { denied: ['threads'] } });
  const { discord, world, people, openBoards } = scene;
  const mend = discord.api.fail(isBoardPost, BAD_GATEWAY, { times: Infinity });
  await scene.start();
  discord.api.fail(isCallback, UNKNOWN_INTERACTION);
  await people[0].type('tictactoe board');
  mend();
  await world.pass(10);
  expect(await scene.overview()).toContain('Round 1 of 2');
  expect(openBoards()).toHaveLength(2);
});

test('a board that the bot may not read still runs out of time', async () => {
  const { world, saying } = await startTournament(3, {}, { traits: { denied: ['history'] } });
  await world.pass(300);
  expect(saying(/without having moved/)).toHaveLength(1);
});

test('if its thread is deleted, play goes on in the channel', async () => {
  const { discord, world, channel, thread, openBoards, overview, playOut, saying } = await startTournament(4);
  thread().isDeleted = true;
  for (const message of discord.messages.in(thread())) discord.messages.delete(message);
  await world.pass(300);
  expect(openBoards().map((board) => board.channel_id)).toEqual([channel.id, channel.id]);
  expect(await overview()).toContain(`<#${channel.id}>`);
  await playOut();
  expect(saying(/wins the tournament/)).toHaveLength(1);
});

test('if Discord cannot open the thread, the channel is used', async () => {
  const { discord, world, channel, start, openBoards } = await openTournament(3);
  discord.api.fail(({ path }) => path.endsWith('/threads'), BAD_GATEWAY, { times: Infinity });
  await start();
  await world.pass(3);
  expect(openBoards().map((board) => board.channel_id)).toEqual([channel.id]);
});

test('if its message is deleted, the standings are posted again', async () => {
  const { discord, world, lobby, posts, openBoards, play } = await startTournament(4);
  discord.messages.delete(lobby);
  await play(openBoards()[0]);
  await world.pass(3);
  await play(openBoards()[0]);
  await world.pass(3);
  const standings = posts().filter((message) => controlsOf(message).includes('My status'));
  expect(standings.map((message) => textOf(message).match(/· 1 \(/g).length)).toEqual([2]);
});

test('final standings that were deleted do not come back when a player is forgotten', async () => {
  const { discord, world, people, lobby, posts, playOut } = await startTournament(3, { rounds: 1 });
  await playOut();
  await world.pass(3600);
  discord.messages.delete(lobby);
  const before = posts().length;
  const question = await people[0].type('tictactoe forget');
  await people[0].press(question, controlsOf(question)[0]);
  await world.pass(3);
  expect(posts()).toHaveLength(before);
});

test('if the bot may no longer post, it ends with the standings so far and says why', async () => {
  const { discord, world, channel, thread, boards, openBoards, play, overview, ann } = await startTournament(4);
  for (const place of [channel, thread()]) place.denied = ['send', 'sendInThreads'];
  await play(openBoards()[0]);
  expect(await overview()).toMatch(/could no longer post here.*\n\*\*#1\*\* p\d · 1 /);
  expect([boards().length, openBoards().length]).toEqual([2, 0]);
  // These were the next board, in both places, and the last message.
  await world.pass(3600);
  expect(discord.api.invalidRequests).toHaveLength(3);
  channel.denied = [];
  await publicly(ann.type('tictactoe tournament'));
});

test('if the bot cannot even edit its message, a click on it shows what has happened', async () => {
  const { world, channel, thread, people, lobby } = await startTournament(3, { pace: 'slow' });
  await world.pass(900);
  for (const place of [channel, thread()]) place.isHidden = true;
  await world.pass(86_400);
  expect(textOf(await publicly(people[0].press(lobby, 'My status')))).toContain('could no longer post here');
});

test('a day after its end nothing of it is left but the title', async () => {
  const { world, people, lobby, playOut } = await startTournament(3, { rounds: 1 });
  await playOut();
  await world.pass(86_400);
  for (const table of ['tournaments', 'tournament_people', 'jobs']) {
    expect(await world.database.all(`SELECT * FROM ${table}`)).toEqual([]);
  }
  expect(await privately(people[0].click(lobby, 'Join').reply())).toContain('is over');
});

test('someone who is forgotten in mid-game leaves no trace, and the others play on', async () => {
  const { world, people, overview, openBoards, playersOf, playOut, saying } = await startTournament(4);
  const [organiser] = people;
  const question = await organiser.type('tictactoe forget');
  expect(await privately(organiser.press(question, controlsOf(question)[0]))).toContain('have been erased');
  expect(await overview()).toContain('~~A former player~~');
  expect(
    openBoards()
      .flatMap(playersOf)
      .map(({ id }) => id),
  ).not.toContain(organiser.id);
  await playOut();
  expect(saying(/wins the tournament/)).toHaveLength(1);
  await world.pass(3);
  const tables = await world.database.all("SELECT name FROM sqlite_schema WHERE type = 'table'");
  const rows = await Promise.all(tables.map(({ name }) => world.database.all(`SELECT * FROM ${name}`)));
  expect(JSON.stringify(rows)).not.toMatch(new RegExp(`${organiser.id}|"p0"`));
});

test('someone whom the host erases before the start is off the list, and their title goes too', async () => {
  const { world, people, lobby } = await openTournament(3);
  await world.database.run('INSERT INTO tournament_titles VALUES ($1, $2, 2)', [
    people[1].id,
    people[1].channel.guild_id,
  ]);
  expect(await titlesOf(people[1])).toBe(2);
  await forgetPerson(world.app, people[1].id);
  expect(await privately(people[0].press(lobby, 'Start'))).toContain('at least 3');
  expect(await titlesOf(people[1])).toBe(0);
});

/** Makes all work on tournaments fail during `act`, and for as many retries as would use up an ordinary job. */
async function breakTournaments(world, act) {
  await world.database.run('ALTER TABLE tournaments RENAME TO unreadable');
  await act();
  await world.database.run('UPDATE jobs SET attempts = 20');
  await world.pass(1);
  await world.database.run('ALTER TABLE unreadable RENAME TO tournaments');
  expect(world.errors.splice(0)).toHaveLength(2);
  await world.pass(3600);
}

test('a start that has long been failing is not given up', async () => {
  const { world, openBoards } = await openTournament(3, { 'starts-in': 1 });
  await world.pass(4);
  await breakTournaments(world, () => world.pass(56));
  expect(openBoards()).toHaveLength(1);
});

test('a result that has long been failing is not given up', async () => {
  const { world, openBoards, play } = await startTournament(3);
  await breakTournaments(world, () => play(openBoards()[0]));
  expect(openBoards().map(textOf)).toEqual([expect.stringContaining('Game 2 of 2')]);
});

/** Makes every job that succeeds run once more, as after a crash between its work and its removal. */
function repeatEveryJob(world) {
  const { schedule } = world.store;
  const { remove } = schedule;
  const repeated = new Set();
  schedule.remove = (job) => {
    const key = `${job.kind} ${job.id}`;
    if (repeated.delete(key)) return remove(job);
    repeated.add(key);
    return schedule.reschedule(job, world.time, 0);
  };
}

function crashTests(newDatabase) {
  test('with every job run twice and a restart after each game, all is posted and counted once', async () => {
    const scene = await openTournament(3, {}, { database: await newDatabase() });
    const { world, people, boards, openBoards, play, saying, overview } = scene;
    repeatEveryJob(world);
    await scene.start();
    while (openBoards().length > 0) {
      await play(openBoards()[0]);
      await world.restart();
      repeatEveryJob(world);
      await world.pass(1);
    }
    const points = rowsIn(await overview()).map((row) => Number(/· (\d)/.exec(row)[1]));
    expect([boards().length, points[0] + points[1] + points[2]]).toEqual([4, 8]);
    expect([saying(/has a bye/).length, saying(/wins the tournament/).length]).toEqual([2, 1]);
    expect(await titlesOf(people[0])).toBe(1);
  });

  test('two processes that do the same step at once create each game once', async () => {
    const { world, people, lobby } = await openTournament(8, {}, { database: await newDatabase() });
    const { app, store } = world;
    app.uptime.interrupt('No job is to run.');
    await people[0].press(lobby, 'Start');
    const [{ id }] = await store.database.all('SELECT id FROM tournaments');
    const work = () => workHandler(app).run({ id, attempts: 1 });
    // The first run only opens the thread.
    await work();
    await Promise.all([work(), work()]);
    expect(await store.games.countLive()).toBe(4);
  });
}

describe('on SQLite', () => crashTests(newFile));
onPostgres('on PostgreSQL', (server) => crashTests(() => server().createDatabase()));

test("a tournament's message in an archived thread is brought up to date, and not posted again", async () => {
  const { channel, people, lobby, posts, overview } = await openTournament(3, {}, { traits: { type: 11 } });
  await overview();
  await people[2].press(lobby, 'Leave');
  channel.isArchived = true;
  expect(await overview()).not.toContain('p2');
  expect(posts()).toHaveLength(1);
});

test("live boards link to the tournament's message after it was posted again", async () => {
  const { world, discord, channel, lobby, start, play, openBoards } = await openTournament(4);
  await start();
  discord.messages.delete(lobby);
  await play(openBoards()[0]);
  for (const seconds of [3, 3]) await world.pass(seconds);
  const successor = discord.messages.in(channel).findLast((message) => controlsOf(message).includes('Leave'));
  expect(openBoards().map((board) => textOf(board).includes(`/${successor.id})`))).toEqual([true, true]);
});
