import fc from 'fast-check';
import { expect, test } from 'vitest';
import { POSITION_CODE, PRACTICE_CELL, parsePosition, writePosition } from '../../commands/review.js';
import { upTo } from '../../src/rules/board.js';
import { positionAfter } from '../../src/rules/position.js';
import { VARIANTS } from '../../src/rules/variants.js';
import { after, anyPosition } from '../support/boards.js';

test('a position is read back as it was written', () => {
  fc.assert(
    fc.property(anyPosition(), (position) => {
      expect(parsePosition(writePosition(position))).toEqual(position);
    }),
    { numRuns: 60 },
  );
});

test('the largest code that 81 moves could have fits in a button', () => {
  const largest = positionAfter('ultimate', upTo(81).toReversed());
  expect(writePosition(largest)).toMatch(POSITION_CODE);
  expect(PRACTICE_CELL.id({ position: largest, cell: 80 }).length).toBeLessThanOrEqual(100);
});

test('any other code is refused, unless it holds legal moves', () => {
  fc.assert(
    fc.property(fc.constantFrom(...VARIANTS), fc.stringMatching(/^[\w-]{0,6}$/), (variant, digits) => {
      const position = parsePosition(`${variant}_${digits}`);
      expect(position && after(variant, position.moves)).toEqual(position);
    }),
  );
});
