import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { chooseMove } from '../../src/opponents/choose.js';
import { seededRandom } from '../../src/opponents/random.js';
import { EXPECTED } from '../../src/opponents/score.js';
import { symmetriesOf } from '../../src/opponents/solvers/symmetry.js';
import { UltimateBoard, unpackMove } from '../../src/opponents/ultimate/board.js';
import { Evaluator } from '../../src/opponents/ultimate/evaluation.js';
import { searchUltimate } from '../../src/opponents/ultimate/search.js';
import weights from '../../src/opponents/ultimate/weights.json' with { type: 'json' };
import { boxOf, boxStates } from '../../src/rules/board.js';
import { legalMoves, outcomeOf, play, positionAfter, startPosition, toMove } from '../../src/rules/position.js';
import { anyPosition } from '../support/boards.js';
import { distinct, isUnfinished, playOut, sample, ultimateEnding, ultimateMinimax } from './support.js';

const START = startPosition('ultimate');
const SEEDED = { seed: 1 };

const anyGame = anyPosition(['ultimate']);
const randomGame = (seed) => playOut(START, { X: 'random', O: 'random' }, seededRandom(seed));
const winsInOne = (position) => legalMoves(position).filter((cell) => outcomeOf(play(position, cell))?.winner);
const search = (position, options) => searchUltimate(position, options, seededRandom(1));

afterEach(() => vi.restoreAllMocks());

describe('the bitboard', () => {
  test('follows the rules', () => {
    fc.assert(
      fc.property(anyGame, (position) => {
        const board = new UltimateBoard(position.moves);
        expect(distinct(board.legalMoves().map(unpackMove))).toEqual(legalMoves(position));
        expect(board.isWon).toBe(Boolean(outcomeOf(position)?.winner));
        if (isUnfinished(position)) expect(board.hasWinInOne).toBe(winsInOne(position).length > 0);
      }),
      { ...SEEDED, numRuns: 200 },
    );
  });

  test('is as it was after any move is taken back', () => {
    fc.assert(
      fc.property(anyGame, ({ moves }) => {
        const board = new UltimateBoard(moves);
        const before = JSON.stringify(board);
        for (const move of board.legalMoves()) {
          board.play(move);
          board.undo(move);
          expect(JSON.stringify(board)).toBe(before);
        }
      }),
      SEEDED,
    );
  });
});

test('an evaluation is never certain, and is the same for a rotated or reflected game', () => {
  const evaluator = new Evaluator(weights);
  fc.assert(
    fc.property(anyGame.filter(isUnfinished), fc.constantFrom(...symmetriesOf(9)), ({ moves }, symmetry) => {
      const expected = evaluator.evaluate(new UltimateBoard(moves));
      expect(Math.abs(expected)).toBeLessThan(1);
      expect(evaluator.evaluate(new UltimateBoard(moves.map((cell) => symmetry[cell])))).toBeCloseTo(expected, 5);
    }),
    SEEDED,
  );
});

