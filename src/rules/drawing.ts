import { type Board, type Cell, type Line, sizeOf, upTo } from './board.js';
import { type Box, type BoxState, boxesInPlay, boxStates, cellIn } from './nested.js';
import { fadingCells, outcomeOf, type Position } from './position.js';
import { rulesOf } from './variants.js';

interface Highlights {
  readonly line?: Line | null;
  readonly fading?: readonly Cell[];
}

const THREE = upTo(3);

/** The ASCII board of a position, at most 25 columns wide. */
export function draw(position: Position): string {
  if (rulesOf(position.variant).nested) return drawNested(position);
  return drawBoard(position.board, { line: outcomeOf(position)?.line, fading: fadingCells(position) });
}

/**
 * Draws a grid with numbered rows and columns. The marks of `line` are in brackets, and `fading` marks in lower case.
 */
export function drawBoard(board: Board, { line, fading }: Highlights = {}): string {
  const size = sizeOf(board);
  const cells = board.map((mark, cell) => {
    const symbol = (fading?.includes(cell) ? mark?.toLowerCase() : mark) ?? ' ';
    return line?.includes(cell) ? `[${symbol}]` : ` ${symbol} `;
  });
  const numbers = upTo(size).map((index) => index + 1);
  const rows = numbers.map((row) => `${row}  ${cells.slice((row - 1) * size, row * size).join('|')}`.trimEnd());
  return `    ${numbers.join('   ')}\n${rows.join(`\n   ${'---|'.repeat(size - 1)}---\n`)}`;
}

/**
 * The character between the cells of a small board, which shows who has won it. It is never a letter or a dot, because
 * those stand for cells.
 */
const FILLERS: Record<BoxState, string> = { X: '*', O: '#', full: '~', open: ' ' };

function drawNested(position: Position): string {
  const { board, moves } = position;
  const states = boxStates(board);
  const outcome = outcomeOf(position);
  const bracketed = outcome ? (outcome.line ?? []) : boxesInPlay(board, moves.at(-1));

  const drawRowOfBox = (box: Box, row: number): string => {
    const gap = FILLERS[states[box] ?? 'open'];
    const marks = THREE.map((column) => board[cellIn(box, row * 3 + column)]);
    const text = marks.map((mark) => mark ?? '.').join(gap);
    return bracketed.includes(box) ? `[${text}]` : `${gap}${text}${gap}`;
  };
  const drawRow = (boxRow: number, row: number): string =>
    `${boxRow * 3 + row + 1} ${THREE.map((column) => drawRowOfBox(boxRow * 3 + column, row)).join('|')}`.trimEnd();

  const boxRows = THREE.map((boxRow) => THREE.map((row) => drawRow(boxRow, row)).join('\n'));
  return `   1 2 3   4 5 6   7 8 9\n${boxRows.join('\n  -------|-------|-------\n')}`;
}
