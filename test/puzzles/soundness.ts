import { expect } from 'vitest';
import { outcomeOf, play, startPosition, toMove } from '../../src/rules/position.js';
import { freeIn, other, plainSearch, put, textOf, winningCells } from './plain-search.js';

/** Checks a puzzle against the plain search. The solution of a quiet one threatens nothing. */
export function expectSound(puzzle, { winIn, isQuiet }) {
  const { position } = puzzle;
  const [board, mark] = [textOf(position), toMove(position)];
  expect(position.moves.reduce(play, startPosition(position.variant)), board).toEqual(position);
  expect(outcomeOf(position), board).toBeUndefined();
  expect(puzzle.winIn, board).toBe(winIn);

  const search = plainSearch(mark);
  const solutions = search.winningMoves(board, winIn);
  expect(search.canWin(board, winIn - 1), board).toBe(false);
  expect(solutions, board).toHaveLength(1);

  const threats = freeIn(board).filter((cell) => winningCells(put(board, cell, mark), mark).length > 0);
  expect(winningCells(board, other(mark)), `${board} begins with a forced block`).toEqual([]);
  expect(threats.filter((cell) => cell !== solutions[0]).length, board).toBeGreaterThanOrEqual(2);
  expect(threats.includes(solutions[0]), board).toBe(!isQuiet);
  expect(freeIn(board).length, board).toBeGreaterThanOrEqual(8);
}
