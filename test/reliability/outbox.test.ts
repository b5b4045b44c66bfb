// The messages in Discord must come to match the stored games, whatever went wrong in between.
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { NO_HOOKS } from '../../src/games/service.js';
import { isCallback, isChannelRoute, isWebhook } from '../fake-discord/api.js';
import { BAD_GATEWAY, DROPPED, UNKNOWN_INTERACTION } from '../fake-discord/errors.js';
import { cellsOf, isClosed, textOf } from '../fake-discord/view.js';
import { configure, duel, privately, solo, start } from '../support/gestures.js';
import { scratchFolder } from '../support/scratch.js';
import { startWorld } from '../support/world.js';

const inFile = () => ({ database: join(scratchFolder(), 'games.db') });
const times = (count, make) => Promise.all(Array.from({ length: count }, make));
const isRead = ({ method, path }) => method === 'GET' && path.includes('/messages/');
const isEdit = ({ method }) => method === 'PATCH';
const ALWAYS = { times: Infinity };

/** Counts the requests that match from now on. */
function counter(discord, matches) {
  const seen = { count: 0 };
  discord.api.intercept((call) => {
    if (matches(call)) seen.count++;
  });
  return seen;
}

test('a move that a crash hid is shown, though the reads queue behind those of many other games', async () => {
  const { world, discord, ann, bob, latest } = await startWorld(inFile());
  await times(110, () => start(discord.table().ann));
  await world.pass(1);
  const board = await duel(ann, bob, [0, 1]);
  await world.storeUnshownMove(board, 2);
  await world.restart({ downSeconds: 1200 });
  await world.pass(300);
  expect([cellsOf(latest(board)), isClosed(latest(board))]).toEqual(['XOX......', false]);
});

test('a read that fails for a passing reason is tried again, and never counts as seen', async () => {
  const { world, discord, ann, bob, latest } = await startWorld();
  const board = await duel(ann, bob, [0, 1]);
  await world.storeUnshownMove(board, 2);
  const recover = discord.api.fail(isRead, BAD_GATEWAY, ALWAYS);
  await world.pass(300);
  expect(await world.gameOn(board)).toMatchObject({ state: 'playing' });
  recover();
  await world.pass(2);
  expect([cellsOf(latest(board)), isClosed(latest(board))]).toEqual(['XOX......', false]);
});

test('a board whose reads never stop failing ends without a result, so its channel is free', async () => {
  const { world, discord, ann, bob } = await startWorld();
  const board = await duel(ann, bob, [0, 1]);
  discord.api.fail(isRead, BAD_GATEWAY, ALWAYS);
  for (let round = 0; round < 12; round++) await world.pass(300);
  expect(await world.gameOn(board)).toMatchObject({ ending: { reason: 'aborted' } });
});

test('a board whose closing failed is closed later, also after a restart', async () => {
  const { world, discord, ann, bob, mia, latest } = await startWorld(inFile());
  const board = await duel(ann, bob, [0, 1]);
  const recover = discord.api.fail(isEdit, BAD_GATEWAY, ALWAYS);
  await mia.type('tictactoe-admin end');
  recover();
  await world.restart();
  await world.pass(2);
  expect(isClosed(latest(board))).toBe(true);
});

test('an edit that keeps failing is tried at ever longer pauses, and is given up in the end', async () => {
  const { world, discord, ann, mia } = await startWorld();
  await start(ann);
  const edits = counter(discord, (call) => isEdit(call) && isWebhook(call));
  discord.api.fail(isEdit, BAD_GATEWAY, ALWAYS);
  await mia.type('tictactoe-admin end');
  for (let second = 0; second < 60; second++) await world.pass(1);
  expect(edits.count).toBe(6);

  for (let hour = 0; hour < 20; hour++) await world.pass(3600);
  const later = counter(discord, isEdit);
  await world.pass(3600);
  expect(later.count).toBe(0);
});

test('a start whose board never arrived spends neither the cooldown nor the ping', async () => {
  const { discord, ann, bob, mia } = await startWorld();
  await configure(mia, { 'cooldown-seconds': 3600 });
  discord.api.fail(isCallback, UNKNOWN_INTERACTION);
  await ann.type('tictactoe start', { opponent: bob });
  const invitation = await start(ann, { opponent: bob });
  expect(invitation.allowed_mentions.users).toEqual([bob.id]);
});

test('a start that loses the race for the channel spends no cooldown', async () => {
  const { discord, guild, ann, bob, mia } = await startWorld();
  await configure(mia, { 'cooldown-seconds': 3600 });
  const [, refusal] = await Promise.all([ann, bob].map((person) => person.type('tictactoe start')));
  expect(await privately(refusal)).toContain('busy');
  await start(bob.in(discord.channel(guild)));
});

test.each([
  ['one game', (world) => vi.spyOn(world.store.games, 'save')],
  ['the search for due work', (world) => vi.spyOn(world.store.schedule, 'upcoming')],
])('when %s always throws, the retries back off', async (_, spyOn) => {
  const { world, ann, bob } = await startWorld();
  const board = await duel(ann, bob, [0, 1]);
  await world.pass(299);
  const spy = spyOn(world).mockRejectedValue(new TypeError('a bug'));
  for (let tick = 0; tick < 240; tick++) await world.pass(0.25);
  expect(world.errors.splice(0)).toHaveLength(6);

  spy.mockRestore();
  await world.pass(60);
  expect(await world.gameOn(board)).toMatchObject({ ending: { reason: 'timeout' } });
});

test('a screen that throws is answered with an apology', async () => {
  const hooks = { ...NO_HOOKS };
  const { world, ann } = await startWorld({ hooks });
  const board = await solo(ann);
  hooks.lineFor = () => JSON.parse('{');
  expect(await privately(ann.press(board, 4))).toContain('Something went wrong');
  expect(world.errors.splice(0)).toEqual([expect.stringContaining('SyntaxError')]);
});

test('a click is acknowledged while its screen waits for a slow database', async () => {
  const { world, discord, ann } = await startWorld();
  const board = await solo(ann);
  await world.pass(10);
  const acknowledged = new Promise((resolve) => discord.api.intercept((call) => void (isCallback(call) && resolve())));
  vi.spyOn(world.store.settings, 'read').mockReturnValueOnce(acknowledged.then(() => ({})));
  const click = ann.click(board, 4);
  expect(cellsOf(await click.reply())[4]).toBe('X');
  expect(click.callbacks).toEqual([6]);
});

test('a post whose token has expired is not looked for again', async () => {
  const { world, discord, ann, mia } = await startWorld(inFile());
  await configure(mia, { 'turn-seconds': 3600 });
  const recover = discord.api.fail((call) => isCallback(call) || isWebhook(call), DROPPED, ALWAYS);
  await ann.type('tictactoe start');
  await world.restart({ downSeconds: 1000 });
  recover();
  await world.pass(4);
  const writes = vi.spyOn(world.database, 'transaction');
  for (let round = 0; round < 5; round++) await world.pass(4);
  expect(writes).not.toHaveBeenCalled();
});

test("where replies are forced private, a bystander's copy does not take a solo board from its player", async () => {
  const { world, discord, ann, bob, channel, latest } = await startWorld();
  const board = await solo(ann, [4]);
  channel.forcesPrivate = true;
  await bob.type('tictactoe board');
  expect(textOf(latest(board))).not.toContain('has moved');
  const requests = counter(discord, (call) => isChannelRoute(call) && call.path.includes('/messages'));
  await world.pass(300);
  expect([isClosed(latest(board)), requests.count]).toEqual([true, 0]);
});
