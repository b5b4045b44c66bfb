import { ButtonStyle } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { buttonsOf, cellsOf, controlsOf, gridOf, pictureOf, textOf } from '../fake-discord/view.js';
import { configure, duel, pressAll, privately, start, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

function styleOf(board) {
  if (pictureOf(board)) return 'picture';
  return cellsOf(board) ? 'text' : textOf(board).includes('Row 1: ') ? 'spoken' : 'emoji';
}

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
  expect(await privately(ann.press(finished, 'Review'))).toContain('🅾️⭐◽');
  expect(styleOf(await eve.press(finished, 'Review'))).toBe('text');
});

test('emoji ultimate shows the won board, the board in play and the last move', async () => {
  const { ann, bob } = await startWorld();
  const board = await duel(ann, bob, [], { variant: 'ultimate', style: 'emoji' });
  await ann.press(board, 0);
  const lines = textOf(await pressAll([ann, bob], board, [3, 0, 4, 0, 5, 1]))
    .replaceAll('\u2002', ' ')
    .split('\n');
  expect(lines.slice(2, 8)).toEqual([
    '#️⃣ 1️⃣2️⃣3️⃣ 4️⃣5️⃣6️⃣ 7️⃣8️⃣9️⃣',
    '1️⃣ 🔷▪️🔷 🟨🟨🟨 ◽◽◽',
    '2️⃣ ▪️🔷▪️ 🟨🟨🟨 ◽◽◽',
    '3️⃣ 🔷▪️🔷 🟨🟨🟨 ◽◽◽',
    '',
    '4️⃣ ⭕◽◽ ⭕◽◽ ◽🅾️◽',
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

test('Style steps through three styles, for the board and the presser, and leaves the clock and the turn alone', async () => {
  const { world, discord, ann, bob, eve } = await startWorld();
  const board = await duel(ann, bob, [0, 4]);
  const { deadline, moves } = await world.gameOn(board);
  await world.pass(5);
  expect(await privately(eve.press(board, 'Style'))).toContain("someone else's");
  const step = async (person) => styleOf(await person.press(board, 'Style'));
  expect([await step(bob), await step(ann), await step(ann)]).toEqual(['picture', 'emoji', 'text']);
  expect(await world.gameOn(board)).toMatchObject({ deadline, moves });

  const defaults = [];
  for (const person of [ann, bob, eve]) defaults.push(await styleFor(person.in(discord.channel(null))));
  expect(defaults).toEqual(['text', 'picture', 'text']);
});

test("a double click on Style takes one step, from the server's style if the game has none", async () => {
  const { ann, mia } = await startWorld();
  await configure(mia, { style: 'picture' });
  const board = await start(ann);
  await ann.click(board, 'Style').reply();
  expect(styleOf(await ann.click(board, 'Style').reply())).toBe('emoji');
});

test('Style skips the picture where files may not be attached', async () => {
  const { discord } = await startWorld();
  const { ann } = discord.table({ denied: ['attach'] });
  expect(styleOf(await ann.press(await start(ann), 'Style'))).toBe('emoji');
});

test('a spoken board has no Style button, and an older button changes neither it nor a finished board', async () => {
  const { world, discord, ann, mia } = await startWorld();
  const board = await start(ann);
  await configure(mia, { style: 'spoken' });
  const spoken = await ann.click(board, 'Style').reply();
  expect([styleOf(spoken), controlsOf(spoken)]).toEqual(['spoken', ['Hint', 'Resign']]);

  const inDm = ann.in(discord.channel(null));
  const live = await start(inDm);
  await inDm.press(live, 'Resign');
  expect(styleOf(await inDm.click(live, 'Style').reply())).toBe('text');
  expect(await world.store.styles.get(ann.id)).toBeUndefined();
});

test.each(['text', 'picture', 'emoji'])('a 5x5 board in %s can be read when its rows wrap', async (style) => {
  const { ann, bob, mia } = await startWorld();
  await configure(mia, { 'o-emoji': '🐶' });
  const board = await duel(ann, bob, [1, 2], { variant: '5x5', style });
  const firstRow = gridOf(board).slice(0, 5);
  expect(firstRow.map(({ label = '', emoji }) => label + (emoji?.name ?? ''))).toEqual(['1', 'X', '🐶', '4', '5']);
  expect(buttonsOf(board.components[0])).toEqual([]);
  expect(pictureOf(board)?.description ?? textOf(board)).toMatch(/Row 5: |5 {5}\||5️⃣\u2002◽/);
});
