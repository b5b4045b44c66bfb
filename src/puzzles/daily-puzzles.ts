import type { FeatureParts } from '../discord/commands/feature.js';
import type { Queryable } from '../store/database.js';
import type { Day } from './engine/days.js';
import { GENERATOR_URL, type Puzzle } from './engine/generator.js';
import { addPuzzle, readPuzzle } from './store/puzzles.js';

/** The puzzle that each bot in this process last asked for. It is a promise, so a crowd at midnight shares one search. */
const latest = new WeakMap<Queryable, { readonly day: Day; readonly puzzle: Promise<Puzzle> }>();

/** A day's puzzle: from memory, from the database, or else newly made.  */
export function puzzleFor(parts: FeatureParts, day: Day): Promise<Puzzle> {
  const { database } = parts;
  const known = latest.get(database);
  if (known?.day === day) return known.puzzle;

  const puzzle = readOrMake(parts, day);
  latest.set(database, { day, puzzle });
  // A failure is not remembered.
  puzzle.catch(() => latest.delete(database));
  return puzzle;
}

async function readOrMake({ database, service }: FeatureParts, day: Day): Promise<Puzzle> {
  const stored = await readPuzzle(database, day);
  if (stored) return stored;
  const made = await service.engine.call<Puzzle>(GENERATOR_URL, 'generatePuzzle', day);
  return addPuzzle(database, day, made);
}
