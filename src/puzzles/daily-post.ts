// Each server with a puzzle channel has one job, which posts the day's puzzle and then waits for the next midnight. The
// job's due time is the only record of what has been posted, so after downtime it posts today's puzzle and no other.
import { RESTJSONErrorCodes } from 'discord-api-types/v10';
import type { Feature, FeatureParts } from '../discord/commands/feature.js';
import type { Settings } from '../games/settings.js';
import type { Job, JobResult, LeasedJob } from '../scheduler/jobs.js';
import { ignoreTryLater } from '../support/errors.js';
import { SECOND } from '../support/time.js';
import { puzzleFor } from './daily-puzzles.js';
import { type Day, dayAt, startOf } from './engine/days.js';
import { dailyPostScreen } from './screens.js';
import { noteProblem, type PostProblem, type PuzzleChannel, readChannel } from './store/channels.js';
import { reservePostTime } from './store/puzzles.js';
import { countYesterdaysSolvers } from './store/streaks.js';

const KIND = 'puzzle-post';

/** All processes together keep to half of the 50 requests a second that Discord allows, so nothing queues behind posts. */
const POST_GAP_MS = SECOND / 25;

/** This many at once keep up the rate if a request takes a third of a second, and make no large burst after a stall. */
const POSTS_AT_ONCE = 10;

/** After this many, some hours on, the day is skipped. A few more and the scheduler would drop the job for good. */
const MAX_ATTEMPTS = 15;

const LASTING_PROBLEMS: Readonly<Record<number, PostProblem>> = {
  [RESTJSONErrorCodes.MissingAccess]: 'cannotView',
  [RESTJSONErrorCodes.MissingPermissions]: 'cannotSend',
  [RESTJSONErrorCodes.UnknownChannel]: 'deleted',
  [RESTJSONErrorCodes.ThreadLocked]: 'locked',
};

interface Destination {
  readonly guildId: string;
  readonly channel: PuzzleChannel;
  readonly settings: Settings;
}

export const dailyPost: Feature = {
  jobs: (parts) => [{ kind: KIND, concurrency: POSTS_AT_ONCE, run: (job) => runPostJob(parts, job) }],
};

export const postJob = (guildId: string, dueAt: number): Job => ({
  kind: KIND,
  id: guildId,
  guildId,
  dueAt,
  payload: null,
});

/** Every refused request counts towards a ban of the host's address, so the bot does not ask again each day. */
export const stopsPosts = (problem: PostProblem | undefined): boolean => problem !== undefined && problem !== 'other';

async function runPostJob(parts: FeatureParts, { id: guildId, attempts }: LeasedJob): Promise<JobResult> {
  const { database, service } = parts;
  const { clock } = service;
  const day = dayAt(clock.now());
  const tomorrow = { runAt: startOf(day + 1) };
  if (attempts > MAX_ATTEMPTS) return tomorrow;
  const channel = await readChannel(database, guildId);
  if (!channel || stopsPosts(channel.problem)) return 'done';

  // The times of the posts are kept in the row of the day's puzzle, so that must exist first.
  await puzzleFor(parts, day);
  const postAt = await reservePostTime(database, day, clock.now(), POST_GAP_MS);
  await clock.sleep(Math.max(0, postAt - clock.now()));

  const result = await postPuzzle(parts, { guildId, channel, settings: await service.settings.current(guildId) }, day);
  if (result === 'retry') return result;
  const problem = result === 'done' ? undefined : result;
  if (problem !== channel.problem) await noteProblem(database, guildId, channel, problem);
  return stopsPosts(problem) ? 'done' : tomorrow;
}

export async function postPuzzle(
  parts: FeatureParts,
  { guildId, channel, settings }: Destination,
  day: Day,
): Promise<'done' | 'retry' | PostProblem> {
  const { database, languages, messages } = parts;
  const puzzle = await puzzleFor(parts, day).catch(ignoreTryLater);
  if (!puzzle) return 'retry';
  const t = languages.translator(settings.language ?? channel.locale);
  const screen = dailyPostScreen(t, settings.color, day, puzzle, await countYesterdaysSolvers(database, guildId, day));
  const result = await messages.announce({ channelId: channel.id, key: `puzzle ${channel.id} ${day}`, screen });
  return typeof result === 'string' ? result : (LASTING_PROBLEMS[result.code] ?? 'other');
}
