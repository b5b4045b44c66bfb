// Discord bans an address that makes too many requests that it refuses, and shared hosts often have such an address.
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fetchApplication } from '../../src/discord/rest/application.js';
import { isChannelRoute } from '../fake-discord/api.js';
import { banned, globalRateLimit } from '../fake-discord/errors.js';
import { cellsOf, isClosed } from '../fake-discord/view.js';
import { configure, duel, start } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const ban = (discord, seconds) => discord.api.fail(() => true, banned(seconds), { times: Infinity });

test('at start-up a ban is an outage that names the status, and one with no wait gets ever longer pauses', async () => {
  const { world, discord } = await startWorld();
  ban(discord);
  const waits = [];
  for (let attempt = 0; attempt < 4; attempt++) {
    const outage = await fetchApplication(world.api).catch((error) => error);
    expect(outage).toMatchObject({ name: 'Outage', message: expect.stringMatching(/429.*banned.*The wait is \d+ s/) });
    await fetchApplication(world.api).catch(() => undefined);
    waits.push(outage.retryAfterMs);
    world.time += outage.retryAfterMs;
  }
  expect([waits, discord.api.invalidRequests.length]).toEqual([[1000, 2000, 4000, 8000], 4]);
});

test.each([
  ['a ban', banned(7200)],
  ["one of Discord's own limits", globalRateLimit(7200)],
])('a wait of hours because of %s is reported instead of being sat out in silence', async (_, fault) => {
  const { world, discord } = await startWorld();
  discord.api.fail(() => true, fault);
  const outage = await fetchApplication(world.api).catch((error) => error);
  expect([outage.message, outage.retryAfterMs]).toEqual([expect.stringContaining('The wait is 7200 s'), 7_200_000]);
});

test('in service a ban stops the clocks and all requests, but each click still gets one try', async () => {
  const { world, discord, ann, bob, latest } = await startWorld();
  const board = await duel(ann, bob, [0, 1]);
  const lift = ban(discord, 3600);
  for (let minute = 0; minute < 20; minute++) await world.pass(60);
  expect(discord.api.invalidRequests).toHaveLength(1);
  expect(world.warnings).toEqual([expect.stringMatching(/429.*The wait is 3600 s.*clocks are stopped/)]);
  expect(await world.api.findOutage()).toMatchObject({ status: 429 });

  await bob.type('tictactoe help');
  expect(discord.api.invalidRequests).toHaveLength(2);

  lift();
  expect(cellsOf(await ann.press(board, 2))).toBe('XOX......');
  await world.pass(60);
  await world.pass(300);
  expect(isClosed(latest(board))).toBe(true);
});

test('a click that meets a ban stops the clocks, so a ban that ends just before the deadline costs no game', async () => {
  const { world, discord, ann, bob } = await startWorld();
  const board = await duel(ann, bob, [0, 1]);
  const lift = ban(discord, 290);
  await bob.type('tictactoe help');
  lift();
  await world.pass(290);
  await world.pass(60);
  expect(await world.gameOn(board)).toMatchObject({ state: 'playing' });
});

test.each([
  [{ isHidden: true }, false],
  [{ isVisited: true, guild: null }, false],
  [{ denied: ['history', 'send'] }, true],
  [{ guild: null }, true],
])('in a channel with %o the bot asks for nothing that it may not do', async (traits, isClosable) => {
  const { world, discord, mia, latest } = await startWorld();
  await configure(mia, { 'turn-seconds': 3600 });
  const board = await start(discord.table(traits).ann);
  await world.pass(3600);
  expect(await world.gameOn(board)).toMatchObject({ state: 'ended' });
  expect([isClosed(latest(board)), discord.api.invalidRequests]).toEqual([isClosable, []]);
});

test('access that was withdrawn after the last click is asked for only once', async () => {
  const { world, discord, ann, mia, channel } = await startWorld();
  await configure(mia, { 'turn-seconds': 3600 });
  await start(ann);
  channel.isHidden = true;
  const requests = [];
  discord.api.intercept((call) => void (isChannelRoute(call) && requests.push(call)));
  await world.pass(3600);
  await world.pass(3600);
  expect([requests.length, await world.liveGames(channel)]).toEqual([1, []]);
});

test('answers go through a dispatcher that was set with setGlobalDispatcher', async () => {
  const { ann } = await startWorld();
  const [usual, proxy] = [getGlobalDispatcher(), new Agent()];
  const dispatch = vi.spyOn(proxy, 'dispatch');
  setGlobalDispatcher(proxy);
  onTestFinished(() => setGlobalDispatcher(usual));
  await start(ann);
  expect(dispatch.mock.calls.map(([{ path }]) => path)).toEqual([expect.stringContaining('/callback')]);
});
