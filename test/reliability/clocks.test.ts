import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isCallback, isChannelRoute, isWebhook } from '../fake-discord/api.js';
import { BAD_GATEWAY, DROPPED, EXPIRED_TOKEN, RATE_LIMITED, UNKNOWN_INTERACTION } from '../fake-discord/errors.js';
import { cellsOf, isClosed, textOf } from '../fake-discord/view.js';
import { configure, duel, start } from '../support/gestures.js';
import { scratchFolder } from '../support/scratch.js';
import { startWorld } from '../support/world.js';

/** Ann and Bob have each moved, and it is Ann's turn. */
async function startDuel(options) {
  const scene = await startWorld(options);
  const board = await duel(scene.ann, scene.bob, [0, 1]);
  /** Checks that the player has just that long left. */
  const losesAfter = async (player, seconds) => {
    await scene.world.pass(seconds - 1);
    expect(await scene.world.gameOn(board)).toMatchObject({ state: 'playing' });
    await scene.world.pass(1);
    expect(textOf(scene.latest(board))).toContain(`${player.mention} ran out of time`);
  };
  return { ...scene, board, losesAfter };
}

const inFile = () => ({ database: join(scratchFolder(), 'games.db') });

test('an unanswered invitation lapses', async () => {
  const { world, ann, bob, latest } = await startWorld();
  const invitation = await start(ann, { opponent: bob });
  await world.pass(119);
  expect(latest(invitation)).toBe(invitation);
  await world.pass(1);
  expect(textOf(latest(invitation))).toContain('lapsed');
  expect(textOf(await bob.click(invitation, 'Accept').reply())).toContain('lapsed');
  await start(bob);
});

test('each move gets a full turn, and a player who lets it run out loses', async () => {
  const { world, ann, bob, board, losesAfter } = await startDuel();
  await world.pass(200);
  await ann.press(board, 2);
  await losesAfter(bob, 300);
});

test.each([[[]], [[4]]])('after the moves %j a timeout only aborts', async (cells) => {
  const { world, ann, bob, latest } = await startWorld();
  const board = await duel(ann, bob, cells);
  await world.pass(300);
  expect(textOf(latest(board))).toContain('aborted');
});

test.each([EXPIRED_TOKEN, RATE_LIMITED, BAD_GATEWAY, DROPPED])(
  'if the token meets status $status, the board is closed through the channel',
  async (fault) => {
    const { discord, ann, losesAfter } = await startDuel();
    discord.api.fail(isWebhook, fault, { times: Infinity });
    await losesAfter(ann, 300);
  },
);

test('a token that is too old is not tried', async () => {
  const { world, discord, ann, bob, mia, latest } = await startWorld();
  await configure(mia, { 'turn-seconds': 1000 });
  const board = await duel(ann, bob, [0, 1]);
  const paths = [];
  discord.api.intercept(({ path }) => void paths.push({ path }));
  await world.pass(1000);
  expect(isClosed(latest(board))).toBe(true);
  expect(paths.every(isChannelRoute)).toBe(true);
});

test('a board that can be reached neither way is closed at the next click', async () => {
  const { world, discord, eve, channel, board, latest } = await startDuel();
  discord.api.fail(isWebhook, EXPIRED_TOKEN, { times: Infinity });
  channel.isHidden = true;
  await world.pass(300);
  expect([await world.liveGames(channel), isClosed(latest(board))]).toEqual([[], false]);
  expect(textOf(await eve.press(board, 4))).toContain('does not count');
});

test('a click on an overdue game ends it as the scheduler would', async () => {
  const { world, ann, board } = await startDuel();
  await world.pass(300, { runsJobs: false });
  const closed = await ann.press(board, 2);
  expect([cellsOf(closed), isClosed(closed)]).toEqual(['XO.......', true]);
});

