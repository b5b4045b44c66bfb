// Many servers whose weekly tournaments have the same hour, while other people go on playing. The bot is restarted with
// its clock set forward to just before each of three moments: the opening, the reminder and the start.

import { setTimeout as sleep } from 'node:timers/promises';
import { DAY, MINUTE, SECOND } from '../../src/support/time.js';
import { isChannelRoute } from '../../test/fake-discord/api.js';
import { gridOf, textOf } from '../../test/fake-discord/view.js';
import { size } from '../harness/options.js';
import { playMoves } from '../harness/players.js';
import { figure, type Row, total, written } from '../harness/report.js';
import { repeat } from '../harness/statistics.js';
import { type Bot, type Testbed, withTestbed } from '../harness/testbed.js';

const SERVERS = size(1000, 20);
const PLAYERS = 4;
const ROUND_TRIP_MS = 50;

/** The people whose clicks are timed. They make about 80 moves a second. */
const BYSTANDERS = { games: 50, pauseMs: 500 };

/** The time that the bot has to start before a moment comes. */
const LEAD_MS = 4 * SECOND;

/** The starts go on at one pace for minutes, so they are watched only until this many boards have been posted. */
const BOARDS = size(200, 40);

const START_AT = Date.parse('2040-01-06T19:00Z');

const PHASES = {
  Opening: { at: START_AT - DAY, posts: SERVERS, isAwaited: (body) => /Tournament:/.test(textOf(body)) },
  Reminder: { at: START_AT - 10 * MINUTE, posts: SERVERS, isAwaited: (body) => /about to start/.test(textOf(body)) },
  Start: { at: START_AT, posts: BOARDS, isAwaited: (body) => gridOf(body).length > 0 },
};

export default async function weekly(): Promise<Row[]> {
  const runs = await repeat(() => withTestbed({ servers: SERVERS, roundTripMs: ROUND_TRIP_MS }, holdTournaments));
  return [
    figure('Before: click until both marks show, median, ms', runs.medianMs),
    figure('Before: the same, p99, ms', runs.p99Ms),
    total('Before: failed clicks', runs.failed),
    ...Object.entries(PHASES).flatMap(([name, { posts }]) => [
      figure(`${name} in ${written(SERVERS)} servers: until message ${written(posts)}, s`, runs[`${name} seconds`]),
      figure(`${name}: most requests in a second`, runs[`${name} busiestSecond`]),
      total(`${name}: requests refused for the rate limit`, runs[`${name} refused`]),
      figure(`${name}: click until both marks show, median, ms`, runs[`${name} medianMs`]),
      figure(`${name}: the same, p99, ms`, runs[`${name} p99Ms`]),
      total(`${name}: failed clicks`, runs[`${name} failed`]),
    ]),
  ];
}

async function holdTournaments(testbed: Testbed): Promise<Record<string, number>> {
  const { discord } = testbed;
  const channels = testbed.channels(SERVERS);
  let bot = await launchAt(testbed, START_AT - 2 * DAY);
  await forEachOf(channels, (channel) =>
    discord.person('manager', channel, { isManager: true }).type('tictactoe-admin weekly', { day: 'friday' }),
  );
  const figures: Record<string, number> = await playMoves(testbed, bot, size(1000, 100), BYSTANDERS);

  for (const [name, phase] of Object.entries(PHASES)) {
    await bot.stop('SIGTERM');
    // The games that the bystanders left would run out of time at the very moment that is measured.
    await testbed.withStore(({ database }) => database.run('DELETE FROM live_games'));
    bot = await launchAt(testbed, phase.at - LEAD_MS);
    const measured = await measure(testbed, bot, phase);
    for (const [key, value] of Object.entries(measured)) figures[`${name} ${key}`] = value;
    if (phase === PHASES.Opening) await joinEverywhere(discord, channels);
  }
  return figures;
}

/** Sets the fake Discord's clock to a time, and starts a bot whose clock is the same. */
function launchAt(testbed: Testbed, time: number): Promise<Bot> {
  const aheadMs = time - Date.now();
  testbed.discord.now = () => Date.now() + aheadMs;
  const preload = `const now = Date.now; Date.now = () => now() + ${aheadMs};`;
  return testbed.launch({ NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(preload)}` });
}

/** Times the bystanders' clicks from the phase's moment for about as long as its messages take. */
async function measure(testbed: Testbed, bot: Bot, { at, posts, isAwaited }) {
  const { discord } = testbed;
  const requestTimes: number[] = [];
  const postTimes: number[] = [];
  const refusedBefore = discord.api.invalidRequests.length;
  const stopWatching = discord.api.intercept((call) => {
    if (!isChannelRoute(call)) return;
    requestTimes.push(discord.now());
    if (call.method === 'POST' && call.path.endsWith('/messages') && isAwaited(call.body))
      postTimes.push(discord.now());
  });
  if (discord.now() > at) throw new Error('The bot took too long to start.');
  await sleep(at - discord.now());

  const movesPerPost = at === START_AT ? 10 : 3;
  const { medianMs, p99Ms, failed } = await playMoves(testbed, bot, posts * movesPerPost, BYSTANDERS);
  for (; postTimes.length < posts; await sleep(100)) {
    if (discord.now() > at + 9 * MINUTE) throw new Error(`Only ${postTimes.length} of ${posts} messages came.`);
  }
  stopWatching();
  const inSecondFrom = (first: number) => requestTimes.filter((time) => time >= first && time < first + SECOND).length;
  const busiestSecond = Math.max(...requestTimes.map(inSecondFrom));
  const refused = discord.api.invalidRequests.length - refusedBefore;
  return { seconds: (postTimes[posts - 1] - at) / SECOND, busiestSecond, refused, medianMs, p99Ms, failed };
}

/** People join over the day, so they are slow enough here for the edits that show them to stay within the rate limit. */
async function joinEverywhere(discord, channels): Promise<void> {
  await forEachOf(channels, async (channel) => {
    const lobby = discord.messages.in(channel).at(-1);
    const join = () => discord.person('player', channel).press(lobby, 'Join');
    await Promise.all([...Array.from({ length: PLAYERS }, join), sleep(SECOND)]);
  });
  await sleep(4 * SECOND);
}

/** Works through the channels twenty at a time. */
async function forEachOf(channels, work: (channel) => Promise<unknown>): Promise<void> {
  for (let first = 0; first < channels.length; first += 20)
    await Promise.all(channels.slice(first, first + 20).map(work));
}
