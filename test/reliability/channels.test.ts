import { join } from 'node:path';
import Libsql from 'libsql';
import { expect, test } from 'vitest';
import { cellsOf, countMarks, isClosed, isPrivate, textOf } from '../fake-discord/view.js';
import { BEATS_FIRST_FREE, duel, firstFree, privately, publicly, solo, start } from '../support/gestures.js';
import { scratchFolder } from '../support/scratch.js';
import { startWorld } from '../support/world.js';

test('a deleted board can be brought back, and played on', async () => {
  const { discord, ann, bob } = await startWorld();
  discord.messages.delete(await duel(ann, bob, [0, 1]));
  const board = await publicly(bob.type('tictactoe board'));
  expect(cellsOf(await ann.press(board, 2))).toBe('XOX......');
});

test('a click on a board that is deleted under it still counts', async () => {
  const { discord, ann, bob } = await startWorld();
  const board = await duel(ann, bob, [0, 1]);
  const click = ann.click(board, 2);
  discord.messages.delete(board);
  await click.reply();
  expect(cellsOf(await bob.type('tictactoe board'))).toBe('XOX......');
});

test.each([
  ['the board is deleted', ({ discord }, board) => discord.messages.delete(board), 'timeout'],
  ['the channel is deleted', ({ channel }) => Object.assign(channel, { isDeleted: true }), 'aborted'],
  ['the thread is archived', ({ channel }) => Object.assign(channel, { isArchived: true }), 'timeout'],
  ['access is withdrawn', ({ channel }) => Object.assign(channel, { isHidden: true }), 'aborted'],
])('when %s, the game ends on time and the channel is free', async (_, mishap, reason) => {
  const scene = await startWorld();
  const { world, ann, bob, channel } = scene;
  const board = await duel(ann, bob, [0, 1]);
  mishap(scene, board);
  await world.pass(1000);
  expect(await world.gameOn(board)).toMatchObject({ moves: [0, 1], ending: { reason } });
  Object.assign(channel, { isDeleted: false, isArchived: false });
  expect(countMarks(await solo(ann, [4]))).toBe(2);
});

test('a button of an earlier game draws that game, and leaves the running one alone', async () => {
  const { world, ann } = await startWorld({ random: firstFree });
  const earlier = await start(ann);
  for (const cell of BEATS_FIRST_FREE) await ann.press(earlier, cell);
  const running = await start(ann);
  for (const target of [8, 'Resign', 'Hint']) expect(isClosed(await ann.click(earlier, target).reply())).toBe(true);
  expect(await world.gameOn(running)).toMatchObject({ state: 'playing', moves: [], hinted: false });
});

test('of several starts at once, one gets the channel and the others its link', async () => {
  const { ann, bob, eve, dan } = await startWorld();
  const replies = await Promise.all([ann, bob, eve, dan].map((person) => person.type('tictactoe start')));
  expect(replies.map(isPrivate)).toEqual([false, true, true, true]);
  for (const refusal of replies.slice(1)) expect(textOf(refusal)).toContain(`/${replies[0].id}`);
});

test('while the database is locked the player is told, nothing changes and no clock runs', async () => {
  const database = join(scratchFolder(), 'games.db');
  const { world, ann, bob } = await startWorld({ database });
  const board = await duel(ann, bob, [0, 1]);
  const before = await world.gameOn(board);
  const other = new Libsql(database);
  other.exec('BEGIN IMMEDIATE');
  const click = ann.click(board, 2);
  expect(await privately(click.reply())).toContain('try again in a moment');
  expect(await world.gameOn(board)).toEqual(before);

  await world.pass(400);
  other.exec('ROLLBACK');
  other.close();
  await world.pass(1);
  expect(cellsOf(await ann.press(board, 2))).toBe('XOX......');
});

test('whoever floods the bot gets refusals, and everyone else plays on', async () => {
  const { world, ann, eve } = await startWorld();
  const board = await start(ann);
  const replies = await Promise.all(Array.from({ length: 120 }, () => privately(eve.type('tictactoe help'))));
  expect(replies.filter((text) => text.includes('at most 100 commands and clicks from you in 10'))).toHaveLength(20);
  expect(countMarks(await ann.press(board, 4))).toBe(2);
  await world.pass(10);
  expect(await privately(eve.type('tictactoe help'))).toContain('Tic-tac-toe');
});