test('a move that gets in while its timeout is being decided stands', async () => {
  const { world, discord, ann, bob, board, latest } = await startDuel();
  await world.pass(299);
  const held = discord.api.hold(isWebhook);
  const timingOut = world.pass(1);
  const release = await held;
  // As another process would, whose clock is a moment behind.
  await world.storeUnshownMove(board, 2);
  release();
  await timingOut;
  expect(await world.gameOn(board)).toMatchObject({ state: 'playing', moves: [0, 1, 2] });
  expect(cellsOf(await ann.press(board, 2))).toBe('XOX......');
  await bob.press(board, 3);
  expect(cellsOf(latest(board))).toBe('XOXO.....');
});

test('a move and the scheduler at the deadline end the game once', async () => {
  const { world, ann, board } = await startDuel();
  await world.pass(300, { runsJobs: false });
  await Promise.all([world.tick(), ann.press(board, 2), ann.press(board, 3)]);
  expect(await world.gameOn(board)).toMatchObject({ moves: [0, 1], ending: { reason: 'timeout' } });
  expect(textOf(await ann.type('tictactoe stats'))).toContain('0 wins, 0 draws, 1 loss');
});

test('after a restart the player has a fresh turn', async () => {
  const { world, ann, losesAfter } = await startDuel(inFile());
  await world.restart({ downSeconds: 600 });
  await losesAfter(ann, 300);
});

test('the fresh turn is five minutes at most', async () => {
  const { world, ann, bob, mia, latest } = await startWorld(inFile());
  await configure(mia, { 'turn-seconds': 3600 });
  const board = await duel(ann, bob, [0, 1]);
  await world.restart({ downSeconds: 7200 });
  await world.pass(299);
  expect(textOf(await ann.click(board, 2).reply())).toContain(`${bob.mention} to move`);
  await world.restart({ downSeconds: 7200 });
  await world.pass(300);
  expect(isClosed(latest(board))).toBe(true);
});

test('no clock runs while the shard is disconnected', async () => {
  const { world, ann, losesAfter } = await startDuel();
  world.app.uptime.disconnected(0);
  await world.pass(400);
  world.app.uptime.connected(0, 1);
  await losesAfter(ann, 300);
});

test('a computer that slept costs nobody a game', async () => {
  const { world, ann, losesAfter } = await startDuel();
  world.time += 400_000;
  await world.tick();
  await losesAfter(ann, 300);
});

test('no clock runs out while Discord is down', async () => {
  const { world, discord, ann, losesAfter } = await startDuel();
  const recover = discord.api.fail(() => true, BAD_GATEWAY, { times: Infinity });
  await world.pass(300);
  await world.pass(100);
  recover();
  await world.pass(2);
  await losesAfter(ann, 300);
});

test('a move that Discord did not show is drawn again before the next clock runs', async () => {
  const { world, discord, ann, bob, board, latest, losesAfter } = await startDuel();
  discord.api.fail(isCallback, UNKNOWN_INTERACTION);
  const recover = discord.api.fail(({ method }) => method === 'PATCH', BAD_GATEWAY, { times: Infinity });
  await ann.press(board, 2);
  expect(cellsOf(latest(board))).toBe('XO.......');
  recover();
  await world.pass(300);
  expect(cellsOf(latest(board))).toBe('XOX......');
  await losesAfter(bob, 300);
});

test('so is a move that was stored just before a crash', async () => {
  const { world, bob, board, latest, losesAfter } = await startDuel(inFile());
  await world.storeUnshownMove(board, 2);
  await world.restart();
  await world.pass(300);
  expect(cellsOf(latest(board))).toBe('XOX......');
  await losesAfter(bob, 300);
});

test('a move that can never be shown aborts the game instead of winning it', async () => {
  const { world, discord, ann, board } = await startDuel();
  discord.messages.delete(board);
  await ann.click(board, 2).reply();
  await world.pass(300);
  expect(await world.gameOn(board)).toMatchObject({ ending: { reason: 'aborted', winner: null } });
});
