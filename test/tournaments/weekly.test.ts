import { describe, expect, test } from 'vitest';
import { forgetServer } from '../../src/discord/forget.js';
import { upTo } from '../../src/rules/board.js';
import { DAY, HOUR, MINUTE } from '../../src/support/time.js';
import { weeklyHandler } from '../../src/tournaments/weekly.js';
import { isChannelRoute } from '../fake-discord/api.js';
import { controlsOf, gridOf, isPrivate, pingedBy, textOf } from '../fake-discord/view.js';
import { newFile, onPostgres } from '../store/support.js';
import { privately, publicly } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const WEEK = 7 * DAY;
/** The world begins on the Tuesday before this. */
const FRIDAY = Date.parse('2030-01-04T18:30Z');
const EVENING = { day: 'friday', time: '19:30', timezone: 'Berlin', variant: 'classic' };

const setWeekly = (manager, options) => privately(manager.type('tictactoe-admin weekly', { ...EVENING, ...options }));
const startIn = (text) => Number(/<t:(\d+):F>/.exec(text)?.[1]) * 1000;

async function weeklyScene(worldOptions) {
  const scene = await startWorld(worldOptions);
  const { world, discord, channel, mia, ann, bob, eve } = scene;
  const posts = () => discord.messages.in(channel).filter((message) => !isPrivate(message));
  const lobbies = () => posts().filter((message) => controlsOf(message).includes('Start'));
  return {
    ...scene,
    posts,
    lobbies,
    reply: await setWeekly(mia),
    openStarts: () => lobbies().map((lobby) => startIn(textOf(lobby))),
    saying: (pattern) => posts().filter((message) => pattern.test(textOf(message))),
    settings: () => privately(mia.type('tictactoe-admin settings')),
    async joinThree() {
      for (const person of [ann, bob, eve]) await person.press(lobbies()[0], 'Join');
    },
    /** Lets time pass with the bot in service. What falls due runs at the end, and so does what follows from it. */
    async until(time) {
      await world.pass((time - world.time) / 1000);
      for (const seconds of [1, 3]) await world.pass(seconds);
    },
  };
}

function weekAfterWeek(newDatabase) {
  test('it opens a day before, reminds, starts and comes back, once a week through restarts', async () => {
    const scene = await weeklyScene({ database: await newDatabase() });
    const { world, discord, reply, until, lobbies, openStarts, saying, ann, bob, eve, mia } = scene;
    expect(startIn(reply)).toBe(FRIDAY);
    for (const start of [FRIDAY, FRIDAY + WEEK]) {
      await until(start - DAY - MINUTE);
      expect(lobbies()).toEqual([]);
      await until(start - DAY);
      await world.restart();
      await scene.joinThree();
      expect(openStarts()).toEqual([start]);
      const [lobby] = lobbies();
      await until(start - 10 * MINUTE);
      await world.restart();
      await until(start);
      expect(discord.messages.in(lobby).filter((message) => gridOf(message).length > 0)).toHaveLength(1);
      await mia.type('tictactoe-admin end');
    }
    expect(saying(/about to start/).map(pingedBy)).toEqual(Array(2).fill([ann.id, bob.id, eve.id]));
  });

  test('two processes that open it at once open one', async () => {
    const { world, channel, until, openStarts } = await weeklyScene({ database: await newDatabase() });
    await world.pass((FRIDAY - DAY - world.time) / 1000, { runsJobs: false });
    await Promise.all(upTo(2).map(() => weeklyHandler(world.app).run({ id: channel.id })));
    await until(FRIDAY - HOUR);
    expect(openStarts()).toEqual([FRIDAY]);
  });

  test('a server has at most ten, even if they are set at once, and the settings list them', async () => {
    const { discord, guild, mia, settings } = await weeklyScene({ database: await newDatabase() });
    const replies = await Promise.all(upTo(11).map(() => setWeekly(mia.in(discord.channel(guild)))));
    expect(replies.filter((reply) => reply.includes('can have 10'))).toHaveLength(2);
    expect(await setWeekly(mia, { day: 'monday' })).toContain('**Monday, 19:30** `Europe/Berlin`');
    expect((await settings()).match(/Weekly tournament in/g)).toHaveLength(10);
  });
}

describe('on SQLite', () => weekAfterWeek(newFile));
onPostgres('on PostgreSQL', (server) => weekAfterWeek(() => server().createDatabase()));

