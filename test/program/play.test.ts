import { expect, test } from 'vitest';
import { cellsOf, countMarks, isClosed, openCellsOf, textOf } from '../fake-discord/view.js';
import { startDiscord, startProgram } from '../support/program.js';

test('with only a token, a game is played to its end at one request per interaction', async () => {
  const discord = await startDiscord();
  await startProgram(discord);
  const { ann } = discord.table();
  const requestsBefore = discord.api.requests;

  let board = await ann.type('tictactoe start');
  expect(cellsOf(board)).toBe('.........');
  board = await ann.press(board, 4);
  expect(countMarks(board)).toBe(2);
  while (!isClosed(board)) board = await ann.press(board, openCellsOf(board)[0]);

  expect(textOf(board)).toMatch(/wins|draw/i);
  expect(discord.api.requests - requestsBefore).toBe(discord.interactions.size);
});
