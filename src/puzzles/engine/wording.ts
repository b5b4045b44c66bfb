// The sentences about a puzzle that Discord and the terminal share.
import type { Translator } from '../../language/translator.js';
import { type Cell, coordinatesOf, type Mark, markOfPly, otherMark, sizeOf } from '../../rules/board.js';
import { outcomeOf, toMove } from '../../rules/position.js';
import {
  type Attempt,
  MAX_TRIES,
  movesLeft,
  positionIn,
  solutionOf,
  triesLeft,
  tryOf,
  type WrongMove,
} from './attempt.js';
import type { Puzzle } from './generator.js';

export class PuzzleWording {
  readonly #t: Translator;
  readonly #puzzle: Puzzle;
  readonly #signs: Readonly<Record<Mark, string>>;

  /** `signs` are what is written for each mark. */
  constructor(t: Translator, puzzle: Puzzle, signs: Readonly<Record<Mark, string>>) {
    this.#t = t;
    this.#puzzle = puzzle;
    this.#signs = signs;
  }

  goal(attempt: Attempt): string {
    const mark = this.#signs[toMove(this.#puzzle.position)];
    const goal = this.#t('puzzle.goal', { mark, count: movesLeft(this.#puzzle, attempt) });
    return `${goal} ${this.#t('puzzle.tries', { count: triesLeft(attempt) })}`;
  }

  right(reply: Cell): string {
    return this.#t('puzzle.right', this.#defence(reply));
  }

  refutation(attempt: Attempt, { ply, cell, reply }: WrongMove): string {
    const loses = outcomeOf(positionIn(this.#puzzle, [...attempt.moves.slice(0, ply), cell, reply]))?.winner;
    return this.#t(loses ? 'puzzle.loses' : 'puzzle.refuted', { cell: this.#name(cell), ...this.#defence(reply) });
  }

  solved(attempt: Attempt): string {
    return this.#t('puzzle.solved', { attempt: tryOf(attempt), tries: MAX_TRIES });
  }

  /** The moves from where the attempt stopped to the win, one to a line. */
  solution(attempt: Attempt): string[] {
    const firstPly = this.#puzzle.position.moves.length + attempt.moves.length;
    const steps = solutionOf(this.#puzzle, attempt)
      .slice(attempt.moves.length)
      .map((cell, index) => {
        const mark = this.#signs[markOfPly(firstPly + index)];
        return `${index + 1}. ${this.#t('puzzle.step', { mark, cell: this.#name(cell) })}`;
      });
    return [this.#t('puzzle.failed'), ...steps];
  }

  #defence(reply: Cell): { mark: string; reply: string } {
    return { mark: this.#signs[otherMark(toMove(this.#puzzle.position))], reply: this.#name(reply) };
  }

  #name(cell: Cell): string {
    return this.#t('cell.rowAndColumn', { ...coordinatesOf(cell, sizeOf(this.#puzzle.position.board)) });
  }
}
