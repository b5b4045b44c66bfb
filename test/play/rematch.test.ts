import { expect, test } from 'vitest';
import { cellsOf, controlsOf, countMarks, isPrivate, textOf } from '../fake-discord/view.js';
import {
  BEATS_FIRST_FREE,
  duel,
  firstFree,
  pressAll,
  privately,
  publicly,
  solo,
  start,
  X_WINS,
} from '../support/gestures.js';
import { startWorld } from '../support/world.js';

test('against the bot it starts at once, with the sides changed and the finished board left alone', async () => {
  const { ann, latest } = await startWorld({ random: firstFree });
  const finished = await solo(ann, BEATS_FIRST_FREE);
  const next = await publicly(ann.press(finished, 'Rematch'));
  expect(cellsOf(next)).toBe('X........');
  expect(textOf(next)).toContain(`Series: Bot (random) 0 – 1 ${ann.mention}`);
  expect(latest(finished)).toBe(finished);
});

test('between people it is an offer, which keeps the settings and counts the series', async () => {
  const { ann, bob } = await startWorld();
  const finished = await duel(ann, bob, X_WINS, { variant: 'misere', rated: false });
  const offer = await publicly(ann.press(finished, 'Rematch'));
  expect(textOf(offer)).toMatch(new RegExp(`offers ${bob.mention} a rematch!\n${bob.mention} moves first`));
  expect(textOf(offer)).toContain('**Misère** · Casual');
  const second = await pressAll([bob, ann], await bob.press(offer, 'Accept'), X_WINS);
  expect(textOf(second)).toContain(`Series: ${bob.mention} 1 – 1 ${ann.mention}`);
});

test("the other player's Rematch counts as Accept, and later presses get a link", async () => {
  const { ann, bob, eve, latest } = await startWorld();
  const finished = await duel(ann, bob, X_WINS);
  const offer = await ann.press(finished, 'Rematch');
  expect(await privately(ann.press(finished, 'Rematch'))).toContain(`/${offer.id}`);
  const board = await publicly(bob.press(finished, 'Rematch'));
  expect(cellsOf(board)).toBe('.........');
  expect(controlsOf(latest(offer))).toEqual([]);

  await pressAll([bob, ann], board, X_WINS);
  expect(await privately(bob.press(finished, 'Rematch'))).toContain(`/${board.id}`);
  expect(await privately(eve.press(finished, 'Rematch'))).toContain("Only this game's players");
});

test('both pressing Rematch at once makes one game with one board', async () => {
  const { world, discord, ann, bob, channel } = await startWorld();
  const finished = await duel(ann, bob, X_WINS);
  await Promise.all([ann, bob].map((person) => person.press(finished, 'Rematch')));
  expect(await world.liveGames(channel)).toMatchObject([{ state: 'playing' }]);
  expect(discord.messages.in(channel).map(controlsOf).slice(1).flat()).toEqual(['Style', 'Resign']);
});

test('a double click on Rematch starts one game', async () => {
  const { ann } = await startWorld({ random: firstFree });
  const finished = await solo(ann, BEATS_FIRST_FREE);
  const replies = await Promise.all([ann.press(finished, 'Rematch'), ann.press(finished, 'Rematch')]);
  expect(replies.map(isPrivate)).toEqual([false, true]);
  expect(textOf(replies[1])).toContain(`/${replies[0].id}`);
});

test('an offer that was declined can be made again', async () => {
  const { ann, bob } = await startWorld();
  const finished = await duel(ann, bob, X_WINS);
  await bob.press(await ann.press(finished, 'Rematch'), 'Decline');
  expect(textOf(await publicly(bob.press(finished, 'Rematch')))).toContain(`offers ${ann.mention} a rematch`);
});

test('a rematch waits for its place in the channel', async () => {
  const { ann, eve } = await startWorld({ random: firstFree });
  const finished = await solo(ann, BEATS_FIRST_FREE);
  const other = await start(eve);
  expect(await privately(ann.press(finished, 'Rematch'))).toContain('busy');
  await eve.press(other, 'Resign');
  expect(countMarks(await ann.press(finished, 'Rematch'))).toBe(1);
});

test('Harder climbs the levels, and ends at the top', async () => {
  const { ann } = await startWorld();
  const abort = (game) => publicly(ann.press(game, 'Resign'));
  let board = await abort(await start(ann));
  for (const level of ['easy', 'medium', 'hard', 'perfect']) {
    board = await abort(await publicly(ann.press(board, 'Harder')));
    expect(textOf(board)).toContain(`Bot (${level})`);
  }
  expect(controlsOf(board)).toEqual(['Rematch', 'More games']);
});
