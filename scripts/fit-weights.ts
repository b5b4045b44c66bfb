// Improves the weights of ultimate's evaluation. The engine plays itself with today's weights, and new ones are fitted
// so that the evaluation of each position predicts what the search and the rest of the game then found. Keep the result
// only if it wins a match. Run with: npm run build && npx tsx scripts/fit-weights.ts [GAMES] && npm run format

import { writeFileSync } from 'node:fs';
import { pick, type Random, seededRandom } from '../dist/src/opponents/random.js';
import { packMove, UltimateBoard } from '../dist/src/opponents/ultimate/board.js';
import { Evaluator, type Weights } from '../dist/src/opponents/ultimate/evaluation.js';
import { searchUltimate } from '../dist/src/opponents/ultimate/search.js';
import { legalMoves, outcomeOf, positionAfter, startPosition } from '../dist/src/rules/position.js';
import current from '../src/opponents/ultimate/weights.json' with { type: 'json' };

const GAMES = Number(process.argv[2] ?? 5000);
const NODES = 3000;

/** A search meets far worse moves than a good game has, so a game opens at random, and has a random move now and then. */
const MAX_RANDOM_OPENING = 8;
const RANDOM_MOVE_CHANCE = 0.06;

/** How much of a position's target comes from the later course of the game, and not from its own search: TD(λ). */
const LAMBDA = 0.6;

const ROUNDS = 3;

/** How far a weight is moved to measure its effect. */
const NUDGE = 0.003;

/** This holds back the weights about which the games say little. */
const DAMPING = 3e-5;

/** A move, and the result that the evaluation should have expected before it. */
interface Sample {
  readonly cell: number;
  target: number;
}

function playGame(random: Random): Sample[] {
  const opening = Math.floor(random() * MAX_RANDOM_OPENING);
  const samples: (Sample & { isFinal: boolean })[] = [];
  for (let position = startPosition('ultimate'); !outcomeOf(position); ) {
    const best = searchUltimate(position, { nodes: NODES, noise: 0.01 }, random);
    const isRandom = position.moves.length < opening || random() < RANDOM_MOVE_CHANCE;
    const cell = isRandom ? pick(legalMoves(position), random) : best.cell;
    // What follows a random move says nothing about the position before it.
    samples.push({ cell, target: best.expected, isFinal: best.isProven || cell !== best.cell });
    position = positionAfter('ultimate', [...position.moves, cell]);
  }
  for (let ply = samples.length - 2; ply >= 0; ply--) {
    const sample = samples[ply];
    if (!sample.isFinal) sample.target = (1 - LAMBDA) * sample.target - LAMBDA * samples[ply + 1].target;
  }
  return samples;
}

/** One step of the Gauss–Newton method, which fits as if the evaluation were linear near the present weights. */
function improve(weights: Weights, games: Sample[][]): void {
  const slots = Object.values(weights).flatMap((list) => list.map((_, index) => ({ list, index })));
  const evaluator = new Evaluator(weights);
  const nudged = slots.map(({ list, index }) => {
    list[index] += NUDGE;
    const copy = structuredClone(weights);
    list[index] -= NUDGE;
    return new Evaluator(copy);
  });

  // The normal equations have a row for each weight, with the right-hand side in the last column.
  const equations = slots.map(() => new Float64Array(slots.length + 1));
  const slopes = new Float64Array(slots.length + 1);
  let positions = 0;
  let squaredError = 0;
  for (const samples of games) {
    const board = new UltimateBoard();
    for (const { cell, target } of samples) {
      // The search never evaluates a position that is won in one move.
      if (!board.hasWinInOne) {
        const expected = evaluator.evaluate(board);
        for (let at = 0; at < slots.length; at++) slopes[at] = (nudged[at].evaluate(board) - expected) / NUDGE;
        slopes[slots.length] = target - expected;
        for (let at = 0; at < slots.length; at++) addScaled(equations[at], slopes, slopes[at]);
        squaredError += (target - expected) ** 2;
        positions++;
      }
      board.play(packMove(cell));
    }
  }
  console.log(`The mean squared error over ${positions} positions was ${(squaredError / positions).toFixed(5)}.`);

  for (const [at, row] of equations.entries()) row[at] += DAMPING * positions;
  for (const [at, change] of solve(equations).entries()) {
    const { list, index } = slots[at];
    list[index] = Number((list[index] + change).toFixed(3));
  }
}

/** Gauss–Jordan elimination. Normal equations are positive definite, so they need no pivoting. */
function solve(equations: Float64Array[]): number[] {
  for (const [at, pivot] of equations.entries()) {
    for (const row of equations) if (row !== pivot) addScaled(row, pivot, -row[at] / pivot[at]);
  }
  return equations.map((row, at) => row[equations.length] / row[at]);
}

function addScaled(row: Float64Array, other: Float64Array, factor: number): void {
  if (factor === 0) return;
  for (let at = 0; at < row.length; at++) row[at] += factor * other[at];
}

if (!Number.isInteger(GAMES) || GAMES < 1)
  throw new RangeError('The number of games must be a whole number, at least 1.');
const random = seededRandom(1);
const games = Array.from({ length: GAMES }, () => playGame(random));
const weights: Weights = structuredClone(current);
for (let round = 0; round < ROUNDS; round++) improve(weights, games);

const file = new URL('../src/opponents/ultimate/weights.json', import.meta.url);
writeFileSync(file, `${JSON.stringify(weights, null, 2)}\n`);
console.log(`Wrote ${file.pathname}`);
