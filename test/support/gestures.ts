// What people do, in the words that tests are written in.
import { expect } from 'vitest';
import { isClosed, isPrivate, openCellsOf, textOf } from '../fake-discord/view.js';

/** Moves in turn, X first, on a 3x3 board. */
export const X_WINS = [0, 3, 1, 4, 2];
export const O_WINS = [0, 3, 1, 4, 8, 5];
export const DRAW = [0, 1, 2, 4, 3, 5, 7, 6, 8];

/** Under this source the random bot takes the first free cell, and so loses to `BEATS_FIRST_FREE`. */
export const firstFree = () => 0;
export const BEATS_FIRST_FREE = [4, 2, 6];

/** The text of an answer that must be private. */
export async function privately(reply) {
  const message = await reply;
  expect(message && isPrivate(message), `a private answer, not: ${message && textOf(message)}`).toBe(true);
  return textOf(message);
}

/** An answer that must be there for all to see. */
export async function publicly(reply) {
  const message = await reply;
  expect(message && !isPrivate(message), `a public answer, not: ${message && textOf(message)}`).toBe(true);
  return message;
}

export const start = (person, options) => publicly(person.type('tictactoe start', options));

/** The players press `cells` in turn. */
export async function pressAll(players, message, cells) {
  let board = message;
  for (const [ply, cell] of cells.entries()) board = await publicly(players[ply % players.length].press(board, cell));
  return board;
}

export const solo = async (person, cells = [], options = {}) => pressAll([person], await start(person, options), cells);

/** `x` challenges `o` and moves first. */
export async function duel(x, o, cells = [], options = {}) {
  const invitation = await start(x, { opponent: o, first: 'me', ...options });
  return pressAll([x, o], await publicly(o.press(invitation, 'Accept')), cells);
}

/** Plays against the bot until the board closes. */
export async function playOut(person, message, choose = (cells) => cells[0]) {
  let board = message;
  while (!isClosed(board)) board = await publicly(person.press(board, choose(openCellsOf(board))));
  return board;
}

export const configure = (manager, options) => privately(manager.type('tictactoe-admin settings', options));

/** Presses Resign in a rated game, and says yes. The answer is private, and the outbox closes the board. */
export const resignRated = async (person, board) => person.press(await person.press(board, 'Resign'), 'Yes, resign');

/** Takes a game's first hint, which asks first. */
export const firstHint = async (person, board) => person.press(await person.press(board, 'Hint'), 'Show the hint');
