import { expect, test } from 'vitest';
import { LEVELS } from '../../src/opponents/levels.js';
import { pick, seededRandom } from '../../src/opponents/random.js';
import { boxStates } from '../../src/rules/board.js';
import { legalMoves, outcomeOf, positionAfter } from '../../src/rules/position.js';
import { rulesOf, VARIANTS } from '../../src/rules/variants.js';
import { cellsOf, controlsOf, gridOf, isClosed, openCellsOf, textOf } from '../fake-discord/view.js';
import { duel, playOut, pressAll, privately, publicly, start, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const cellsAfter = ({ board }) => board.map((mark) => mark ?? '.').join('');

/** Ultimate stops showing the cells of a small board once that is closed. */
const showsEveryCell = ({ variant, board }) =>
  variant !== 'ultimate' || boxStates(board).every((state) => state === 'open');

test.each(VARIANTS)('%s is played to its end by buttons, against the bot', async (variant) => {
  const { world, ann } = await startWorld();
  const random = seededRandom(2);
  const board = await playOut(ann, await start(ann, { variant, difficulty: 'easy' }), (cells) => pick(cells, random));
  const { moves, ending } = await world.gameOn(board);
  const position = positionAfter(variant, moves);
  if (showsEveryCell(position)) expect(cellsOf(board)).toBe(cellsAfter(position));
  expect(ending.winner).toBe(outcomeOf(position).winner);
});

test.each(VARIANTS)('%s is played to its end by typed moves, between people', async (variant) => {
  const { ann, bob } = await startWorld();
  const random = seededRandom(3);
  const { size } = rulesOf(variant);
  let board = await duel(ann, bob, [], { variant });
  for (let position = positionAfter(variant, []); !outcomeOf(position); ) {
    const cell = pick(legalMoves(position), random);
    const place = { row: Math.floor(cell / size) + 1, column: (cell % size) + 1 };
    board = await publicly([ann, bob][position.moves.length % 2].type('tictactoe move', place));
    position = positionAfter(variant, [...position.moves, cell]);
    if (showsEveryCell(position)) expect(cellsOf(board)).toBe(cellsAfter(position));
  }
  expect(isClosed(board)).toBe(true);
});

test.each(LEVELS)('the %s level opens every variant', async (difficulty) => {
  const { discord } = await startWorld();
  for (const variant of VARIANTS) {
    const board = await start(discord.table().ann, { variant, difficulty, first: 'opponent' });
    const name = variant === 'ultimate' && difficulty === 'perfect' ? 'strongest' : difficulty;
    expect(textOf(board)).toContain(`**X** Bot (${name})`);
    expect(cellsOf(board).replaceAll('.', '')).toBe('X');
  }
});

test('in misère the line loses', async () => {
  const { ann, bob } = await startWorld();
  expect(textOf(await duel(ann, bob, X_WINS, { variant: 'misere' }))).toContain(`${bob.mention} wins!`);
});

test('in vanishing the oldest mark is shown in lower case, cannot be chosen, and goes', async () => {
  const { ann, bob } = await startWorld();
  const board = await duel(ann, bob, [0, 3, 1, 4, 8, 2], { variant: 'vanishing' });
  expect(gridOf(board)[0]).toMatchObject({ label: 'x', disabled: true });
  expect(await privately(ann.type('tictactoe move', { row: 1, column: 1 }))).toContain('taken');
  expect(cellsOf(await ann.press(board, 5))).toBe('.XOOOX..X');
});

test('in ultimate a free choice picks the small board first, with no write, and Back returns', async () => {
  const { world, ann, bob, channel } = await startWorld();
  const whole = await duel(ann, bob, [], { variant: 'ultimate' });
  const before = await world.liveGames(channel);
  expect(await privately(bob.press(whole, 2))).toContain('not your turn');
  const zoomed = await ann.press(whole, 2);
  expect(textOf(zoomed)).toContain('rows 1–3, columns 7–9');
  expect(controlsOf(zoomed)).toEqual(['Back', 'Style', 'Resign']);
  expect((await ann.press(zoomed, 'Back')).components).toEqual(whole.components);
  expect(await world.liveGames(channel)).toEqual(before);

  const sent = await pressAll([ann], whole, [2, 6]);
  expect(textOf(sent)).toContain('rows 7–9, columns 1–3');
  expect(controlsOf(sent)).toEqual(['Style', 'Resign']);
  expect(openCellsOf(sent)).toHaveLength(9);
  expect(await privately(bob.type('tictactoe move', { row: 1, column: 1 }))).toContain('not in a small board in play');
});
