import { ButtonStyle } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { cellsOf, gridOf, textOf } from '../fake-discord/view.js';
import { configure, duel, pressAll, privately, start, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const styleOf = (board) => (cellsOf(board) ? 'text' : textOf(board).includes('Row 1: ') ? 'spoken' : 'emoji');

/** Starts and aborts a game, and returns its style. */
const styleFor = async (person, options) => styleOf(await person.press(await start(person, options), 'Resign'));

test("a person's style is remembered everywhere, wins over the server's, and is erased by forget", async () => {
  const { discord, ann, mia } = await startWorld();
  expect(await styleFor(ann)).toBe('text');
  expect(await configure(mia, { style: 'emoji' })).toContain('`style` **emoji');
  expect(await styleFor(ann)).toBe('emoji');
  expect(await styleFor(ann, { style: 'spoken' })).toBe('spoken');
  expect([await styleFor(ann), await styleFor(ann.in(discord.channel(null)))]).toEqual(['spoken', 'spoken']);
  await ann.press(await ann.type('tictactoe forget'), 'Yes, erase my records');
  expect(await styleFor(ann)).toBe('emoji');
});

test('the board is spoken if either player chose that, and a review is in the style of its reader', async () => {
  const { ann, bob, eve } = await startWorld();
  await styleFor(bob, { style: 'spoken' });
  const open = await start(ann, { open: true, first: 'me', style: 'emoji' });
  const board = await pressAll([ann, bob], await bob.press(open, 'Accept'), X_WINS.slice(0, 2));
  expect(textOf(board)).toContain('Row 1: X, empty, empty.\nRow 2: O (last move), empty, empty.');
  expect(
    gridOf(board)
      .slice(0, 2)
      .map(({ label }) => label),
  ).toEqual(['Row 1, column 1: X', 'Row 1, column 2: empty']);

  const finished = await pressAll([ann, bob], board, X_WINS.slice(2));
  expect(await privately(ann.press(finished, 'Review'))).toContain('❎▫️▫️');
  expect(styleOf(await eve.press(finished, 'Review'))).toBe('text');
});

test('emoji ultimate shows the won board, the board in play and the last move', async () => {
  const { ann, bob } = await startWorld();
  const board = await duel(ann, bob, [], { variant: 'ultimate', style: 'emoji' });
  await ann.press(board, 0);
  const lines = textOf(await pressAll([ann, bob], board, [3, 0, 4, 0, 5, 1]))
    .replaceAll('\u2003', ' ')
    .split('\n');
  expect(lines.slice(2, 7)).toEqual([
    '🔷⬛🔷 🟨🟨🟨 ▫️▫️▫️',
    '⬛🔷⬛ 🟨🟨🟨 ▫️▫️▫️',
    '🔷⬛🔷 🟨🟨🟨 ▫️▫️▫️',
    '',
    '⭕▫️▫️ ⭕▫️▫️ ▫️🅾️▫️',
  ]);
});

test('after a pick in ultimate, only that small board is in brackets', async () => {
  const { ann } = await startWorld();
  const picked = await ann.press(await start(ann, { variant: 'ultimate' }), 2);
  expect(textOf(picked).match(/\[\. \. \.\]/g)).toHaveLength(3);
});

test('with custom emoji the board says which is which, and the line that loses misère is not green', async () => {
  const { ann, bob, mia } = await startWorld();
  await configure(mia, { 'x-emoji': '🐱', 'o-emoji': '🐶' });
  const board = await duel(ann, bob, X_WINS, { variant: 'misere' });
  expect(textOf(board)).toContain(`**X** 🐱 ${ann.mention}  ·  **O** 🐶 ${bob.mention}`);
  const { Danger, Secondary } = ButtonStyle;
  expect(gridOf(board).map(({ style }) => style)).toEqual([...Array(3).fill(Danger), ...Array(6).fill(Secondary)]);
});
