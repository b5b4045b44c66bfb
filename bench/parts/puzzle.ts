import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { EnginePool } from '../../dist/src/opponents/engine-pool.js';
import { NEW_ATTEMPT, solutionOf } from '../../dist/src/puzzles/engine/attempt.js';
import { dayAt } from '../../dist/src/puzzles/engine/days.js';
import { GENERATOR_URL, type Puzzle, puzzleOf } from '../../dist/src/puzzles/engine/generator.js';
import { addPuzzle } from '../../dist/src/puzzles/store/puzzles.js';
import { legalMoves } from '../../dist/src/rules/position.js';
import { controlsOf, gridOf } from '../../test/fake-discord/view.js';
import { measure, underLoad } from '../harness/measure.js';
import { size } from '../harness/options.js';
import { comparison, faults, figure, type Row, ratioAtMost, under } from '../harness/report.js';
import { withStore } from '../harness/seed.js';
import { onStage, type Stage } from '../harness/stage.js';
import { interleave, median, repeat } from '../harness/statistics.js';

const DAYS = size(365, 28);
const PEOPLE_AT_ONCE = 100;
const CLICKS = size(4000, 1000);

/** Makes the coming days' puzzles as the bot does, on a worker thread, and watches this thread's event loop. */
async function makePuzzles() {
  const pool = new EnginePool();
  const delay = monitorEventLoopDelay({ resolution: 1 });
  const times: number[] = [];
  delay.enable();
  for (let index = 0; index < DAYS; index++) {
    const began = performance.now();
    await pool.call(GENERATOR_URL, 'generatePuzzle', dayAt(Date.now()) + index);
    times.push(performance.now() - began);
  }
  delay.disable();
  await pool.close();
  return { medianMs: median(times), worstMs: Math.max(...times), stallMs: delay.max / 1e6 };
}

/** The day's first person waits for a worker thread to start, for the search, and for the puzzle to be stored. */
const firstOpening = () =>
  onStage({}, async (stage) => {
    await stage.launch();
    const person = stage.discord.person('player', stage.channels(1)[0]);
    const began = performance.now();
    const board = await person.type('tictactoe puzzle');
    return { waitMs: board && gridOf(board).length > 0 ? performance.now() - began : Number.NaN };
  });

/** People open the puzzle, make one wrong move and then solve it, until they have clicked this often. */
async function solveAgainAndAgain(stage: Stage, puzzle: Puzzle, wanted: number) {
  const rightCells = solutionOf(puzzle, NEW_ATTEMPT).filter((_, ply) => ply % 2 === 0);
  const wrongCells = legalMoves(puzzle.position).filter((cell) => cell !== rightCells[0]);
  let [people, clicks, failed] = [0, 0, 0];
  const solveIn = async (channel): Promise<void> => {
    while (clicks < wanted && failed < PEOPLE_AT_ONCE) {
      const person = stage.discord.person('player', channel);
      let board = await person.type('tictactoe puzzle');
      for (const cell of [wrongCells[people++ % wrongCells.length], ...rightCells]) {
        board &&= await person.click(board, cell).reply();
        clicks++;
      }
      if (!board || !controlsOf(board).includes('Share')) failed++;
    }
  };
  await Promise.all(stage.channels(PEOPLE_AT_ONCE).map(solveIn));
  return { clicks, failed };
}

/** The date's puzzle is stored as today's, so that the figure does not depend on the day of the run. */
const puzzleClicks = (date: string) => () =>
  onStage({}, async (stage) => {
    const puzzle = puzzleOf(date);
    const file = join(stage.folder, 'puzzle.db');
    await withStore(file, (_, database) => addPuzzle(database, dayAt(Date.now()), puzzle));
    const bot = await stage.launch({ DATABASE_URL: file });
    const warmUp = await solveAgainAndAgain(stage, puzzle, CLICKS);
    const before = await bot.usage();
    const { clicks, failed } = await solveAgainAndAgain(stage, puzzle, CLICKS);
    return { cpuMs: ((await bot.usage()).cpuMs - before.cpuMs) / clicks, failed: warmUp.failed + failed };
  });

const classicMoves = () =>
  underLoad({ games: PEOPLE_AT_ONCE }, async (bot, load) => {
    await load.advance(CLICKS);
    return measure(bot, load, CLICKS);
  });

export async function puzzle(): Promise<Row[]> {
  const made = await repeat(makePuzzles);
  const { waitMs } = await repeat(firstOpening);
  const { easy, hard, moves } = await interleave({
    easy: puzzleClicks('2030-01-08'),
    hard: puzzleClicks('2030-01-13'),
    moves: classicMoves,
  });
  return [
    figure(`Making a puzzle, median of ${DAYS} days, ms`, made.medianMs),
    figure(`Making a puzzle, worst of ${DAYS} days, ms`, made.worstMs, under(1000)),
    figure('Longest stall of the event loop meanwhile, ms', made.stallMs, under(50)),
    figure('First `puzzle` after a start, until it shows, ms', waitMs, under(1000)),
    comparison('CPU per click, win in 2, ms', easy.cpuMs, ['move', moves.cpuMs], ratioAtMost(2)),
    comparison('CPU per click, win in 4, ms', hard.cpuMs, ['move', moves.cpuMs], ratioAtMost(2)),
    faults('Failed puzzles and moves', [...easy.failed, ...hard.failed, ...moves.failed]),
  ];
}
