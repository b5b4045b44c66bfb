import { lockJson, parseJson, type Queryable } from '../../store/database.js';
import type { Day } from '../engine/days.js';
import type { Puzzle } from '../engine/generator.js';

/** Each day's puzzle is stored when it is first used, so that an upgrade cannot change it halfway through the day. */
export async function readPuzzle(database: Queryable, day: Day): Promise<Puzzle | undefined> {
  return parseJson(await database.one('SELECT json FROM puzzles WHERE day = $1', [day]), undefined);
}

/** Resolves to the day's stored puzzle, which is another one if a process of another version was first. */
export const addPuzzle = (database: Queryable, day: Day, puzzle: Puzzle): Promise<Puzzle> =>
  database.transaction((sql) => lockJson(sql, 'puzzles', { day }, puzzle));

/** Resolves to the next time at which the day's puzzle may be posted. All processes get their times from this one row. */
export async function reservePostTime(database: Queryable, day: Day, now: number, gapMs: number): Promise<number> {
  const [row] = await database.transaction((sql) =>
    sql.all<{ next_post_at: number }>(
      `UPDATE puzzles SET next_post_at = CASE WHEN next_post_at > $2 THEN next_post_at ELSE $2 END + $3
       WHERE day = $1 RETURNING next_post_at`,
      [day, now, gapMs],
    ),
  );
  return row ? row.next_post_at - gapMs : now;
}
