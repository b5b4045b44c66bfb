// A person's way through a day's puzzle, as it is stored. The rules are in `engine/attempt.ts`.

import type { App } from '../discord/feature.js';
import type { Actor } from '../games/game.js';
import { transact } from '../games/save.js';
import type { Cell } from '../rules/board.js';
import type { Database } from '../store/database.js';
import { type Attempt, judgeMove, stateOf, tryOf } from './engine/attempt.js';
import { type Day, dateOf, GENERATOR_URL, type Puzzle } from './engine/generator.js';
import { addPuzzle, readAttempt, readPuzzle, writeAttempt } from './store.js';
import { addMember, countSolved, isMember, readRecord } from './streaks.js';

export interface Progress {
  readonly day: Day;
  readonly puzzle: Puzzle;
  readonly attempt: Attempt;
  /** The person's streak, once the puzzle is solved. Until then it is not read, and is 0. */
  readonly streak: number;
}

export interface PuzzleMove {
  readonly day: Day;
  /** How many of the attempt's moves the board showed. */
  readonly ply: number;
  readonly cell: Cell;
}

/** What a host's listener for `puzzleSolved` gets. */
export interface PuzzleSolvedInfo {
  /** The person and the date, as in `80351110224678912:2030-01-31`. An event that comes again has the same id. */
  readonly id: string;
  readonly userId: string;
  /** Where the winning move was made. In a DM, `guildId` is `null`. */
  readonly guildId: string | null;
  readonly channelId: string;
  /** The puzzle's UTC date, such as `2030-01-31`. */
  readonly date: string;
  /** The puzzle was a win in this many moves. */
  readonly winIn: number;
  /** The try on which it was solved, from 1 to 3. */
  readonly tries: number;
  /** How many days in a row the person has solved, this one included. */
  readonly streak: number;
}

/** The puzzle that each bot in this process last asked for. It is a promise, so a crowd at midnight shares one search. */
const latest = new WeakMap<Database, { readonly day: Day; readonly puzzle: Promise<Puzzle> }>();

/** A day's puzzle: from memory, from the database, or else newly made. */
export function puzzleFor(app: App, day: Day): Promise<Puzzle> {
  const known = latest.get(app.database);
  if (known?.day === day) return known.puzzle;
  const puzzle = readOrMake(app, day);
  latest.set(app.database, { day, puzzle });
  // A failure is not remembered.
  puzzle.catch(() => latest.delete(app.database));
  return puzzle;
}

async function readOrMake({ database, engine }: App, day: Day): Promise<Puzzle> {
  const stored = await readPuzzle(database, day);
  return stored ?? addPuzzle(database, day, await engine.call<Puzzle>(GENERATOR_URL, 'generatePuzzle', day));
}

export async function readProgress(app: App, userId: string, day: Day): Promise<Progress> {
  const puzzle = await puzzleFor(app, day);
  const attempt = await readAttempt(app.database, { day, userId });
  const streak = stateOf(attempt) === 'solved' ? (await readRecord(app.database, userId, day)).streak : 0;
  return { day, puzzle, attempt, streak };
}

/** Opening the puzzle in a server also enters the person on that server's leaderboard. */
export async function openPuzzle(app: App, { guildId, userId }: Actor, day: Day): Promise<Progress> {
  if (guildId !== null && !(await isMember(app.database, guildId, userId))) {
    await transact(app, (tx) => addMember(tx, guildId, userId));
  }
  return readProgress(app, userId, day);
}

/** Judges a move and stores the result. A move on a board that no longer shows the attempt's position changes nothing. */
export async function makeMove(app: App, actor: Actor, move: PuzzleMove): Promise<Progress> {
  // If another click is stored first, the move is judged again. An attempt changes only a few times, so this ends.
  for (;;) {
    const progress = await readProgress(app, actor.userId, move.day);
    if (progress.attempt.moves.length !== move.ply) return progress;
    const judgement = judgeMove(progress.puzzle, progress.attempt, move.cell);
    if (typeof judgement === 'string' || judgement.attempt === progress.attempt) return progress;
    const saved = await saveAttempt(app, actor, progress, judgement.attempt);
    if (saved) return saved;
  }
}

/** Resolves to `undefined` if the stored attempt is no longer the one in `before`. */
function saveAttempt(app: App, actor: Actor, before: Progress, attempt: Attempt): Promise<Progress | undefined> {
  const { userId, guildId, channelId } = actor;
  const { day, puzzle } = before;
  return transact(app, async (tx) => {
    if (!(await writeAttempt(tx, { day, userId }, before.attempt, attempt))) return undefined;
    if (stateOf(attempt) !== 'solved') return { ...before, attempt };

    // The server's records may have been cleared since the puzzle was opened.
    if (guildId !== null) await addMember(tx, guildId, userId);
    const streak = await countSolved(tx, userId, day);
    const [id, date, tries] = [`${userId}:${dateOf(day)}`, dateOf(day), tryOf(attempt)];
    const payload: PuzzleSolvedInfo = { id, userId, guildId, channelId, date, winIn: puzzle.winIn, tries, streak };
    await tx.addEvent({ name: 'puzzleSolved', id, guildId, at: app.clock.now(), payload });
    return { ...before, attempt, streak };
  });
}