describe('the search', () => {
  test('solves random endings as a plain minimax does, and on any budget proves only what is true', () => {
    const values = new Set();
    fc.assert(
      fc.property(fc.nat(), fc.nat(150), fc.constantFrom(0, 0.5), (seed, nodes, noise) => {
        const position = ultimateEnding(8, seededRandom(seed));
        const { value, best } = ultimateMinimax()(position);
        const solved = search(position, { nodes: 20_000, noise });
        expect(solved.isProven).toBe(true);
        for (const { cell, expected } of [solved, search(position, { nodes, noise })].filter(
          (found) => found.isProven,
        )) {
          expect(expected).toBe(EXPECTED[value]);
          expect(best).toContain(cell);
        }
        values.add(value);
      }),
      { ...SEEDED, numRuns: 60 },
    );
    expect(values).toEqual(new Set(['win', 'draw', 'loss']));
  });

  // These endings are too long for the rules' own positions, and long enough for every kind of pruning to act.
  test('proves of longer endings only what a search without pruning finds', () => {
    function resultOf(board, alpha = -1, beta = 1) {
      if (board.isWon) return -1;
      const moves = board.legalMoves();
      let best = moves.length === 0 ? 0 : alpha;
      for (const move of moves) {
        board.play(move);
        best = Math.max(best, 0 - resultOf(board, 0 - beta, 0 - best));
        board.undo(move);
        if (best >= beta) break;
      }
      return best;
    }
    const proven = [];
    fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 100, max: 10_000 }), (seed, nodes) => {
        const position = ultimateEnding(15, seededRandom(seed));
        const { cell, expected, isProven } = search(position, { nodes, noise: 0.02 });
        if (!isProven) return;
        expect(expected).toBe(resultOf(new UltimateBoard(position.moves)));
        expect(expected).toBe(0 - resultOf(new UltimateBoard([...position.moves, cell])));
        proven.push(expected);
      }),
      { ...SEEDED, numRuns: 60 },
    );
    expect(distinct(proven)).toEqual([-1, 0, 1]);
  });

  test('takes a win in one, and stops searching once it has seen it', () => {
    const won = Array.from({ length: 20 }, (_, seed) => randomGame(seed)).filter((end) => outcomeOf(end).winner);
    expect(won.length).toBeGreaterThan(10);
    for (const end of won) {
      const position = positionAfter('ultimate', end.moves.slice(0, -1));
      const { cell, nodes } = search(position, { nodes: 5000 });
      expect(outcomeOf(play(position, cell))?.winner).toBe(outcomeOf(end).winner);
      expect(nodes).toBeLessThanOrEqual(legalMoves(position).length);
    }
  });

  test('spends its nodes, and beyond them at most the moves of one position', () => {
    const { nodes } = search(START, { nodes: 700 });
    expect(nodes).toBeGreaterThanOrEqual(700);
    expect(nodes).toBeLessThanOrEqual(700 + 81);
  });

  test('stops when its time is up', () => {
    let now = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => now++);
    expect(search(START, { nodes: 500_000, milliseconds: 3 }).nodes).toBeLessThan(20_000);
  });

  test('gives a legal move even with no budget at all', () => {
    const position = play(START, 40);
    const cell = chooseMove(position, 'perfect', seededRandom(1), { nodes: 0, milliseconds: 0 });
    expect(legalMoves(position)).toContain(cell);
  });

  test('does not depend on what was searched before', () => {
    const first = search(play(START, 40), { nodes: 3000 });
    search(START, { nodes: 10_000 });
    expect(search(play(START, 40), { nodes: 3000 })).toEqual(first);
  });

  test('leaves out the move that it is told to', () => {
    const { cell } = search(START, { nodes: 1000 });
    expect(search(START, { nodes: 1000, except: cell }).cell).not.toBe(cell);
  });
});

describe('the levels', () => {
  test('a game against the top level cannot be replayed', () => {
    const reply = (position, random) => chooseMove(position, 'perfect', random, { nodes: 2000 });
    const games = Array.from({ length: 10 }, (_, seed) => {
      const random = seededRandom(seed);
      let position = START;
      while (position.moves.length < 30) {
        // The opponent always makes the same move in the same position.
        position = play(position, reply(position, toMove(position) === 'X' ? seededRandom(0) : random));
      }
      return String(position.moves);
    });
    expect(new Set(games).size).toBeGreaterThan(7);
  });

  const lateMoments = Array.from({ length: 30 }, (_, seed) => randomGame(seed)).flatMap(({ moves }) =>
    [1, 2, 3, 4].map((plies) => positionAfter('ultimate', moves.slice(0, -plies))),
  );

  test.each(['easy', 'medium', 'hard'])('%s never misses a win in one', (level) => {
    const chances = lateMoments.filter((position) => winsInOne(position).length > 0);
    expect(chances.length).toBeGreaterThan(10);
    for (const position of chances)
      expect(winsInOne(position)).toEqual(expect.arrayContaining(sample(position, level, 5)));
  });

  test('only easy sends the opponent to win the game when it need not', () => {
    const losesAtOnce = (position, cell) => winsInOne(play(position, cell)).length > 0;
    const avoidable = lateMoments.filter((position) =>
      legalMoves(position).some((cell) => !losesAtOnce(position, cell)),
    );
    const blunders = (level) =>
      avoidable.some((position) => distinct(sample(position, level, 4)).some((cell) => losesAtOnce(position, cell)));
    expect(['easy', 'medium', 'hard'].map(blunders)).toEqual([true, false, false]);
  });

  test('easy takes a small board that it can win', () => {
    const position = positionAfter('ultimate', [30, 10, 31, 13]);
    const [cell, ...others] = distinct(sample(position, 'easy', 20));
    expect(others).toEqual([]);
    expect(boxStates(play(position, cell).board)[boxOf(cell)]).toBe('X');
  });
});
