import { expect, test } from 'vitest';
import { analyse } from '../../src/opponents/analysis.js';
import { seededRandom } from '../../src/opponents/random.js';
import { outcomeOf, positionAfter, startPosition, toMove } from '../../src/rules/position.js';
import { after } from '../support/boards.js';
import { naiveMinimax, playOut, reachable, sample, vanishingAt } from './support.js';

const BOTH_PERFECT = { X: 'perfect', O: 'perfect' };

const marksByAge = ({ moves }) => moves.slice(-6).join('');

test('there are 128,170 states, 12,096 of them final', () => {
  const states = reachable('vanishing', (position) => marksByAge(position) + toMove(position));
  expect(states).toHaveLength(128_170);
  expect(states.filter(outcomeOf)).toHaveLength(12_096);
});

test('an edge wins, and a corner or the centre draws', () => {
  expect(analyse(startPosition('vanishing'))).toEqual({ value: 'win', best: [1, 3, 5, 7] });
  for (const cell of [0, 2, 4, 6, 8]) expect(analyse(after('vanishing', [cell])).value).toBe('draw');
});

test('X wins in 13 plies against the longest resistance', () => {
  for (let seed = 0; seed < 20; seed++) {
    const end = playOut(startPosition('vanishing'), BOTH_PERFECT, seededRandom(seed));
    expect([outcomeOf(end).winner, end.moves.length]).toEqual(['X', 13]);
  }
});

test('positions near the ply limit agree with a naive minimax, and perfect keeps their value', () => {
  const random = seededRandom(1);
  const naive = naiveMinimax((position) => `${marksByAge(position)} ${position.moves.length}`);
  for (let index = 0; index < 120; index++) {
    const position = vanishingAt(52 + (index % 8), random);
    expect(analyse(position), `${position.moves}`).toEqual(naive(position));
    expect(naive(position).best).toEqual(expect.arrayContaining(sample(position, 'perfect', 3)));
  }
});

test('a win counts if it falls on the last ply, and is a draw if it falls later', () => {
  const random = seededRandom(2);
  const seen = { onTheLastPly: 0, tooLate: 0 };
  for (let index = 0; index < 150; index++) {
    const late = vanishingAt(56 + (index % 2), random);
    const early = positionAfter('vanishing', late.moves.slice(50));
    if (analyse(early).value !== 'win') continue;
    const lastPly = 50 + playOut(early, BOTH_PERFECT, random).moves.length;
    expect(analyse(late).value).toBe(lastPly <= 60 ? 'win' : 'draw');
    if (lastPly === 60) seen.onTheLastPly++;
    if (lastPly > 60) seen.tooLate++;
  }
  expect(Math.min(seen.onTheLastPly, seen.tooLate)).toBeGreaterThan(0);
});

test.each(['random', 'perfect'])('perfect converts every won position against %s', (defender) => {
  const random = seededRandom(3);
  const positions = Array.from({ length: 180 }, (_, index) => vanishingAt(index % 60, random));
  const won = positions.filter((position) => analyse(position).value === 'win');
  expect(won.length).toBeGreaterThan(50);
  for (const position of won) {
    const levels = { X: defender, O: defender, [toMove(position)]: 'perfect' };
    expect(outcomeOf(playOut(position, levels, random)).winner).toBe(toMove(position));
  }
});
