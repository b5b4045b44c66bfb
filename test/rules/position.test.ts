import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boxOf, cellAt, cellIn, cellsOfBox, coordinatesOf, linesOf, spotOf } from '../../src/rules/board.js';
import { fadingCells, legalMoves, outcomeOf, play, startPosition } from '../../src/rules/position.js';
import { rulesOf } from '../../src/rules/variants.js';
import { after, anyPosition, cellsOf } from '../support/boards.js';

describe('classic', () => {
  test('the whole tree has the known counts', () => {
    const finals = { X: 0, O: 0, null: 0 };
    const seen = new Map();
    // The games that follow a position do not depend on how it was reached, so they are counted once for each.
    const gamesFrom = (position) => {
      const key = cellsOf(position.board);
      if (seen.has(key)) return seen.get(key);
      const games = { X: 0, O: 0, null: 0 };
      const outcome = outcomeOf(position);
      if (outcome) for (const counts of [games, finals]) counts[outcome.winner]++;
      for (const cell of legalMoves(position)) {
        for (const [winner, count] of Object.entries(gamesFrom(play(position, cell)))) games[winner] += count;
      }
      seen.set(key, games);
      return games;
    };
    expect(gamesFrom(startPosition())).toEqual({ X: 131_184, O: 77_904, null: 46_080 });
    expect(finals).toEqual({ X: 626, O: 316, null: 16 });
    expect(seen.size).toBe(5478);
  });

  test('a win on the last free cell is a win', () => {
    expect(outcomeOf(after('classic', [0, 1, 2, 3, 4, 5, 7, 6, 8]))).toEqual({ winner: 'X', line: [0, 4, 8] });
  });

  test('a game is not drawn while a move is left', () => {
    expect(outcomeOf(after('classic', [0, 1, 2, 4, 3, 5, 7, 6]))).toBeUndefined();
  });

  test.each([-1, 9, 1.5, Number.NaN])('%s is off the board', (cell) => {
    expect(play(startPosition(), cell)).toBe('offBoard');
  });
});

describe('variants', () => {
  test('each board has all its lines', () => {
    expect([linesOf(3, 3).length, linesOf(4, 4).length, linesOf(5, 4).length]).toEqual([8, 10, 28]);
  });

  test('on 5x5 a short diagonal wins, and a run does not wrap round the edge', () => {
    expect(outcomeOf(after('5x5', [1, 0, 7, 5, 13, 10, 19]))).toEqual({ winner: 'X', line: [1, 7, 13, 19] });
    expect(outcomeOf(after('5x5', [3, 10, 4, 12, 5, 20, 6]))).toBeUndefined();
  });

  test('in misère a line loses', () => {
    expect(outcomeOf(after('misere', [0, 3, 1, 4, 2]))).toEqual({ winner: 'O', line: [0, 1, 2] });
  });

  test('in vanishing the oldest mark cannot be chosen, and leaves before a win is checked', () => {
    const position = after('vanishing', [0, 3, 1, 4, 6, 8]);
    expect(fadingCells(position)).toEqual([0, 3]);
    expect(play(position, 0)).toBe('cellTaken');
    expect(cellsOf(play(position, 2).board)).toBe('.XXOO.X.O');
    expect(outcomeOf(play(position, 2))).toBeUndefined();
  });

  test('vanishing is drawn after 60 plies', () => {
    const moves = Array.from({ length: 60 }, (_, ply) => [0, 1, 2, 4, 3, 5, 7, 6][ply % 8]);
    expect(outcomeOf(after('vanishing', moves.slice(0, 59)))).toBeUndefined();
    expect(outcomeOf(after('vanishing', moves))).toEqual({ winner: null, line: null });
  });

  test('in ultimate a move names the next small board, and a closed one frees the choice', () => {
    expect(legalMoves(after('ultimate', [cellIn(4, 2)]))).toEqual(cellsOfBox(2));
    expect(play(after('ultimate', [cellIn(4, 2)]), cellIn(3, 0))).toBe('wrongBox');
    const won = after('ultimate', [cellIn(0, 3), cellIn(3, 0), cellIn(0, 4), cellIn(4, 0), cellIn(0, 5), cellIn(5, 0)]);
    expect(new Set(legalMoves(won).map(boxOf))).toEqual(new Set([1, 2, 3, 4, 5, 6, 7, 8]));
    expect(play(won, cellIn(0, 0))).toBe('wrongBox');
  });

  test('the ultimate tree starts with the counts that follow from its rules', () => {
    const count = (position, depth) =>
      depth === 0 ? 1 : legalMoves(position).reduce((sum, cell) => sum + count(play(position, cell), depth - 1), 0);
    expect([1, 2, 3].map((depth) => count(startPosition('ultimate'), depth))).toEqual([81, 720, 6336]);
  });
});

describe('in every variant', () => {
  test('exactly the legal moves can be played, and a move changes nothing but its result', () => {
    fc.assert(
      fc.property(anyPosition(), (position) => {
        const before = structuredClone(position);
        const playable = [...position.board.keys()].filter((cell) => typeof play(position, cell) !== 'string');
        expect(playable).toEqual(legalMoves(position));
        expect(playable.length === 0).toBe(outcomeOf(position) !== undefined);
        expect(position).toEqual(before);
      }),
      { numRuns: 300 },
    );
  });

  test('a completed line holds the last move', () => {
    fc.assert(
      fc.property(anyPosition(), (position) => {
        const line = outcomeOf(position)?.line;
        fc.pre(Boolean(line));
        const last = position.moves.at(-1);
        expect(line).toContain(rulesOf(position.variant).nested ? boxOf(last) : last);
      }),
    );
  });

  test('a cell and its names convert both ways', () => {
    for (let cell = 0; cell < 81; cell++) {
      expect(cellAt(coordinatesOf(cell, 9), 9)).toBe(cell);
      expect(cellIn(boxOf(cell), spotOf(cell))).toBe(cell);
    }
  });
});
