import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Languages } from '../../src/language/languages.js';
import { upTo } from '../../src/rules/board.js';
import { DAY, MINUTE } from '../../src/support/time.js';
import { noticeOf } from '../../src/tournaments/screens.js';
import { isChannelRoute } from '../fake-discord/api.js';
import { gridOf, textOf } from '../fake-discord/view.js';
import { newFile } from '../store/support.js';
import { privately } from '../support/gestures.js';
import { startWorld } from '../support/world.js';
import { lobby } from './steps.js';
import { openTournament } from './support.js';

const REMINDER = /about to start/;

test('ten minutes before a timed start, those who have joined are pinged once, in plain words', async () => {
  const { world, saying, pinged } = await openTournament(3, { 'starts-in': 60 });
  await world.pass(50 * 60 - 1);
  expect(saying(REMINDER)).toEqual([]);
  await world.pass(1);
  await world.database.run('UPDATE jobs SET due_at = 0');
  await world.pass(540);
  expect(saying(REMINDER).map((message) => [pinged(message).sort(), REMINDER.test(message.content)])).toEqual([
    [['p0', 'p1', 'p2'], true],
  ]);
});

test('a late reminder leaves out whoever joined in the last ten minutes', async () => {
  const { world, lobby, eve, saying, pinged } = await openTournament(1, { 'starts-in': 60 });
  await world.pass(52 * 60, { runsJobs: false });
  await eve.press(lobby, 'Join');
  await world.tick();
  expect(saying(REMINDER).map(pinged)).toEqual([['p0']]);
});

test('there is no reminder of a start by hand, of one that is near, or of one that has passed', async () => {
  for (const options of [{}, { 'starts-in': 10 }]) {
    const { world, saying } = await openTournament(3, options);
    for (const minutes of [1, 54]) await world.pass(minutes * 60);
    expect(saying(REMINDER)).toEqual([]);
  }
  const { world, saying, openBoards } = await openTournament(3, { 'starts-in': 60 }, { database: newFile() });
  await world.restart({ downSeconds: 3700 });
  await world.tick();
  expect([saying(REMINDER), openBoards().length]).toEqual([[], 1]);
});

test('a reminder of 64 people fits a plain message in every language', () => {
  const [languages, tournament] = [new Languages(), lobby(64)];
  const notice = { kind: 'reminder', players: tournament.players.map(({ id }) => id) };
  for (const code of languages.codes) {
    const { screen, ping } = noticeOf({ t: languages.translator(code) }, tournament, notice);
    expect([ping.length, textOf({ components: screen }).length <= 2000]).toEqual([64, true]);
  }
});

test('many servers with the same hour take turns, and a click is answered while they wait', async () => {
  const { world, discord, ann } = await startWorld();
  const startAt = Date.parse('2030-01-04T19:00Z');
  const tables = upTo(60).map(() => discord.table({ guild: discord.guild() }));
  for (const { mia } of tables) await mia.type('tictactoe-admin weekly', { day: 'friday', variant: 'classic' });

  const requests = [];
  discord.api.intercept((call) => void (isChannelRoute(call) && requests.push({ at: world.time, body: call.body })));
  const sleepers = new Set();
  world.app.clock.sleep = (ms) => new Promise((wake) => sleepers.add({ at: world.time + ms, wake }));
  const { scheduler } = world.app;
  const running = new Set();
  const run = scheduler.tasks.run.bind(scheduler.tasks);
  scheduler.tasks.run = (purpose, work) => {
    running.add(work);
    return run(purpose, work).then(() => running.delete(work));
  };

  /** Resolves once every job in progress is asleep. Their requests take real time, during which the clock stands still. */
  async function untilAllSleep() {
    while (running.size > sleepers.size) await setImmediate();
  }

  /** Runs the bot from a time until it has nothing left to do, and returns the requests that it made. */
  async function runFrom(time) {
    await world.pass((time - world.time) / 1000, { runsJobs: false });
    requests.length = 0;
    for (let busyAt = time; world.time < busyAt + 4000; await world.pass(0.1, { runsJobs: false })) {
      for (const sleeper of sleepers) if (sleeper.at <= world.time && sleepers.delete(sleeper)) sleeper.wake();
      scheduler.tick();
      await untilAllSleep();
      if (sleepers.size > 0) busyAt = world.time;
      if (world.time === time) {
        world.waitsForTasks = false;
        await privately(ann.type('tictactoe stats'));
        world.waitsForTasks = true;
        expect(sleepers.size).toBeGreaterThan(0);
      }
    }
    const busiestSecond = Math.max(
      ...requests.map((first) => requests.filter(({ at }) => at >= first.at && at < first.at + 1000).length),
    );
    // The steps keep to 25 a second on average, and the requests of one step may fall into the second of the one before.
    expect(busiestSecond).toBeLessThanOrEqual(35);
    return requests.map(({ body }) => body);
  }

  expect(await runFrom(startAt - DAY)).toHaveLength(60);
  for (const { channel, ann, bob, eve, dan } of tables) {
    const lobby = discord.messages.in(channel).at(-1);
    for (const person of [ann, bob, eve, dan]) await person.press(lobby, 'Join');
    await world.pass(3);
  }
  expect((await runFrom(startAt - 10 * MINUTE)).filter(({ content }) => REMINDER.test(content))).toHaveLength(60);
  await runFrom(startAt);
  const messages = [...discord.channels.values()].flatMap((channel) => discord.messages.in(channel));
  expect(messages.filter((message) => gridOf(message).length > 0)).toHaveLength(120);
});
