import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { chooseMove } from '../../src/opponents/choose.js';
import { seededRandom } from '../../src/opponents/random.js';
import { cellOfMove, moveOfCell, UltimateBoard } from '../../src/opponents/ultimate/board.js';
import { searchTree } from '../../src/opponents/ultimate/search.js';
import { boxesInPlay, cellsOfBox } from '../../src/rules/nested.js';
import { legalMoves, outcomeOf, play, positionAfter, startPosition } from '../../src/rules/position.js';
import { anyPosition, cellsOf } from '../support/boards.js';
import { distinct, naiveMinimax, playOut } from './support.js';

const START = startPosition('ultimate');

function boardAfter(moves) {
  const board = new UltimateBoard();
  for (const cell of moves) board.play(moveOfCell(cell));
  return board;
}

const randomGame = (seed) => playOut(START, { X: 'random', O: 'random' }, seededRandom(seed));

const cellsLeft = ({ board }) =>
  boxesInPlay(board, undefined)
    .flatMap(cellsOfBox)
    .filter((cell) => !board[cell]).length;

afterEach(() => vi.restoreAllMocks());

describe('the bitboard', () => {
  test('follows the rules', () => {
    fc.assert(
      fc.property(anyPosition(['ultimate']), (position) => {
        const board = boardAfter(position.moves);
        expect(distinct(board.legalMoves().map(cellOfMove))).toEqual(legalMoves(position));
        expect(board.isOver).toBe(outcomeOf(position) !== undefined);
        expect(board.isWon).toBe(Boolean(outcomeOf(position)?.winner));
      }),
    );
  });

  test('scores a playout for the side that moved last', () => {
    for (let seed = 0; seed < 20; seed++) {
      const end = randomGame(seed);
      expect(boardAfter(end.moves).playOut(seededRandom(1))).toBe(outcomeOf(end).winner ? 1 : 0);
    }
  });
});

describe('the search', () => {
  test('plays seeded endings as a naive minimax does', () => {
    const values = new Set();
    for (let seed = 0; seed < 100; seed++) {
      const position = positionAfter('ultimate', randomGame(seed).moves.slice(0, -2 - (seed % 2)));
      if (cellsLeft(position) > 8) continue;
      const truth = naiveMinimax(({ board, moves }) => cellsOf(board) + moves.at(-1))(position);
      expect(truth.best).toContain(chooseMove(position, 'hard', seededRandom(seed)));
      values.add(truth.value);
    }
    expect(values).toEqual(new Set(['win', 'draw', 'loss']));
  });

  test('takes a win in one, and stops searching once it has seen it', () => {
    const won = Array.from({ length: 20 }, (_, seed) => randomGame(seed)).filter((end) => outcomeOf(end).winner);
    expect(won.length).toBeGreaterThan(10);
    for (const end of won) {
      const position = positionAfter('ultimate', end.moves.slice(0, -1));
      const { cell, playouts } = searchTree(position, { playouts: 5000, milliseconds: Infinity }, seededRandom(1));
      expect(outcomeOf(play(position, cell))?.winner).toBe(outcomeOf(end).winner);
      expect(playouts).toBeLessThanOrEqual(legalMoves(position).length);
    }
  });

  test('spends its playouts and no more', () => {
    expect(searchTree(START, { playouts: 700, milliseconds: Infinity }, seededRandom(1)).playouts).toBe(700);
  });

  test('stops when its time is up', () => {
    let now = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => now++);
    expect(searchTree(START, { playouts: 50_000, milliseconds: 3 }, seededRandom(1)).playouts).toBeLessThan(1000);
  });

  test('gives a legal move even with no budget at all', () => {
    const position = play(START, 40);
    const cell = chooseMove(position, 'perfect', seededRandom(1), { playouts: 0, milliseconds: 0 });
    expect(legalMoves(position)).toContain(cell);
  });
});
