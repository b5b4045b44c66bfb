import { chooseMove } from '../../dist/src/opponents/choose.js';
import { LEVELS } from '../../dist/src/opponents/levels.js';
import { pick, seededRandom } from '../../dist/src/opponents/random.js';
import { largeBoardSolver } from '../../dist/src/opponents/solvers/large-board.js';
import { searchTree } from '../../dist/src/opponents/ultimate/search.js';
import { type Position, startPosition } from '../../dist/src/rules/position.js';
import { rulesOf } from '../../dist/src/rules/variants.js';
import { type Player, playerAt, playRound } from './games.js';

/** CPU time, which other programs on the machine disturb less than they do the clock. It includes V8's own threads. */
function cpuSecondsOf(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/** The mean over the positions that `perfect` meets in games against `random`. */
export function classicMove(): void {
  const random = seededRandom(1);
  const positions: Position[] = [];
  const recorder: Player = (position) => {
    positions.push(position);
    return chooseMove(position, 'perfect', random);
  };
  for (let round = 0; round < 2000; round++) playRound('classic', round, recorder, playerAt('random', random));

  const repeats = 100;
  const seconds = cpuSecondsOf(() => {
    for (let repeat = 0; repeat < repeats; repeat++) {
      for (const position of positions) chooseMove(position, 'perfect', random);
    }
  });
  const moves = positions.length * repeats;
  console.log(`perfect move on classic: ${((seconds / moves) * 1e6).toFixed(2)} µs (mean of ${moves} moves)`);
}

/** Each game gets a new solver, so that none profits from what an earlier game left in the table. */
export function fiveByFiveMoves(): void {
  const random = seededRandom(2);
  const times: number[] = [];
  for (let round = 0; round < 300; round++) {
    const solver = largeBoardSolver(rulesOf('5x5'));
    const timed: Player = (position) => {
      const start = performance.now();
      const cell = solver.perfectMove(position, random);
      times.push(performance.now() - start);
      return cell;
    };
    playRound('5x5', round, timed, playerAt(pick(LEVELS, random), random));
  }
  times.sort((a, b) => a - b);
  const at = (share: number): string => `${times[Math.ceil(share * times.length) - 1]?.toFixed(1)} ms`;
  console.log(`perfect move on 5x5: median ${at(0.5)}, p99 ${at(0.99)}, worst ${at(1)} (${times.length} moves)`);
}

/** Whole searches, tree and all, from the empty board, where playouts are longest. */
export function ultimatePlayouts(): void {
  const random = seededRandom(3);
  const budget = { playouts: 100_000, milliseconds: Infinity };
  let playouts = 0;
  const seconds = cpuSecondsOf(() => {
    for (let search = 0; search < 10; search++)
      playouts += searchTree(startPosition('ultimate'), budget, random).playouts;
  });
  console.log(`ultimate: ${Math.round(playouts / seconds)} playouts a second on one core (${playouts} playouts)`);
}
