// A person's way through a day's puzzle, as it is stored. The rules are in `engine/attempt.ts`.
import type { FeatureParts } from '../discord/commands/feature.js';
import type { Actor } from '../games/actor.js';
import type { Host } from '../games/host.js';
import { eventJobs } from '../games/host-events.js';
import type { Cell } from '../rules/board.js';
import type { Job } from '../scheduler/jobs.js';
import { addJob } from '../store/schedule.js';
import { puzzleFor } from './daily-puzzles.js';
import { type Attempt, judgeMove, stateOf, tryOf } from './engine/attempt.js';
import { type Day, dateOf } from './engine/days.js';
import type { Puzzle } from './engine/generator.js';
import type { PuzzleSolvedInfo } from './event.js';
import { readAttempt, writeAttempt } from './store/attempts.js';
import { addMember, countSolved, isMember, readRecord } from './store/streaks.js';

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

export async function readProgress(parts: FeatureParts, userId: string, day: Day): Promise<Progress> {
  const puzzle = await puzzleFor(parts, day);
  const attempt = await readAttempt(parts.database, { day, userId });
  const streak = stateOf(attempt) === 'solved' ? (await readRecord(parts.database, userId, day)).streak : 0;
  return { day, puzzle, attempt, streak };
}

/** Opening the puzzle in a server also enters the person on that server's leaderboard. */
export async function openPuzzle(parts: FeatureParts, actor: Actor, day: Day): Promise<Progress> {
  const { database } = parts;
  const { guildId, userId } = actor;
  if (guildId !== null && !(await isMember(database, guildId, userId))) {
    await database.transaction((sql) => addMember(sql, guildId, userId));
  }
  return readProgress(parts, userId, day);
}

/** Judges a move and stores the result. A move on a board that no longer shows the attempt's position changes nothing. */
export async function makeMove(parts: FeatureParts, actor: Actor, move: PuzzleMove): Promise<Progress> {
  // If another click is stored first, the move is judged again. An attempt changes only a few times, so this ends.
  while (true) {
    const progress = await readProgress(parts, actor.userId, move.day);
    if (progress.attempt.moves.length !== move.ply) return progress;
    const judgement = judgeMove(progress.puzzle, progress.attempt, move.cell);
    if (typeof judgement === 'string' || judgement.attempt === progress.attempt) return progress;
    const saved = await save(parts, actor, progress, judgement.attempt);
    if (saved) return saved;
  }
}

/** Resolves to `undefined` if the stored attempt is no longer the one in `before`. */
async function save(
  { database, service }: FeatureParts,
  actor: Actor,
  before: Progress,
  attempt: Attempt,
): Promise<Progress | undefined> {
  const { userId, guildId } = actor;
  const { day } = before;
  const saved = await database.transaction(async (sql) => {
    if (!(await writeAttempt(sql, { day, userId }, before.attempt, attempt))) return undefined;
    if (stateOf(attempt) !== 'solved') return { progress: { ...before, attempt }, jobs: [] };

    // The server's records may have been cleared since the puzzle was opened.
    if (guildId !== null) await addMember(sql, guildId, userId);
    const progress = { ...before, attempt, streak: await countSolved(sql, userId, day) };
    const jobs = solvedJobs(service.host, actor, progress, service.clock.now());
    for (const job of jobs) await addJob(sql, job);
    return { progress, jobs };
  });
  for (const job of saved?.jobs ?? []) service.scheduler.notify(job);
  return saved?.progress;
}

function solvedJobs(host: Host, { userId, guildId, channelId }: Actor, progress: Progress, now: number): Job[] {
  const { day, puzzle, attempt, streak } = progress;
  const date = dateOf(day);
  const id = `${userId}:${date}`;
  const tries = tryOf(attempt);
  const payload: PuzzleSolvedInfo = { id, userId, guildId, channelId, date, winIn: puzzle.winIn, tries, streak };
  return eventJobs(host, { name: 'puzzleSolved', id, guildId, at: now, payload });
}
