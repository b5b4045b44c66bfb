// Makes a day's puzzle from the date alone: it plays casual games, seeded with the day, until one passes through a
// position that suits the day. Nothing here reads a clock, so every host finds the same position.
//
// No puzzle comes twice within a year, and no list of earlier ones is needed for that. Each weekday has a difficulty of
// its own, and no position fits two of them. A hash that ignores rotation and reflection then sorts the positions into
// 53 buckets, and each week takes its puzzles from the next bucket.
//
// A practice puzzle is made in the same way, from any seed, and from any bucket that is not in use around that day.

import { inspect } from 'node:util';
import {
  type Bitboard,
  bit,
  boardMask,
  lineMasks,
  lowestCell,
  popCount,
  withoutLowest,
} from '../../opponents/bitboard.js';
import { pick, type Random, seededRandom } from '../../opponents/random.js';
import { BitSymmetry, symmetriesOf } from '../../opponents/solvers/symmetry.js';
import { Threats } from '../../opponents/solvers/threat-search.js';
import { type Cell, type Mark, markOfPly } from '../../rules/board.js';
import { type Position, positionAfter } from '../../rules/position.js';
import { type Rules, rulesOf, type Variant } from '../../rules/variants.js';
import { DAY } from '../../support/time.js';
import { ForcedWins } from './forced-wins.js';

/** A UTC day, as the number of days since 1 January 1970. */
export type Day = number;

export const dayAt = (time: number): Day => Math.floor(time / DAY);

export const startOf = (day: Day): number => day * DAY;

/** The day written as `2030-01-31`. */
export const dateOf = (day: Day): string => new Date(startOf(day)).toISOString().slice(0, 10);

export function parseDate(date: string): Day {
  const day = typeof date === 'string' && /^\d{4}-\d\d-\d\d$/.test(date) ? dayAt(Date.parse(date)) : Number.NaN;
  // `Date.parse` reads 30 February as a day in March, so the date is written out again and compared.
  if (Number.isNaN(day) || dateOf(day) !== date) {
    throw new RangeError(`Expected a date such as '2030-01-31', but got ${inspect(date, { maxStringLength: 40 })}.`);
  }
  return day;
}

/** A position in which the side to move wins in `winIn` moves of its own, and no sooner. Only one first move does. */
export interface Puzzle {
  readonly position: Position;
  readonly winIn: number;
}

interface Difficulty {
  /** From 1 to `PRACTICE_LEVELS`. Two days that differ only in who is to move share a level. */
  readonly level: number;
  readonly variant: Variant;
  readonly winIn: number;
  readonly mark: Mark;
  /** The fewest and the most marks on the board. A full board would leave so few cells that guessing would do. */
  readonly plies: readonly [number, number];
  /** The first move threatens nothing, which makes it the hardest kind to find. */
  readonly isQuiet?: boolean;
}

/** From Monday to Sunday. Any two must differ in more than `plies`, or a puzzle could come twice. */
const WEEK: readonly Difficulty[] = [
  { level: 1, variant: '4x4', winIn: 2, mark: 'X', plies: [8, 8] },
  { level: 2, variant: '5x5', winIn: 2, mark: 'O', plies: [9, 13] },
  { level: 3, variant: '5x5', winIn: 3, mark: 'X', plies: [10, 14] },
  { level: 3, variant: '5x5', winIn: 3, mark: 'O', plies: [9, 13] },
  { level: 4, variant: '5x5', winIn: 3, mark: 'X', plies: [8, 12], isQuiet: true },
  { level: 5, variant: '5x5', winIn: 4, mark: 'O', plies: [7, 13] },
  { level: 6, variant: '5x5', winIn: 4, mark: 'X', plies: [8, 12], isQuiet: true },
];

export const PRACTICE_LEVELS = 6;

/** A bucket is used again after 53 weeks, which is 371 days. */
const BUCKETS = 53;

/** How many wrong first moves must make a threat, and so look at least as good as the right one. */
const MIN_DECOYS = 2;

/** A worker thread loads this file by its address in the package, which stays right inside a host's bundle. */
export const GENERATOR_URL = 'src/puzzles/engine/generator.js';

/** The puzzle of a UTC date such as `'2030-01-31'`. It is computed on the calling thread. */
export const puzzleOf = (date: string): Puzzle => generatePuzzle(parseDate(date));

/** Day 0 was a Thursday. */
const daysSinceMonday = (day: Day): number => day + 3;

const difficultyOn = (day: Day): Difficulty => WEEK.at(daysSinceMonday(day) % 7) as Difficulty;

const bucketOn = (day: Day): number => ((Math.floor(daysSinceMonday(day) / 7) % BUCKETS) + BUCKETS) % BUCKETS;

export const levelOn = (day: Day): number => difficultyOn(day).level;

export const generatePuzzle = (day: Day): Puzzle =>
  findPuzzle(difficultyOn(day), (bucket) => bucket === bucketOn(day), seededRandom(day));

/** The level of the practice puzzle that follows a puzzle of this level. */
export const levelAfter = (level: number, wasSolved: boolean): number =>
  Math.max(1, Math.min(level + (wasSolved ? 1 : -1), PRACTICE_LEVELS));

