import { describe, expect, test } from 'vitest';
import { parseBoard } from '../../src/judge/parser.js';
import { legalMoves, play, startPosition } from '../../src/rules/position.js';
import { cellsOf } from '../support/boards.js';
import { AMBIGUOUS_SPELLINGS, LOSSY_SPELLINGS, SPELLINGS } from './spellings.js';

function reachableBoards(position = startPosition('classic'), seen = new Set()) {
  const cells = cellsOf(position.board);
  if (seen.has(cells)) return seen;
  seen.add(cells);
  for (const cell of legalMoves(position)) reachableBoards(play(position, cell), seen);
  return seen;
}

const BOARDS = [...reachableBoards()];

/** The results are collected and checked once, because an `expect` costs more than a parse. */
function readAll(spell) {
  const misread = [];
  const errors = [];
  for (const cells of BOARDS) {
    const parsed = parseBoard(spell(cells));
    if ('error' in parsed) errors.push(parsed.error);
    else if (cellsOf(parsed.board) !== cells) misread.push(cells);
  }
  return { misread, errors };
}

describe('every reachable board', () => {
  test('is one of 5,478', () => {
    expect(BOARDS).toHaveLength(5478);
  });

  test.each(Object.entries(SPELLINGS))('is read rightly as %s', (_, spell) => {
    expect(readAll(spell)).toEqual({ misread: [], errors: [] });
  });

  test.each(Object.entries(AMBIGUOUS_SPELLINGS))('is read rightly as %s, or else called ambiguous', (_, spell) => {
    const { misread, errors } = readAll(spell);
    expect(misread).toEqual([]);
    expect(errors.filter((error) => !error.startsWith('ambiguous'))).toEqual([]);
    expect(errors.length).toBeLessThan(BOARDS.length / 8);
  });

  test.each(Object.entries(LOSSY_SPELLINGS))('is read rightly as %s, or else refused', (_, spell) => {
    expect(readAll(spell).misread).toEqual([]);
  });
});
