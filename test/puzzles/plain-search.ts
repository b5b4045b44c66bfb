// A search for forced wins that shares no code with the product's, and knows nothing of forks or bitboards. Boards
// are strings of X, O and dots.

const knownLines = new Map();

function linesOf(board) {
  const size = Math.sqrt(board.length);
  if (knownLines.has(size)) return knownLines.get(size);
  const lines = [];
  for (let cell = 0; cell < board.length; cell++) {
    const [row, column] = [Math.floor(cell / size), cell % size];
    const fits = { down: row + 3 < size, right: column + 3 < size, left: column >= 3 };
    const steps = [
      fits.right && 1,
      fits.down && size,
      fits.down && fits.right && size + 1,
      fits.down && fits.left && size - 1,
    ];
    for (const step of steps.filter(Boolean)) lines.push([0, 1, 2, 3].map((n) => cell + n * step));
  }
  knownLines.set(size, lines);
  return lines;
}

export const textOf = ({ board }) => board.map((mark) => mark ?? '.').join('');

export const freeIn = (board) => [...board].flatMap((mark, cell) => (mark === '.' ? [cell] : []));

export const put = (board, cell, mark) => board.slice(0, cell) + mark + board.slice(cell + 1);

export const other = (mark) => (mark === 'X' ? 'O' : 'X');

/** The cells on which `mark` would complete a line. */
export function winningCells(board, mark) {
  const cells = [];
  for (const line of linesOf(board)) {
    let [held, gap] = [0, -1];
    for (const cell of line) {
      if (board[cell] === mark) held++;
      else gap = cell;
    }
    if (held === 3 && board[gap] === '.') cells.push(gap);
  }
  return cells;
}

/** Returns functions that answer for the attacker `mark`, and remember the positions that they have seen. */
export function plainSearch(mark) {
  const seen = new Map();

  /** Any move but a block loses at once to a side that threatens to win, so only blocks are tried then. */
  const sensibleMoves = (board, mover) => {
    const blocks = winningCells(board, other(mover));
    return blocks.length > 0 ? blocks : freeIn(board);
  };

  function canWin(board, moves) {
    if (moves < 1) return false;
    if (winningCells(board, mark).length > 0) return true;
    if (moves === 1) return false;
    const key = board + moves;
    if (!seen.has(key))
      seen.set(
        key,
        sensibleMoves(board, mark).some((cell) => winsBy(board, cell, moves)),
      );
    return seen.get(key);
  }

  function winsBy(board, cell, moves) {
    if (winningCells(board, mark).includes(cell)) return true;
    const next = put(board, cell, mark);
    if (!next.includes('.') || winningCells(next, other(mark)).length > 0) return false;
    return sensibleMoves(next, other(mark)).every((reply) => canWin(put(next, reply, other(mark)), moves - 1));
  }

  return { canWin, winningMoves: (board, moves) => freeIn(board).filter((cell) => winsBy(board, cell, moves)) };
}

/** The same text for a board and for all its rotations and reflections. */
export function canonical(board) {
  const size = Math.sqrt(board.length);
  const remap = (text, from) => [...text].map((_, cell) => text[from(Math.floor(cell / size), cell % size)]).join('');
  const forms = [board];
  while (forms.length < 4) forms.push(remap(forms.at(-1), (row, column) => (size - 1 - column) * size + row));
  return [...forms, ...forms.map((form) => remap(form, (row, column) => column * size + row))].sort()[0];
}
