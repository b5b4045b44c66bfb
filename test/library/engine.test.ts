import { expect, test } from 'vitest';
import * as engine from '../../src/engine.js';

const { analyse, chooseMove, draw, judge, legalMoves, outcomeOf, play, seededRandom, startPosition, toMove } = engine;

test.each(engine.VARIANTS)('a game of %s can be played with the engine alone', (variant) => {
  const random = seededRandom(1);
  let position = startPosition(variant);
  while (!outcomeOf(position)) {
    const cell = chooseMove(position, toMove(position) === 'X' ? 'easy' : undefined, random);
    expect(legalMoves(position)).toContain(cell);
    position = play(position, cell);
  }
  expect(play(position, 0)).toBe('gameOver');
  expect(() => chooseMove(position)).toThrow('The game is over.');
});

test('what is drawn can be judged and analysed', () => {
  const position = [0, 3, 1, 4].reduce(play, startPosition());
  expect(analyse(position)).toMatchObject({ value: 'win', best: expect.arrayContaining([2]) });
  expect(judge(draw(play(position, 2)))).toMatchObject({ winner: 'X', line: [0, 1, 2] });
  expect(judge('XO')).toEqual({ error: 'cellCount', count: 2 });
});

test('the functions can be handed to map, which passes an index as well', () => {
  const positions = engine.VARIANTS.map(startPosition);
  expect(positions.map(draw)).toEqual(positions.map((position) => draw(position)));
});

test('an unknown name, or a question that has no answer, is a clear error', () => {
  expect(() => startPosition('chess')).toThrow(/one of classic, .* but got chess/);
  expect(() => chooseMove(startPosition(), 'Hard')).toThrow(/one of random, .* but got Hard/);
  expect(() => analyse(startPosition('ultimate'))).toThrow(/ultimate/);
});
