import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse, explain } from '../../src/opponents/analysis.js';
import { legalMoves, outcomeOf, play, positionAfter, toMove } from '../../src/rules/position.js';
import { after, anyPosition } from '../support/boards.js';
import { mistakesIn } from './support.js';

/** The winner with best play from here, by the solver, or `null` for a draw. */
function winnerFrom(position) {
  const outcome = outcomeOf(position);
  if (outcome) return outcome.winner;
  const mover = toMove(position);
  return { win: mover, draw: null, loss: mover === 'X' ? 'O' : 'X' }[analyse(position).value];
}

const winsAtOnce = (position) =>
  legalMoves(position).filter((cell) => outcomeOf(play(position, cell))?.winner === toMove(position));

function expectFork(position, cell) {
  const forked = play(position, cell);
  const threats = legalMoves(forked).map((reply) => winsAtOnce(play(forked, reply)));
  expect(winnerFrom(forked)).toBe(toMove(position));
  expect(threats.every((wins) => wins.length > 0)).toBe(true);
  expect(new Set(threats.flat()).size).toBeGreaterThanOrEqual(2);
}

/** What each reason claims about the position before the move, and the one after it. */
const CLAIMS = {
  missedWin: (before, _, { better }) => expect(winsAtOnce(before)).toContain(better),
  madeLine: (_, played) => expect(outcomeOf(played).line).toContain(played.moves.at(-1)),
  missedBlock(before, played, { better }) {
    expect(winsAtOnce(played)).toEqual([better]);
    expect(winsAtOnce(play(before, better))).toEqual([]);
  },
  missedFork: (before, _, { better }) => expectFork(before, better),
  allowedFork: (_, played, { reply }) => expectFork(played, reply),
  allowedForcedWin: (_, played, { reply }) => expect(winnerFrom(play(played, reply))).toBe(toMove(played)),
  missedForcedWin: (before, _, { better }) => expect(winnerFrom(play(before, better))).toBe(toMove(before)),
};

/** Checks a mistake against the solver, and returns its reason. */
function check(before, cell, explanation) {
  const played = play(before, cell);
  expect(winnerFrom(played)).not.toBe(winnerFrom(before));
  expect(winnerFrom(play(before, explanation.better))).toBe(winnerFrom(before));
  CLAIMS[explanation.reason](before, played, explanation);
  return explanation.reason;
}

test('every reason in the review of any 3x3 game is true, and all reasons occur', () => {
  const seen = new Set();
  fc.assert(
    fc.property(anyPosition(['classic', 'misere', 'vanishing']), (end) => {
      for (const { ply, ...explanation } of mistakesIn(end)) {
        seen.add(check(positionAfter(end.variant, end.moves.slice(0, ply)), end.moves[ply], explanation));
      }
    }),
    { numRuns: 200, seed: 1 },
  );
  expect([...seen].sort()).toEqual(Object.keys(CLAIMS).sort());
});

// Openings are left out, because solving them takes long.
test('the reason for any mistake on a large board is true', () => {
  const isLate = (position) => position.moves.length >= 8 && !outcomeOf(position);
  fc.assert(
    fc.property(anyPosition(['4x4', '5x5']).filter(isLate), (before) => {
      const { best } = analyse(before);
      for (const cell of legalMoves(before)
        .filter((move) => !best.includes(move))
        .slice(0, 3)) {
        check(before, cell, explain(before, cell, winnerFrom(play(before, cell)) ? 'loss' : 'draw'));
      }
    }),
    { numRuns: 30 },
  );
});

test.each([
  ['missedBlock', [0, 4, 1], 8, 'loss'],
  ['allowedFork', [0, 4, 8], 2, 'loss'],
  ['missedFork', [0, 1, 4, 8], 7, 'draw'],
])('the simplest reason is given: %s', (reason, moves, cell, left) => {
  expect(explain(after('classic', moves), cell, left).reason).toBe(reason);
});
