// No crowd, channel or person may take all that the others need.
import { REST } from '@discordjs/rest';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Admission } from '../../src/discord/interactions/limits.js';
import { DiscordApi } from '../../src/discord/rest/api.js';
import { text } from '../../src/discord/screens/parts.js';
import { transact } from '../../src/games/save.js';
import { DISCORD_EPOCH } from '../../src/support/time.js';
import { isCallback } from '../fake-discord/api.js';
import { DROPPED } from '../fake-discord/errors.js';
import { countMarks, isClosed, openCellsOf, textOf } from '../fake-discord/view.js';
import { duel, firstHint, solo, start } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const NOON = Date.UTC(2030, 0, 1, 12);
const idAt = (time) => String(BigInt(time - DISCORD_EPOCH) << 22n);

/**
 * Offers clicks for twenty seconds to a bot that can read and store only so many a second, and whose 256 sockets take `roundTripMs` for
 * an answer. Its clock is a minute wrong. Counts its answers in the last five seconds, and the late ones before.
 */
function simulate({ offered, readPerSecond = Infinity, storedPerSecond = Infinity, roundTripMs }) {
  let time = NOON;
  const admission = new Admission({ now: () => time + 60_000 });
  const [unread, queued, sent] = [[], [], []];
  const counts = { inTime: 0, late: 0, lateAtFirst: 0 };
  for (let tick = 0; tick < 2000; tick++, time += 10) {
    unread.push(...Array(offered / 100).fill(time));
    // Turning a click away costs next to nothing.
    for (let read = 0; unread.length > 0 && read < readPerSecond / 100; ) {
      const createdAt = unread.shift();
      if (admission.enter(idAt(createdAt), roundTripMs)) read += Math.sign(queued.push(createdAt));
    }
    for (; sent[0]?.doneAt <= time; admission.leave()) {
      const isLate = time - sent.shift().createdAt > 3000;
      if (tick >= 1500) counts[isLate ? 'late' : 'inTime']++;
      else if (isLate) counts.lateAtFirst++;
    }
    for (const createdAt of queued.splice(0, Math.min(256 - sent.length, storedPerSecond / 100))) {
      sent.push({ createdAt, doneAt: time + roundTripMs });
    }
  }
  return counts;
}

test.each([
  { offered: 400, roundTripMs: 500, perSecond: 400 },
  { offered: 1000, roundTripMs: 500, perSecond: 512 },
  { offered: 5000, roundTripMs: 500, perSecond: 512 },
  { offered: 3000, readPerSecond: 1000, roundTripMs: 100, perSecond: 1000 },
])('of $offered clicks a second, $perSecond are answered, and none that was let in is late', (load) => {
  const { inTime, late, lateAtFirst } = simulate(load);
  expect(inTime).toBeGreaterThanOrEqual(0.95 * 5 * load.perSecond);
  expect(late + lateAtFirst).toBe(0);
});

test('a bot that a slow disk holds back learns its pace, and then answers in time', () => {
  expect(simulate({ offered: 800, storedPerSecond: 400, roundTripMs: 100 })).toMatchObject({ inTime: 2000, late: 0 });
});

test('a click that is turned away changes nothing, and its player gets a fresh turn', async () => {
  const { world, discord, latest, ann, bob } = await startWorld();
  const board = await duel(ann, bob, [0, 4]);
  await world.pass(298);

  // Every socket waits for a slow Discord.
  world.waitsForTasks = false;
  world.api.roundTripMs = 2000;
  const held = Array.from({ length: 256 }, () => discord.api.hold(isCallback));
  const crowd = held.map((_, index) => discord.person(`p${index}`, ann.channel).command('tictactoe help'));
  const releases = await Promise.all(held);
  expect(await ann.press(board, 8)).toBeUndefined();
  for (const release of releases) release();
  await Promise.all(crowd.map((command) => command.reply()));
  world.waitsForTasks = true;

  await world.pass(200);
  expect([(await world.gameOn(board)).moves, isClosed(latest(board))]).toEqual([[0, 4], false]);
  expect(world.warnings).toEqual([expect.stringContaining('turned away')]);
  expect(countMarks(await ann.press(board, 8))).toBe(3);
});

test.each([
  [
    'a 429',
    () => ({ status: 429, headers: { 'retry-after': '5', 'x-ratelimit-scope': 'user' }, body: { retry_after: 5 } }),
  ],
  [
    'an empty bucket',
    (carryOut) => ({
      ...carryOut(),
      headers: { 'x-ratelimit-limit': '5', 'x-ratelimit-remaining': '0', 'x-ratelimit-reset-after': '5' },
    }),
  ],
])("a channel that must wait after %s does not hold up another channel's job", async (_, limited) => {
  const { world, discord, channel } = await startWorld();
  const other = discord.channel(discord.guild());
  discord.api.intercept(({ path }, carryOut) => (path.includes(channel.id) ? limited(carryOut) : undefined));
  const { app } = world;
  app.scheduler.register({
    kind: 'say',
    run: async ({ id, payload: channelId }) =>
      void (await app.messages.post({ channelId, key: id, screen: [text(id)] })),
  });
  await transact(app, async (tx) => {
    for (let n = 0; n <= 80; n++) {
      await tx.addJob({
        kind: 'say',
        id: `${n}`,
        guildId: null,
        dueAt: world.time,
        payload: (n < 80 ? channel : other).id,
      });
    }
  });
  await world.idle();
  await world.tick();

  expect(discord.messages.in(other)).toHaveLength(1);
  const waiting = await world.database.all('SELECT attempts, due_at FROM jobs');
  expect(waiting.length).toBeGreaterThanOrEqual(79);
  expect(waiting.filter(({ attempts, due_at }) => attempts > 0 || due_at < world.time + 4000)).toEqual([]);
  expect(discord.api.invalidRequests.length).toBeLessThanOrEqual(1);
});

test("one person's flood of hints leaves the engine to others", async () => {
  const { world, discord, ann, bob } = await startWorld();
  const options = { variant: 'ultimate', difficulty: 'easy' };
  const board = await start(ann, options);
  await firstHint(ann, board);
  const [flood, opening] = await Promise.all([
    Promise.all(Array.from({ length: 80 }, () => ann.press(board, 'Hint'))),
    start(bob.in(discord.channel(discord.guild())), { ...options, first: 'opponent' }),
  ]);
  expect((await world.gameOn(opening)).moves).toHaveLength(1);
  expect(flood.filter((answer) => textOf(answer).includes('try again in a moment')).length).toBeGreaterThan(70);
});

test('connections are kept for minutes, and an answer survives one that the server has just closed', async () => {
  const { discord, ann } = await startWorld();
  const board = await solo(ann, [4]);
  discord.api.fail(isCallback, DROPPED);
  expect(countMarks(await ann.press(board, openCellsOf(board)[0]))).toBe(4);

  // Without a hint from the server, undici arms its idle timer with the agent's own time.
  discord.api.server.keepAliveTimeout = 0;
  const api = new DiscordApi(new REST({ api: discord.url }), { token: () => null });
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => api.close());
  await api.anonymously('get', '/gateway');
  await new Promise(setImmediate);
  const delays = timers.mock.calls.map(([, delay]) => delay);
  timers.mockRestore();
  expect(delays).toContain(10 * 60_000);
});
