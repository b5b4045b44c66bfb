import { expect, onTestFinished, test, vi } from 'vitest';
import { Workers } from '../../src/opponents/engine-pool.js';
import { isCallback } from '../fake-discord/api.js';
import { cellsOf, controlsOf, gridOf, isClosed, isPrivate, textOf } from '../fake-discord/view.js';
import { DRAW, duel, firstFree, firstHint, O_WINS, pressAll, privately, solo, start } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

test('a hint names a best move in private, and a win with it does not count as one', async () => {
  const { ann } = await startWorld({ random: firstFree });
  const board = await solo(ann, [4, 2]);
  expect(await privately(firstHint(ann, board))).toContain('row 3, column 1. With best play from there, you win');
  expect(textOf(await ann.press(board, 6))).toContain('does not count as a win');
  expect(textOf(await ann.type('tictactoe stats'))).toContain('0 wins, 0 draws, 0 losses (and 1 game won with hints)');
});

test('the first hint says what it costs, and costs nothing if the player cancels', async () => {
  const { ann } = await startWorld({ random: firstFree });
  const board = await solo(ann, [4, 2]);
  const [question, lateQuestion] = [await ann.press(board, 'Hint'), await ann.press(board, 'Hint')];
  expect(textOf(question)).toBe('A game won with a hint does not count as a win.');
  await ann.press(question, 'Cancel');
  expect(textOf(await ann.press(board, 6))).not.toContain('hint');
  expect(await privately(ann.press(lateQuestion, 'Show the hint'))).toBe('That game is already over.');
});

