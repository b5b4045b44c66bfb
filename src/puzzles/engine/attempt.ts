// The rules of solving a puzzle, as pure functions, and the sentences about it. Discord and the terminal share both.

import type { Translator } from '../../language/translator.js';
import { type Bitboard, bit, boardMask, cellsIn, lineMasks, popCount, sidesOf } from '../../opponents/bitboard.js';
import { ranked } from '../../opponents/ranking.js';
import { Threats } from '../../opponents/solvers/threat-search.js';
import { type Cell, coordinatesOf, type Mark, markOfPly, otherMark, sizeOf } from '../../rules/board.js';
import { type IllegalMove, outcomeOf, type Position, play, positionAfter, toMove } from '../../rules/position.js';
import { rulesOf } from '../../rules/variants.js';
import { ForcedWins } from './forced-wins.js';
import type { Puzzle } from './generator.js';

export const MAX_TRIES = 3;

export interface WrongMove {
  /** How many of the attempt's `moves` had been made before it. */
  readonly ply: number;
  readonly cell: Cell;
  /** The defence that refutes it. */
  readonly reply: Cell;
}

/** One person's progress in one puzzle. */
export interface Attempt {
  /** The right moves so far, each followed by the defence. A wrong move is taken back, and so is not among them. */
  readonly moves: readonly Cell[];
  readonly wrongMoves: readonly WrongMove[];
}

export const NEW_ATTEMPT: Attempt = { moves: [], wrongMoves: [] };

export interface Judgement {
  readonly attempt: Attempt;
  /** Is set if the move was wrong. If the same move had been tried before, `attempt` is unchanged. */
  readonly wrongMove?: WrongMove;
}

/** The puzzle's position after some more moves. */
export const positionIn = ({ position }: Puzzle, moves: readonly Cell[]): Position =>
  positionAfter(position.variant, [...position.moves, ...moves]);

export const movesLeft = ({ winIn }: Puzzle, { moves }: Attempt): number => winIn - Math.ceil(moves.length / 2);

const triesLeft = ({ wrongMoves }: Attempt): number => MAX_TRIES - wrongMoves.length;

/** The try that is under way, or on which the puzzle was solved, counted from 1. */
export const tryOf = ({ wrongMoves }: Attempt): number => wrongMoves.length + 1;

/** Grows with every change of an attempt, so it tells an outdated copy from the current one. */
export const versionOf = ({ moves, wrongMoves }: Attempt): number => moves.length + wrongMoves.length;

export function stateOf(attempt: Attempt): 'open' | 'solved' | 'failed' {
  // The winning move is the only one that no defence follows.
  if (attempt.moves.length % 2 === 1) return 'solved';
  return triesLeft(attempt) === 0 ? 'failed' : 'open';
}

/** Judges a move and answers it. Any move that still wins in the moves that are left is right. */
export function judgeMove(puzzle: Puzzle, attempt: Attempt, cell: Cell): Judgement | IllegalMove {
  if (stateOf(attempt) !== 'open') return 'gameOver';
  const { moves, wrongMoves } = attempt;
  const position = play(positionIn(puzzle, moves), cell);
  if (typeof position === 'string') return position;
  if (outcomeOf(position)) return { attempt: { moves: [...moves, cell], wrongMoves } };

  const repeated = wrongMoves.find((wrong) => wrong.ply === moves.length && wrong.cell === cell);
  if (repeated) return { attempt, wrongMove: repeated };

  const rightCells = rightMoves(puzzle, attempt);
  if (rightCells.includes(cell)) {
    return { attempt: { moves: [...moves, cell, longestDefence(position, puzzle.winIn)], wrongMoves } };
  }
  // A defence on the right cell would give the solution away.
  const wrongMove = { ply: moves.length, cell, reply: longestDefence(position, puzzle.winIn, rightCells) };
  return { attempt: { moves, wrongMoves: [...wrongMoves, wrongMove] }, wrongMove };
}

/** The attempt's right moves, continued to the win against the longest defence. */
export function solutionOf(puzzle: Puzzle, attempt: Attempt): readonly Cell[] {
  const moves = [...attempt.moves];
  for (let left = movesLeft(puzzle, attempt); left > 0; left--) {
    moves.push(...rightMoves(puzzle, { ...attempt, moves }).slice(0, 1));
    if (left > 1) moves.push(longestDefence(positionIn(puzzle, moves), puzzle.winIn));
  }
  return moves;
}

function rightMoves(puzzle: Puzzle, attempt: Attempt): Cell[] {
  const { mine, theirs } = sidesOf(positionIn(puzzle, attempt.moves));
  return new ForcedWins(rulesOf(puzzle.position.variant)).winningMoves(mine, theirs, movesLeft(puzzle, attempt));
}

/**
 * The move with which the side to move holds out longest, looking `horizon` of the attacker's moves ahead. It uses no
 * chance, so everyone who makes the same move in a puzzle gets the same answer. It takes one of the `secret`
 * cells only if no other holds out as long.
 */
function longestDefence(position: Position, horizon: number, secret: readonly Cell[] = []): Cell {
  const rules = rulesOf(position.variant);
  const { mine: defender, theirs: attacker } = sidesOf(position);
  const scanner = new Threats(rules);
  const [winningCell] = cellsIn(scanner.scan(defender, attacker).wins);
  if (winningCell !== undefined) return winningCell;

  // Of equally long defences the first is taken. This order makes it the one that spoils the attacker's lines most.
  const openLines = lineMasks(rules).filter((line) => !(line & defender));
  const candidates = scanner.scan(attacker, defender).wins || boardMask(rules) & ~(attacker | defender);
  const priorityOf = (cell: Cell): number => (secret.includes(cell) ? -1 : weightOf(cell, openLines, attacker));
  const search = new ForcedWins(rules);
  let best: { cell: Cell; winIn: number } | undefined;
  for (const cell of ranked(cellsIn(candidates), priorityOf)) {
    let winIn = 1;
    while (winIn <= horizon && !search.canWin(attacker, defender | bit(cell), winIn)) winIn++;
    if (winIn > horizon) return cell;
    if (!best || winIn > best.winIn) best = { cell, winIn };
  }
  if (!best) throw new RangeError('There is no move to make.');
  return best.cell;
}

const weightOf = (cell: Cell, lines: readonly Bitboard[], marks: Bitboard): number =>
  lines.reduce((weight, line) => (line & bit(cell) ? weight + 3 ** popCount(line & marks) : weight), 0);

/** The sentences about a puzzle. */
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
