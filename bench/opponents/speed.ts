import { chooseMove } from '../../dist/src/opponents/choose.js';
import { LEVELS } from '../../dist/src/opponents/levels.js';
import { pick, seededRandom } from '../../dist/src/opponents/random.js';
import { largeBoardSolver } from '../../dist/src/opponents/solvers/large-board.js';
import { searchTree } from '../../dist/src/opponents/ultimate/search.js';
import { type Position, startPosition } from '../../dist/src/rules/position.js';
import { rulesOf } from '../../dist/src/rules/variants.js';
import { size } from '../harness/options.js';
import { percentile } from '../harness/statistics.js';
import { type Player, playerAt, playRound } from './games.js';

/** CPU time, which other programs on the machine disturb less than they do the clock. It includes V8's own threads. */
function cpuSecondsOf(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/** The mean over the positions that `perfect` meets in games against `random`. */
export function classicMoveMicroseconds(): number {
  const random = seededRandom(1);
  const positions: Position[] = [];
  const recorder: Player = (position) => {
    positions.push(position);
    return chooseMove(position, 'perfect', random);
  };
  for (let round = 0; round < 2000; round++) playRound('classic', round, recorder, playerAt('random', random));

  const repeats = size(100, 10);
  const seconds = cpuSecondsOf(() => {
    for (let repeat = 0; repeat < repeats; repeat++) {
      for (const position of positions) chooseMove(position, 'perfect', random);
    }
  });
  return (seconds / (positions.length * repeats)) * 1e6;
}

/** Each game gets a new solver, so that none profits from what an earlier game left in the table. */
export function fiveByFiveMoves(): { medianMs: number; p99Ms: number; worstMs: number } {
  const random = seededRandom(2);
  const times: number[] = [];
  for (let round = 0; round < size(300, 20); round++) {
    const solver = largeBoardSolver(rulesOf('5x5'));
    const timed: Player = (position) => {
      const start = performance.now();
      const cell = solver.perfectMove(position, random);
      times.push(performance.now() - start);
      return cell;
    };
    playRound('5x5', round, timed, playerAt(pick(LEVELS, random), random));
  }
  return { medianMs: percentile(times, 0.5), p99Ms: percentile(times, 0.99), worstMs: percentile(times, 1) };
}

/** Whole searches, tree and all, from the empty board, where playouts are longest. */
export function ultimatePlayoutsPerSecond(): number {
  const random = seededRandom(3);
  const budget = { playouts: 100_000, milliseconds: Infinity };
  let playouts = 0;
  const seconds = cpuSecondsOf(() => {
    for (let search = 0; search < size(10, 1); search++)
      playouts += searchTree(startPosition('ultimate'), budget, random).playouts;
  });
  return playouts / seconds;
}
