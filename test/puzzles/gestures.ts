// What people do with a puzzle. They find their moves by the plain search, from what the screen shows.
import { dayAt, generatePuzzle } from '../../src/puzzles/engine/generator.js';
import { addPuzzle } from '../../src/puzzles/store.js';
import { DAY } from '../../src/support/time.js';
import { gridOf, isClosed, openCellsOf } from '../fake-discord/view.js';
import { startWorld } from '../support/world.js';
import { plainSearch } from './plain-search.js';

const generated = new Map();

/** The board on a message's buttons, in any style. */
export const boardOn = (message) =>
  gridOf(message)
    .map(({ label }) => /\b[XO]\b/.exec(label)?.[0] ?? '.')
    .join('');

/** The move that wins soonest. */
export function rightMove(board) {
  const search = plainSearch(board.replaceAll('.', '').length % 2 === 0 ? 'X' : 'O');
  const winIn = [1, 2, 3, 4].find((moves) => search.canWin(board, moves));
  return search.winningMoves(board, winIn)[0];
}

export const rightCell = (message) => rightMove(boardOn(message));

/** Only for the first move, where just one is right. */
export const wrongCells = (message) => openCellsOf(message).filter((cell) => cell !== rightCell(message));

export const open = (person) => person.type('tictactoe puzzle');

export async function solve(person, opened) {
  let message = opened ?? (await open(person));
  while (!isClosed(message)) message = await person.press(message, rightCell(message));
  return message;
}

/** Stores the puzzles of the first days, which spares each test the start of a worker thread. */
export async function storePuzzles(database, time) {
  for (const day of [0, 1, 2, 3, 4].map((days) => dayAt(time) + days)) {
    if (!generated.has(day)) generated.set(day, generatePuzzle(day));
    await addPuzzle(database, day, generated.get(day));
  }
}

/** It is Tuesday, 1 January 2030, when the puzzle is a win in 2 for O. */
export async function startPuzzleWorld(options) {
  const started = await startWorld(options);
  const { world } = started;
  await storePuzzles(world.database, world.time);
  const passDays = (days) => {
    world.time += days * DAY;
    return world.tick();
  };
  return { ...started, passDays };
}