test('each refusal names its cause, and changes nothing', async () => {
  const { discord, mia, ann, settings } = await weeklyScene();
  const before = await settings();
  expect(await setWeekly(ann)).toContain('Manage Server');
  expect(await setWeekly(mia, { time: '7' })).toMatch(/`time` must.*`7:30 pm`/);
  expect(await setWeekly(mia, { timezone: 'CST' })).toMatch(/`timezone` must.*`Chicago`/);
  expect(await setWeekly(discord.table({ denied: ['send'] }).mia)).toMatch(/: Send Messages$/);
  expect(await setWeekly(discord.table({ isVisited: true }).mia)).toContain('not a member');
  expect(await setWeekly(discord.table().mia, { day: 'off' })).toContain('has no weekly tournament');
  expect(await settings()).toBe(before);
  expect(await setWeekly(discord.table({ denied: ['threads'] }).mia)).toMatch(/lacks: Create Public Threads$/);
});

test('a day alone means 19:00 in UTC, and with less than a day left it opens at once', async () => {
  const { mia, openStarts } = await weeklyScene();
  await mia.type('tictactoe-admin weekly', { day: 'tuesday' });
  expect(openStarts()).toEqual([Date.parse('2030-01-01T19:00Z')]);
});

test('a new time moves the open tournament with its players, and a new day or variant replaces it', async () => {
  const { mia, until, joinThree, lobbies, openStarts, saying } = await weeklyScene();
  await until(FRIDAY - 2 * HOUR);
  await joinThree();
  await setWeekly(mia, { time: '20:30' });
  await until(FRIDAY + HOUR - 10 * MINUTE);
  expect([openStarts(), textOf(lobbies()[0]).includes('3/64')]).toEqual([[FRIDAY + HOUR], true]);
  expect(saying(/about to start/)).toHaveLength(1);

  await setWeekly(mia, { time: '20:30', variant: 'ultimate' });
  await until(FRIDAY + HOUR - 9 * MINUTE);
  expect(lobbies().map(textOf)).toEqual([expect.stringMatching(/Ultimate.*0\/64/s)]);
  await setWeekly(mia, { day: 'monday', variant: 'ultimate' });
  await until(FRIDAY + HOUR);
  expect(lobbies()).toEqual([]);
});

test('`off` leaves the open tournament, and no other follows', async () => {
  const { world, mia, until, openStarts, settings } = await weeklyScene();
  await until(FRIDAY - HOUR);
  expect(await setWeekly(mia, { day: 'off' })).toMatch(/is off.\n.*still takes place/);
  expect([openStarts(), await settings()]).toEqual([[FRIDAY], expect.not.stringContaining('Weekly')]);
  await until(FRIDAY);
  await until(FRIDAY + WEEK - HOUR);
  expect([openStarts(), await world.database.all('SELECT * FROM jobs')]).toEqual([[], []]);
});

test('a week that a manager cancels is not opened again, however often and early the jobs run', async () => {
  const { world, mia, until, openStarts } = await weeklyScene();
  const runAllNow = async () => {
    await world.database.run('UPDATE jobs SET due_at = 0');
    await until(world.time + MINUTE);
  };
  await runAllNow();
  expect(openStarts()).toEqual([]);
  await until(FRIDAY - 5 * HOUR);
  await runAllNow();
  expect(openStarts()).toEqual([FRIDAY]);
  await mia.type('tictactoe-admin end');
  await runAllNow();
  expect(openStarts()).toEqual([]);
  await until(FRIDAY + WEEK - HOUR);
  expect(openStarts()).toEqual([FRIDAY + WEEK]);
});

test.each([
  ['opens when that is over', FRIDAY - HOUR, [FRIDAY]],
  ['skips the week if that outlasts its time', FRIDAY + MINUTE, []],
])('with another tournament in the channel, it %s', async (_, endAt, expected) => {
  const { world, ann, mia, until, lobbies, openStarts } = await weeklyScene();
  await publicly(ann.type('tictactoe tournament', { 'starts-in': 10_000 }));
  await until(world.time);
  await until(FRIDAY - DAY);
  await until(endAt);
  expect(lobbies()).toHaveLength(1);
  await mia.type('tictactoe-admin end');
  await until(world.time);
  expect(openStarts()).toEqual(expected);
  await until(FRIDAY + WEEK - HOUR);
  expect(openStarts()).toEqual([FRIDAY + WEEK]);
});

