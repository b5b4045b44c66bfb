import { chooseMove } from '../../dist/src/opponents/choose.js';
import { EnginePool } from '../../dist/src/opponents/engine-pool.js';
import { LEVELS } from '../../dist/src/opponents/levels.js';
import { pick, seededRandom } from '../../dist/src/opponents/random.js';
import { largeBoardSolver } from '../../dist/src/opponents/solvers/solvers.js';
import { outcomeOf, type Position, positionAfter, startPosition } from '../../dist/src/rules/position.js';
import { rulesOf } from '../../dist/src/rules/variants.js';
import { size } from '../harness/options.js';
import { percentile } from '../harness/statistics.js';
import { cpuSecondsOf, type Player, playerAt, playRound } from './games.js';

/** The mean over the positions that `perfect` meets in games against `random`. */
export function classicMoveMicroseconds(): number {
  const random = seededRandom(1);
  const positions: Position[] = [];
  const recorder: Player = (position) => {
    positions.push(position);
    return chooseMove(position, 'perfect', random);
  };
  for (let round = 0; round < 2000; round++)
    playRound(startPosition('classic'), round, recorder, playerAt('random', random));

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
    playRound(startPosition('5x5'), round, timed, playerAt(pick(LEVELS, random), random));
  }
  return { medianMs: percentile(times, 0.5), p99Ms: percentile(times, 0.99), worstMs: percentile(times, 1) };
}

/** Games of the top level against itself through an idle pool, and then their reviews. The worker has started before. */
export async function ultimateThroughPool(): Promise<{ moveMs: number; moveP99Ms: number; reviewSeconds: number }> {
  const engine = new EnginePool({ random: seededRandom(3), threads: 1 });
  await engine.hint(startPosition('ultimate'));
  const waits: number[] = [];
  const reviews: number[] = [];
  for (let game = 0; game < size(6, 1); game++) {
    let position = startPosition('ultimate');
    while (!outcomeOf(position)) {
      // Every other game is a careless one, whose review has many turning points to check.
      const level = game % 2 === 0 ? 'perfect' : 'medium';
      const start = performance.now();
      const cell = await engine.move(position, level);
      if (level === 'perfect') waits.push(performance.now() - start);
      position = positionAfter('ultimate', [...position.moves, cell]);
    }
    const before = process.cpuUsage();
    await engine.review(position);
    const { user, system } = process.cpuUsage(before);
    reviews.push((user + system) / 1e6);
  }
  await engine.close();
  return { moveMs: percentile(waits, 0.5), moveP99Ms: percentile(waits, 0.99), reviewSeconds: Math.max(...reviews) };
}
