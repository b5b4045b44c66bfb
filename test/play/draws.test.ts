import { expect, test } from 'vitest';
import { NO_HOOKS } from '../../src/games/service.js';
import { controlsOf, isClosed, pingedBy, textOf } from '../fake-discord/view.js';
import { duel, privately, solo } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

test('a draw can be offered between people once both have moved, and counts as any draw', async () => {
  const endings = [];
  const hooks = { ...NO_HOOKS, changed: (_, game) => endings.push(game.ending?.reason) };
  const { discord, ann, bob, eve } = await startWorld({ hooks });
  expect(controlsOf(await solo(eve.in(discord.channel(null)), [4]))).not.toContain('Offer draw');
  const board = await duel(ann, bob, [0]);
  expect(controlsOf(board)).not.toContain('Offer draw');
  await bob.press(board, 4);
  expect(await privately(eve.press(board, 'Offer draw'))).toContain("someone else's game");

  expect(textOf(await ann.press(board, 'Offer draw'))).toContain(`${ann.mention} offers a draw`);
  expect(await privately(ann.press(board, 'Accept draw'))).toContain('Your offer stands');
  // The offerer's own move leaves the offer standing.
  await ann.press(board, 8);
  expect(textOf(await bob.press(board, 'Accept draw'))).toMatch(/It's a draw.*1500\? \(\+0\)/s);
  expect(endings.at(-1)).toBe('draw');
});

test('a move declines an offer, and the next takes a move of its own', async () => {
  const { world, ann, bob } = await startWorld();
  const board = await duel(ann, bob, [0, 4]);
  const { deadline } = await world.gameOn(board);
  await world.pass(5);
  const offered = await bob.press(board, 'Offer draw');
  expect((await world.gameOn(board)).deadline).toBe(deadline);

  expect(controlsOf(await ann.press(board, 8))).toContain('Offer draw');
  expect(await privately(bob.press(board, 'Offer draw'))).toContain('after your next move');
  await bob.press(board, 1);
  await bob.press(board, 'Offer draw');
  expect(isClosed(await ann.click(offered, 'Accept draw').reply())).toBe(false);
  expect(isClosed(await ann.press(board, 'Accept draw'))).toBe(true);
});

test('two offers at once are an agreement, and a double click is one offer', async () => {
  const { world, ann, bob } = await startWorld();
  const board = await duel(ann, bob, [0, 4]);
  await Promise.all([ann, ann].map((person) => person.click(board, 'Offer draw').reply()));
  expect((await world.gameOn(board)).state).toBe('playing');
  await bob.click(board, 'Offer draw').reply();
  expect((await world.gameOn(board)).ending.reason).toBe('draw');
});

test('in a slow game the offerer hears of the draw, and the ping of whoever accepted it goes', async () => {
  const { world, discord, channel, ann, bob } = await startWorld();
  const board = await duel(ann, bob, [0, 4], { pace: 'slow' });
  await bob.press(board, 'Offer draw');
  await world.pass(60);
  await ann.press(board, 'Accept draw');
  await world.pass(5);
  expect(discord.messages.in(channel).flatMap(pingedBy)).toEqual([bob.id]);
});