test('weeks that were missed in downtime are not made up', async () => {
  const { world, until, joinThree, openStarts, saying, posts } = await weeklyScene({ database: newFile() });
  await until(FRIDAY - HOUR);
  await joinThree();
  await world.restart({ downSeconds: (2 * WEEK + DAY) / 1000 });
  await until(world.time);
  expect(saying(/the bot was offline/).map((message) => pingedBy(message).length)).toEqual([0, 3]);
  expect(posts()).toHaveLength(2);
  await until(FRIDAY + 3 * WEEK - HOUR);
  expect(openStarts()).toEqual([FRIDAY + 3 * WEEK]);
});

test('a clock that is set back a little moves no start, and one that ran far ahead costs no week', async () => {
  const { world, until, openStarts } = await weeklyScene({ database: newFile() });
  await until(FRIDAY - 20 * HOUR);
  await world.restart({ downSeconds: -3 * 3600 });
  await until(world.time);
  expect(openStarts()).toEqual([FRIDAY]);

  await world.restart({ downSeconds: (52 * WEEK) / 1000 });
  await until(world.time);
  expect(openStarts()).toEqual([FRIDAY + 52 * WEEK]);
  await world.restart({ downSeconds: (-51 * WEEK) / 1000 });
  await until(world.time);
  expect(openStarts()).toEqual([FRIDAY + WEEK]);
});

test('it stops after four weeks in a row with too few players, and says so', async () => {
  const { mia, until, joinThree, lobbies, saying, settings } = await weeklyScene();
  for (const week of upTo(6)) {
    expect(saying(/has stopped/)).toEqual([]);
    await until(FRIDAY + week * WEEK - HOUR);
    if (week === 1) await joinThree();
    await until(FRIDAY + week * WEEK);
    await mia.type('tictactoe-admin end');
  }
  await until(FRIDAY + 6 * WEEK - HOUR);
  expect([saying(/has stopped after 4 weeks/).length, lobbies()]).toEqual([1, []]);
  expect(await settings()).toContain('⚠️ The weekly tournament has stopped');
  await setWeekly(mia);
  expect([lobbies().length, await settings()]).toEqual([1, expect.not.stringContaining('⚠️')]);
});

test.each([
  [{ isDeleted: true }, 'the channel was deleted'],
  [{ denied: ['send'] }, 'could no longer post there'],
  [{ isHidden: true }, 'could no longer post there'],
])('if the channel is lost (%j), it stops asking, and the settings say why for a month', async (loss, reason) => {
  const { world, discord, guild, channel, mia, until } = await weeklyScene();
  const settings = () => privately(mia.in(discord.channel(guild)).type('tictactoe-admin settings'));
  let requests = 0;
  discord.api.intercept((call) => void (isChannelRoute(call) && requests++));
  Object.assign(channel, loss);
  for (const week of [0, 1]) await until(FRIDAY + week * WEEK - HOUR);
  expect([requests, await settings()]).toEqual([1, expect.stringContaining(reason)]);
  await world.store.eraser.cleanUp(FRIDAY + 30 * DAY);
  expect(await settings()).not.toContain('Weekly');
});

test('one that has stopped gives way to a new one in a full server', async () => {
  const { discord, guild, channel, mia, until } = await weeklyScene();
  const setAnother = () => setWeekly(mia.in(discord.channel(guild)), { day: 'monday' });
  for (const _ of upTo(9)) await setAnother();
  channel.isDeleted = true;
  await until(FRIDAY - HOUR);
  expect([await setAnother(), await setAnother()].map((reply) => reply.includes('can have 10'))).toEqual([false, true]);
});

test("forgetting a server erases its weekly tournaments, and no other server's", async () => {
  const { world, discord, guild, until } = await weeklyScene();
  const other = discord.table({ guild: discord.guild() });
  await setWeekly(other.mia);
  await until(FRIDAY - HOUR);
  await forgetServer(world.app, guild.id);
  await until(FRIDAY - 30 * MINUTE);
  for (const table of ['weekly_tournaments', 'tournaments', 'jobs']) {
    const rows = JSON.stringify(await world.database.all(`SELECT * FROM ${table}`));
    expect([rows.includes(guild.id), rows.includes(other.guild.id)], table).toEqual([false, true]);
  }
});
