import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pauseBeforeLogin } from '../../src/discord/transports/shard.js';
import { DAY } from '../../src/support/time.js';
import { countMarks } from '../fake-discord/view.js';
import { spawnProgram, startDiscord, startProgram } from '../support/program.js';
import { launchBot, startBot } from './in-process.js';
import { refusalOf } from './support.js';

test('a cut connection is resumed, and a click made meanwhile is answered', async () => {
  const discord = await startDiscord();
  await startBot(discord);
  const { ann } = discord.table();
  const board = await ann.type('tictactoe start');

  discord.gateway.cut();

  expect(countMarks(await ann.press(board, 4))).toBe(2);
  expect(discord.gateway.resumes).toBe(1);
  expect(discord.gateway.identifies).toHaveLength(1);
});

test('a lost session means a new login, which heeds the allowance, and the game goes on', async () => {
  const discord = await startDiscord();
  const bot = await startBot(discord);
  const { ann } = discord.table();
  const board = await ann.type('tictactoe start');

  Object.assign(discord.gateway.allowance, { remaining: 5, reset_after: 200 });
  discord.gateway.forgetSessions();
  discord.gateway.cut();
  await bot.prints(/Only 5 of today's logins.*Connected to Discord/s);

  expect(discord.gateway.identifies).toHaveLength(2);
  expect(countMarks(await ann.press(board, 4))).toBe(2);
});

test('a gateway that is down is tried at ever longer pauses, until it is back', async () => {
  const discord = await startDiscord();
  discord.gateway.isDown = true;
  const bot = launchBot(discord);

  await bot.prints(/no connection to Discord's gateway.*again in 1 s.*again in 2 s/s);
  discord.gateway.isDown = false;
  await bot.prints(/Connected to Discord/);

  const [, second, third, ...later] = discord.gateway.knocks;
  expect(third - second).toBeGreaterThanOrEqual(2000);
  expect(later).toEqual([]);
  expect(await discord.table().ann.type('tictactoe start')).toBeDefined();
});

test.each([
  [4004, /rejected DISCORD_TOKEN/],
  [4010, /Check SHARD_COUNT and SHARD_IDS/],
  [4011, /Raise SHARD_COUNT/],
  [4012, /version of its API/],
  [4013, /refused the intents/],
  [4014, /refused the intents/],
])('close code %i ends the bot with a message, and no new attempt', async (code, advice) => {
  const discord = await startDiscord();
  const bot = await startBot(discord, { env: { SHARD_COUNT: 1 } });

  discord.gateway.closeWith(code);

  const message = await bot.refusal();
  expect(message).toContain(`code ${code}`);
  expect(message).toMatch(advice);
  expect(discord.gateway.knocks).toHaveLength(1);
});

test('a token that was reset while the bot was cut off ends the process', async () => {
  const discord = await startDiscord();
  const program = await startProgram(discord);

  discord.token += 'new';
  discord.gateway.closeWith(4007);

  expect(await refusalOf(program)).toMatch(/rejected DISCORD_TOKEN/);
  expect(discord.gateway.knocks).toHaveLength(1);
});

test('with the allowance nearly gone the bot says so and waits, and can still be stopped', async () => {
  const discord = await startDiscord();
  discord.gateway.allowance.remaining = 3;
  const program = spawnProgram(discord);

  await program.prints(/Only 3 of today's logins.*Waiting 86400 s/);

  expect(await program.stop('SIGTERM')).toBe(0);
  expect(discord.gateway.knocks).toEqual([]);
});

test('logins are not held up until half of the allowance is gone', () => {
  const pauseAt = (remaining) => pauseBeforeLogin({ total: 1000, remaining, reset_after: DAY }, 1);
  expect([1000, 500].map(pauseAt)).toEqual([0, 0]);
  expect(pauseAt(499)).toBeGreaterThan(0);
});

test('a restart loop never uses up the allowance, and never stops for more than a day', () => {
  const loops = fc.record({
    total: fc.integer({ min: 1000, max: 5000 }),
    shards: fc.oneof(fc.constant(1), fc.integer({ min: 1, max: 400 })),
    lifetimeMs: fc.nat(60_000),
    firstRenewal: fc.integer({ min: 1, max: DAY }),
  });
  fc.assert(
    fc.property(loops, ({ total, shards, lifetimeMs, firstRenewal }) => {
      let [now, remaining, renewal, lowest, longest] = [0, total, firstRenewal, total, 0];
      const pass = (ms) => {
        now += ms;
        if (now >= renewal) [remaining, renewal] = [total, now + DAY];
      };
      while (now < 3 * DAY) {
        const pauseMs = pauseBeforeLogin({ total, remaining, reset_after: renewal - now }, shards);
        pass(pauseMs);
        remaining -= shards;
        [lowest, longest] = [Math.min(lowest, remaining), Math.max(longest, pauseMs)];
        pass(lifetimeMs);
      }
      expect(lowest).toBeGreaterThan(0);
      expect(longest).toBeLessThanOrEqual(DAY);
    }),
  );
});
