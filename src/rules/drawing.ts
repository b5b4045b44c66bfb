import {
  type Board,
  type Box,
  type BoxState,
  boxesInPlay,
  boxOf,
  boxStates,
  type Cell,
  cellIn,
  type Line,
  sizeOf,
  upTo,
} from './board.js';
import { fadingCells, outcomeOf, type Position } from './position.js';
import { rulesOf } from './variants.js';

interface Highlights {
  readonly line?: Line | null;
  readonly fading?: readonly Cell[];
  /** A free cell that is shown as a star. */
  readonly suggested?: Cell;
}

const THREE = upTo(3);

/** The ASCII board of a position, with every mark on it, at most 25 columns wide. */
export function draw(position: Position): string {
  if (rulesOf(position.variant).nested) return drawNested(position);
  return drawBoard(position.board, { line: outcomeOf(position)?.line, fading: fadingCells(position) });
}

/**
 * Draws a grid with numbered rows and columns. The marks of `line` are in brackets, and `fading` marks in lower case.
 */
export function drawBoard(board: Board, { line, fading, suggested }: Highlights = {}): string {
  const size = sizeOf(board);
  const cells = board.map((mark, cell) => {
    const symbol = (fading?.includes(cell) ? mark?.toLowerCase() : mark) ?? (cell === suggested ? '*' : ' ');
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

  return joinBoxes((box, row) => {
    const gap = FILLERS[states[box] ?? 'open'];
    const marks = THREE.map((column) => board[cellIn(box, row * 3 + column)]);
    const text = marks.map((mark) => mark ?? '.').join(gap);
    return bracketed.includes(box) ? `[${text}]` : `${gap}${text}${gap}`;
  });
}

/** What stands in place of the cells of a small board that is closed. */
const CLOSED_BOXES: Record<Exclude<BoxState, 'open'>, readonly string[]> = {
  X: ['X   X', '  X  ', 'X   X'],
  O: [' OOO ', 'O   O', ' OOO '],
  full: ['~~~~~', '~~~~~', '~~~~~'],
};

/**
 * Draws ultimate to be read at a glance: a won small board is one large letter, and the last move is in parentheses.
 * If that move closed its small board, the parentheses go around the small board's middle row.
 */
export function drawOverview({ board, moves }: Position, bracketed: readonly Box[], suggested?: Cell): string {
  const states = boxStates(board);
  const lastMove = moves.at(-1);
  return joinBoxes((box, row) => {
    const state = states[box] ?? 'open';
    const [left, right] = bracketed.includes(box) ? '[]' : '  ';
    // In a review, the move that was played may have closed the small board in which a better one is starred.
    if (state !== 'open' && (suggested === undefined || boxOf(suggested) !== box)) {
      const isLast = row === 1 && lastMove !== undefined && boxOf(lastMove) === box;
      return isLast ? `(${CLOSED_BOXES[state][row]})` : `${left}${CLOSED_BOXES[state][row]}${right}`;
    }
    const cells = THREE.map((column) => cellIn(box, row * 3 + column));
    const text = `${left}${cells.map((cell) => board[cell] ?? (cell === suggested ? '*' : '.')).join(' ')}${right}`;
    const at = 2 * cells.indexOf(lastMove ?? -1);
    return at < 0 ? text : `${text.slice(0, at)}(${text[at + 1]})${text.slice(at + 3)}`;
  });
}

/** Puts the rows of the nine small boards, each seven characters wide, into a numbered frame. */
function joinBoxes(drawRowOfBox: (box: Box, row: number) => string): string {
  const drawRow = (boxRow: number, row: number): string =>
    `${boxRow * 3 + row + 1} ${THREE.map((column) => drawRowOfBox(boxRow * 3 + column, row)).join('|')}`.trimEnd();

  const boxRows = THREE.map((boxRow) => THREE.map((row) => drawRow(boxRow, row)).join('\n'));
  return `   1 2 3   4 5 6   7 8 9\n${boxRows.join('\n  -------|-------|-------\n')}`;
}
