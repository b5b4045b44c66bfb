import type { Cell } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import { type Analysis, analyse, type Hint, hintFor, type Mistake, mistakesIn } from '../analysis.js';
import { type Budget, chooseMove } from '../choose.js';
import type { Level } from '../levels.js';
import type { Random } from '../random.js';

export interface JobResults {
  move: Cell;
  hint: Hint;
  analysis: Analysis;
  mistakes: Mistake[];
}

export type JobKind = keyof JobResults;

/** A request to compute something about a position. It is plain data, so that it can be sent to a worker thread. */
export interface Job<Kind extends JobKind = JobKind> {
  readonly kind: Kind;
  readonly position: Position;
  readonly level: Level;
  readonly limit?: Budget;
}

const HANDLERS: { [Kind in JobKind]: (job: Job, random: Random) => JobResults[Kind] } = {
  move: ({ position, level, limit }, random) => chooseMove(position, level, random, limit),
  hint: ({ position, limit }, random) => hintFor(position, random, limit),
  analysis: ({ position }) => analyse(position),
  mistakes: ({ position }) => mistakesIn(position),
};

export const runJob = <Kind extends JobKind>(job: Job<Kind>, random: Random): JobResults[Kind] =>
  HANDLERS[job.kind](job, random);