export interface PracticeRequest {
  readonly level: number;
  readonly seed: number;
  /** No daily puzzle within a week of this day is given, not even turned or mirrored. */
  readonly today: Day;
}

export function generatePractice({ level, seed, today }: PracticeRequest): Puzzle {
  const random = seededRandom(seed);
  const difficulties = WEEK.filter((difficulty) => difficulty.level === level);
  const inUse = [today - 7, today, today + 7].map(bucketOn);
  return findPuzzle(pick(difficulties, random), (bucket) => !inUse.includes(bucket), random);
}

function findPuzzle(difficulty: Difficulty, allowsBucket: (bucket: number) => boolean, random: Random): Puzzle {
  const { variant, winIn, mark, plies } = difficulty;
  const games = new CasualGames(rulesOf(variant));
  const bucketOf = bucketsFor(variant);
  const isWorthSolving = criticFor(difficulty);

  for (;;) {
    const moves = games.play(plies[1], random);
    let [mine, theirs] = [0, 0];
    for (const [index, cell] of moves.entries()) {
      [mine, theirs] = [theirs, mine | bit(cell)];
      const ply = index + 1;
      if (ply < plies[0] || markOfPly(ply) !== mark) continue;
      if (!allowsBucket(bucketOf(mine, theirs)) || !isWorthSolving(mine, theirs)) continue;
      return { position: positionAfter(variant, moves.slice(0, ply)), winIn };
    }
  }
}

/** Returns a function that gives the same bucket for a position and for all its rotations and reflections. */
function bucketsFor(variant: Variant): (mine: Bitboard, theirs: Bitboard) => number {
  const { size } = rulesOf(variant);
  const symmetries = symmetriesOf(size).map((symmetry) => new BitSymmetry(symmetry));
  return (mine, theirs) => {
    let least = Infinity;
    for (const symmetry of symmetries) {
      least = Math.min(least, symmetry.imageOf(mine) * bit(size * size) + symmetry.imageOf(theirs));
    }
    return least % BUCKETS;
  };
}

/** Returns a function that tells whether a position, given as the two sides' marks, makes a good puzzle. */
function criticFor({ variant, winIn, isQuiet = false }: Difficulty): (mine: Bitboard, theirs: Bitboard) => boolean {
  const search = new ForcedWins(rulesOf(variant));
  const scanner = new Threats(rulesOf(variant));
  return (mine, theirs) => {
    // If the other side threatened to win, the first move would be a forced block.
    if (scanner.scan(theirs, mine).wins) return false;
    const { threats } = scanner.scan(mine, theirs);
    if (popCount(threats) < MIN_DECOYS + (isQuiet ? 0 : 1)) return false;
    if (search.canWin(mine, theirs, winIn - 1)) return false;
    const [solution, ...others] = search.winningMoves(mine, theirs, winIn);
    return solution !== undefined && others.length === 0 && isQuiet === !(threats & bit(solution));
  };
}

/** How much a player likes to move in an open line, by the number of marks that it has. */
const LINE_WEIGHTS = [2, 5, 6];

/**
 * Plays games as two casual players would, so that puzzles look like real games. Both always block a threat, and
 * otherwise build or spoil a line that is still open, but neither looks ahead. A puzzle takes thousands of games, so
 * this is much plainer and quicker than the bot's own levels.
 */
class CasualGames {
  readonly #board: Bitboard;
  readonly #lines: Bitboard[];

  constructor(rules: Rules) {
    this.#board = boardMask(rules);
    this.#lines = lineMasks(rules);
  }

  /** The moves of one game. It stops after `plies` of them, or as soon as a player could complete a line. */
  play(plies: number, random: Random): Cell[] {
    const moves: Cell[] = [];
    for (let mine = 0, theirs = 0; moves.length < plies; ) {
      const cell = this.#choose(mine, theirs, random);
      if (cell === undefined) break;
      moves.push(cell);
      [mine, theirs] = [theirs, mine | bit(cell)];
    }
    return moves;
  }

  #choose(mine: Bitboard, theirs: Bitboard, random: Random): Cell | undefined {
    const free = this.#board & ~(mine | theirs);
    let blocks = 0;
    let chosenGaps = 0;
    let totalWeight = 0;
    for (const line of this.#lines) {
      if (line & mine && line & theirs) continue;
      const weight = LINE_WEIGHTS[popCount(line & ~free)];
      if (weight === undefined) {
        if (line & mine) return undefined;
        blocks |= line & free;
        continue;
      }
      // This is reservoir sampling: in the end, each line has been chosen as often as its share of the total weight.
      totalWeight += weight;
      if (random() * totalWeight < weight) chosenGaps = line & free;
    }
    return randomCell(blocks || chosenGaps, random);
  }
}

function randomCell(cells: Bitboard, random: Random): Cell | undefined {
  let rest = cells;
  for (let skips = Math.floor(random() * popCount(cells)); skips > 0; skips--) rest = withoutLowest(rest);
  return rest ? lowestCell(rest) : undefined;
}
