import type { Cell } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import { type Analysis, analyse, type Hint, hintFor, type Mistake, mistakesIn } from '../analysis.js';
import { type Budget, chooseMove } from '../choose.js';
import type { Level } from '../levels.js';
import type { Random } from '../random.js';

export interface Answers {
  move: Cell;
  hint: Hint;
  analysis: Analysis;
  mistakes: Mistake[];
}

export type Question = keyof Answers;

/** A question about a position, as plain data that can cross to another thread. */
export interface Job<Q extends Question = Question> {
  readonly question: Q;
  readonly position: Position;
  readonly level: Level;
  readonly limit?: Budget;
}

const ANSWERERS: { [Q in Question]: (job: Job, random: Random) => Answers[Q] } = {
  move: ({ position, level, limit }, random) => chooseMove(position, level, random, limit),
  hint: ({ position, limit }, random) => hintFor(position, random, limit),
  analysis: ({ position }) => analyse(position),
  mistakes: ({ position }) => mistakesIn(position),
};

export const answer = <Q extends Question>(job: Job<Q>, random: Random): Answers[Q] =>
  ANSWERERS[job.question](job, random);
