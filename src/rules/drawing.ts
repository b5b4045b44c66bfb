import { type Board, type Cell, type Line, type Mark, sizeOf, upTo } from './board.js';
import { type Box, type BoxState, boxesInPlay, boxStates, cellIn } from './nested.js';
import { fadingCells, outcomeOf, type Position } from './position.js';
import { rulesOf } from './variants.js';

/** Turns a mark into the text that stands for it, one column wide. */
export type Pen = (mark: Mark, isFading: boolean) => string;

const plainPen: Pen = (mark, isFading) => (isFading ? mark.toLowerCase() : mark);

interface Emphasis {
  readonly line?: Line | null;
  readonly fading?: readonly Cell[];
  readonly pen?: Pen;
}

const THREE = upTo(3);

/** The ASCII board of a position, at most 25 columns wide. */
export function draw(position: Position, pen: Pen = plainPen): string {
  if (rulesOf(position.variant).nested) return drawNested(position, pen);
  return drawBoard(position.board, { line: outcomeOf(position)?.line, fading: fadingCells(position), pen });
}

/** A grid with numbered rows and columns. The marks of a completed line stand in brackets. */
export function drawBoard(board: Board, { line, fading, pen = plainPen }: Emphasis = {}): string {
  const size = sizeOf(board);
  const cells = board.map((mark, cell) => {
    const sign = mark ? pen(mark, fading?.includes(cell) ?? false) : ' ';
    return line?.includes(cell) ? `[${sign}]` : ` ${sign} `;
  });
  const numbers = upTo(size).map((index) => index + 1);
  const rows = numbers.map((row) => `${row}  ${cells.slice((row - 1) * size, row * size).join('|')}`.trimEnd());
  return `    ${numbers.join('   ')}\n${rows.join(`\n   ${'---|'.repeat(size - 1)}---\n`)}`;
}

/** What fills the gaps of a closed small board. Letters and dots are kept for the cells themselves. */
const HATCHING: Record<BoxState, string> = { X: '*', O: '#', full: '~', open: ' ' };

function drawNested(position: Position, pen: Pen): string {
  const { board, moves } = position;
  const states = boxStates(board);
  const outcome = outcomeOf(position);
  const bracketed = outcome ? (outcome.line ?? []) : boxesInPlay(board, moves.at(-1));

  const drawStrip = (box: Box, row: number): string => {
    const gap = HATCHING[states[box] ?? 'open'];
    const marks = THREE.map((column) => board[cellIn(box, row * 3 + column)]);
    const strip = marks.map((mark) => (mark ? pen(mark, false) : '.')).join(gap);
    return bracketed.includes(box) ? `[${strip}]` : `${gap}${strip}${gap}`;
  };
  const drawRow = (band: number, row: number): string =>
    `${band * 3 + row + 1} ${THREE.map((column) => drawStrip(band * 3 + column, row)).join('|')}`.trimEnd();

  const bands = THREE.map((band) => THREE.map((row) => drawRow(band, row)).join('\n'));
  return `   1 2 3   4 5 6   7 8 9\n${bands.join('\n  -------|-------|-------\n')}`;
}
