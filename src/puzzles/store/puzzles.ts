import { type Database, lockJson, parseJson } from '../../store/database.js';
import type { Day } from '../engine/days.js';
import type { Puzzle } from '../engine/generator.js';

/** Each day's puzzle is stored when it is first used, so that an upgrade cannot change it halfway through the day. */
export async function readPuzzle(database: Database, day: Day): Promise<Puzzle | undefined> {
  return parseJson(await database.one('SELECT json FROM puzzles WHERE day = $1', [day]), undefined);
}

/** Resolves to the day's stored puzzle, which is another one if a process of another version was first. */
export const addPuzzle = (database: Database, day: Day, puzzle: Puzzle): Promise<Puzzle> =>
  database.transaction((sql) => lockJson(sql, 'puzzles', { day }, puzzle));
