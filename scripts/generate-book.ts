// Writes the opening book of 5x5. Run with: npx tsx scripts/generate-book.ts
import { writeFileSync } from 'node:fs';
import { sidesOf } from '../src/opponents/bitboard.js';
import { BOOK_PLIES, BOOK_SIGNS, diagramOf } from '../src/opponents/solvers/solvers.js';
import { symmetriesOf } from '../src/opponents/solvers/symmetry.js';
import { ThreatSearch, valueFrom } from '../src/opponents/solvers/threat-search.js';
import { legalMoves, type Position, positionAfter, startPosition } from '../src/rules/position.js';
import { rulesOf } from '../src/rules/variants.js';

const VARIANT = '5x5';
const rules = rulesOf(VARIANT);
const symmetries = symmetriesOf(rules.size);
const search = new ThreatSearch(rules);

/** The positions one move on, with one standing for all that are turns or reflections of each other. */
function successors(positions: Position[]): Position[] {
  const distinct = new Map<string, Position>();
  for (const position of positions) {
    for (const cell of legalMoves(position)) {
      const next = positionAfter(VARIANT, [...position.moves, cell]);
      const isNew = symmetries.every((symmetry) => !distinct.has(diagramOf(next.board, symmetry)));
      if (isNew) distinct.set(next.board.map((mark) => mark ?? '.').join(''), next);
    }
  }
  return [...distinct.values()];
}

function pageOf(position: Position): string {
  const { mine, theirs } = sidesOf(position);
  return position.board
    .map((mark, cell) => mark ?? BOOK_SIGNS[valueFrom((goal) => search.reachesBy(cell, goal, mine, theirs))])
    .join('');
}

const pages: string[] = [];
for (let ply = 0, positions = [startPosition(VARIANT)]; ply <= BOOK_PLIES; ply++, positions = successors(positions)) {
  pages.push(...positions.map(pageOf));
}

const file = new URL('../src/opponents/solvers/book.json', import.meta.url);
writeFileSync(file, `${JSON.stringify({ [VARIANT]: pages }, null, 2)}\n`);
console.log(`Wrote ${pages.length} positions to ${file.pathname}`);