test('following the hints holds the perfect bot to a draw, which suggests another variant', async () => {
  const { ann } = await startWorld();
  let board = await start(ann, { difficulty: 'perfect' });
  await firstHint(ann, board);
  while (!isClosed(board)) {
    const [, row, column] = /row (\d), column (\d).*it is a draw/.exec(await privately(ann.press(board, 'Hint')));
    board = await ann.press(board, (row - 1) * 3 + (column - 1));
  }
  expect(textOf(board)).toMatch(/It's a draw.\n.*start variant:Ultimate/);
});

test('hints are not for bystanders, nor for games between people', async () => {
  const { discord, ann, bob, eve } = await startWorld();
  const board = await duel(ann, bob);
  const custom_id = gridOf(board)[0].custom_id.replace('cell.0', 'hint');
  expect(await privately(ann.click(board, { custom_id }).reply())).toContain('only for games against the bot');
  const other = discord.table();
  expect(await privately(eve.in(other.channel).press(await start(other.ann), 'Hint'))).toContain("someone else's");
});

test('a review opens on the move that lost the game, and steps through the others in private', async () => {
  const { ann, bob, eve } = await startWorld();
  const finished = await duel(ann, bob, [4, 1, 0, 8, 6, 3, 2]);
  let review = await eve.press(finished, 'Review');
  expect(isPrivate(review)).toBe(true);
  expect(cellsOf(review)).toBe('.O..X....');
  expect(textOf(review)).toMatch(/Move 2 \(O at row 1, column 2\) threw away a draw. Better: row [13], column [13]\./);
  expect(textOf(review).match(/row 1, column 2|threw away/g)).toHaveLength(2);

  review = await eve.press(review, 'Previous');
  expect([cellsOf(review), textOf(review).includes('threw away')]).toEqual(['....X....', false]);
  expect(controlsOf(review)).toEqual(['Next', 'Go to move', 'Go to mistake', 'Try again from here']);

  review = await eve.press(review, 'Go to mistake');
  expect(cellsOf(review)).toBe('.O..X....');
  while (controlsOf(review).includes('Next')) review = await eve.press(review, 'Next');
  expect(cellsOf(review)).toBe(cellsOf(finished));
  expect(textOf(await eve.press(review, 'Previous'))).toContain('Move 6 of 7');
});

test('a review says when a win was thrown away, and when nothing was', async () => {
  const { ann, bob } = await startWorld();
  const reviewOf = async (cells) => privately(ann.press(await duel(ann, bob, cells), 'Review'));
  const drawn = await ann.press(await duel(ann, bob, DRAW), 'Review');
  expect(await privately(ann.press(drawn, 'Go to mistake'))).toContain(
    'Move 3 (X at row 1, column 3) threw away a win',
  );
  expect(await reviewOf([4, 0, 8, 2, 1, 7, 3, 5, 6])).toContain('No move threw away');
});

test('a review gives the reason, stars the better cell, and lets the reader try it with no record', async () => {
  const { world, channel, ann, bob, eve } = await startWorld();
  const finished = await duel(ann, bob, [0, 3, 1, 4, 8, 5]);
  let review = await eve.press(await eve.press(await eve.press(finished, 'Review'), 'Go to move'), '5');
  expect(textOf(review)).toContain('1   X | X | *');
  expect(textOf(review)).toContain('Better: row 1, column 3. That would have won at once.');

  const practice = await eve.press(review, 'Try again from here');
  expect([isPrivate(practice), cellsOf(practice)]).toEqual([true, 'XX.OO....']);
  expect(await privately(eve.click(practice, 8).reply())).toContain('The bot wins');
  expect(await privately(eve.click(practice, 2).reply())).toContain('You win!');
  expect([await world.liveGames(channel), await world.store.games.countFinished()]).toEqual([[], 1]);
  expect(textOf(await eve.type('tictactoe stats'))).toContain('No finished games');

  review = await eve.press(review, 'Go to mistake');
  expect(textOf(review)).toContain('Move 2 of 6');
  const onTakenCell = { custom_id: gridOf(practice)[0].custom_id };
  expect(await privately(eve.click(practice, onTakenCell).reply())).toContain('damaged');
});

test('trying ultimate again picks a small board first, and Back returns', async () => {
  const { ann } = await startWorld();
  const board = await pressAll([ann], await start(ann, { variant: 'ultimate' }), [4, 0]);
  const whole = await ann.press(await ann.press(await ann.press(board, 'Resign'), 'Review'), 'Try again from here');
  const zoomed = await ann.press(whole, 2);
  expect(textOf(zoomed)).toContain('top right small board');
  expect((await ann.press(zoomed, 'Back')).components).toEqual(whole.components);
});

test('early in ultimate a hint is an estimate, and a review that finds nothing does not call the game flawless', async () => {
  const { ann } = await startWorld();
  const board = await pressAll([ann], await start(ann, { variant: 'ultimate' }), [4, 0]);
  expect(await privately(firstHint(ann, board))).toMatch(
    /^Try the [a-z ]+ cell of the [a-z ]+ small board. By the bot's estimate, /,
  );
  const review = await privately(ann.press(await ann.press(board, 'Resign'), 'Review'));
  expect(review).toMatch(/^-# Who stood better \(with estimates\).*but it may have missed one\.$/s);
  expect(review).not.toContain('threw away');
});

test('a review opens with a chart, which the pages after it leave out', async () => {
  const { ann, bob } = await startWorld();
  const review = await ann.press(await duel(ann, bob, O_WINS), 'Review');
  expect(textOf(review)).toContain('-# Who stood better\n`▄▇▇▇▁▁` ↑X ↓O\n**Move 2 of 6**');
  expect(textOf(await ann.press(review, 'Next'))).toMatch(/^\*\*Move 3 of 6/);
});

test('a slow review is acknowledged in time, arrives in private, and is not computed again for its pages', async () => {
  const { discord, ann } = await startWorld();
  const board = await pressAll([ann], await start(ann, { variant: 'ultimate' }), [4, 0]);
  const finished = await ann.press(board, 'Resign');

  // The first search waits until Discord has been asked for more time.
  const deferred = new Promise((resolve) => discord.api.intercept((call) => void (isCallback(call) && resolve())));
  const search = vi.spyOn(Workers.prototype, 'call').mockImplementationOnce(async function (...request) {
    vi.advanceTimersByTime(1800);
    vi.useRealTimers();
    await deferred;
    return this.call(...request);
  });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => {
    vi.useRealTimers();
    search.mockRestore();
  });

  const click = ann.click(finished, 'Review');
  const review = await click.reply();
  expect([click.callbacks, isPrivate(review)]).toEqual([[6], true]);
  search.mockClear();
  expect(textOf(await ann.press(review, 'Next'))).toContain('Move 2 of 2');
  expect(search).not.toHaveBeenCalled();
});
