import { expect, test } from 'vitest';
import { controlsOf, isPrivate, textOf } from '../fake-discord/view.js';
import { configure, privately, publicly, solo, start } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

test('a loss offers Easier in place of Harder, and the game there has no data of the host', async () => {
  const { world, ann } = await startWorld();
  const board = await solo(ann, [0], { difficulty: 'medium' });
  const game = await world.gameOn(board);
  await world.store.games.save({ game: { ...game, data: { prize: 100 }, version: game.version + 1 } });
  const lost = await ann.press(board, 'Resign');
  expect(controlsOf(lost)).toEqual(['Rematch', 'Easier', 'Review', 'More games']);
  expect(await world.gameOn(await ann.press(lost, 'Easier'))).toMatchObject({ level: 'easy', data: null });
});

test('two taps reach any other variant or level, or an open challenge', async () => {
  const { world, ann, eve } = await startWorld();
  const finished = await ann.press(await start(ann, { difficulty: 'easy' }), 'Resign');
  const menu = await eve.press(finished, 'More games');
  expect(isPrivate(menu)).toBe(true);
  expect(controlsOf(menu)).toEqual([
    ...['4x4', '5x5', 'Misère', 'Vanishing', 'Ultimate'],
    ...['random', 'medium', 'hard', 'perfect', 'Open challenge'],
  ]);
  for (const [label, expected] of [
    ['Vanishing', { variant: 'vanishing', level: 'easy', players: { X: eve.id } }],
    ['hard', { variant: 'classic', level: 'hard' }],
    ['Open challenge', { variant: 'classic', level: null, state: 'invited' }],
  ]) {
    expect(await world.gameOn(await publicly(eve.press(menu, label)))).toMatchObject(expected);
    await eve.type('tictactoe resign');
  }
});

test('More games keeps the cooldown, and offers no challenge where nobody could accept', async () => {
  const { discord, ann, mia } = await startWorld();
  const menuOf = async (person) => person.press(await person.press(await start(person), 'Resign'), 'More games');
  await configure(mia, { 'cooldown-seconds': 60 });
  expect(await privately(ann.press(await menuOf(ann), '4x4'))).toContain('pause between games');
  const inDm = await menuOf(ann.in(discord.channel(null)));
  expect([controlsOf(inDm).at(-1), textOf(inDm).includes('anyone')]).toEqual(['perfect', false]);
});
