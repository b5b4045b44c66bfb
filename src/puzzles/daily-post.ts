// The post in a server's puzzle channel, and the setting that chooses the channel. Each such server has one job, which
// posts the day's puzzle and then waits for the next midnight. After downtime it posts today's puzzle and no other.

import { RESTJSONErrorCodes } from 'discord-api-types/v10';
import type { App, FeatureSetting, ManagerContext } from '../discord/feature.js';
import { type BotPermission, botLacksIn, type Channel, neededToPost } from '../discord/interactions/interaction.js';
import { textChannel } from '../discord/options.js';
import { bold } from '../discord/screens/parts.js';
import { themeOf } from '../discord/screens/theme.js';
import { transact } from '../games/save.js';
import type { Translator } from '../language/translator.js';
import type { Job, JobHandler } from '../scheduler/jobs.js';
import { ignoreTryLater } from '../support/errors.js';
import { SECOND } from '../support/time.js';
import { type Day, dayAt, startOf } from './engine/generator.js';
import { dailyPostScreen } from './screens.js';
import { puzzleFor } from './solving.js';
import { notePost, type PostProblem, type PuzzleChannel, readChannel, reservePostTime, writeChannel } from './store.js';
import { countYesterdaysSolvers } from './streaks.js';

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

const dailyPostJob = (guildId: string, dueAt: number): Job => ({
  kind: KIND,
  id: guildId,
  guildId,
  dueAt,
  payload: null,
});

export const dailyPostHandler = (app: App): JobHandler => ({
  kind: KIND,
  concurrency: POSTS_AT_ONCE,
  async run({ id: guildId, attempts }) {
    const { database, clock } = app;
    const day = dayAt(clock.now());
    const tomorrow = { runAt: startOf(day + 1) };
    const channel = await readChannel(database, guildId);
    if (!channel || stopsPosts(channel.problem)) return;
    if (channel.postedDay === day || attempts > MAX_ATTEMPTS) return tomorrow;

    // The times of the posts are kept in the row of the day's puzzle, so that must exist first.
    await puzzleFor(app, day);
    const postAt = await reservePostTime(database, day, clock.now(), POST_GAP_MS);
    await clock.sleep(Math.max(0, postAt - clock.now()));
    const problem = await postPuzzle(app, guildId, channel, day);
    await notePost(database, guildId, channel, { postedDay: day, problem });
    return stopsPosts(problem) ? undefined : tomorrow;
  },
});

/** Every refused request counts towards a ban of the host's address, so the bot does not ask again each day. */
const stopsPosts = (problem: PostProblem | undefined): boolean => problem !== undefined && problem !== 'other';

/** Resolves to the reason if Discord refuses the post. Only a command can tell whether the bot `canAttach` files. */
async function postPuzzle(
  app: App,
  guildId: string,
  channel: PuzzleChannel,
  day: Day,
  canAttach?: boolean,
): Promise<PostProblem | undefined> {
  const { database, languages, messages } = app;
  const settings = await app.settings.current(guildId);
  const solvers = await countYesterdaysSolvers(database, guildId, day);
  const theme = themeOf(languages.translator(settings.language ?? channel.locale), settings);
  const screen = dailyPostScreen(theme, day, await puzzleFor(app, day), solvers);
  const posted = await messages.announce(
    { channelId: channel.id, key: `puzzle ${channel.id} ${day}`, screen },
    canAttach,
  );
  return posted.ok ? undefined : (LASTING_PROBLEMS[posted.code] ?? 'other');
}

export const puzzleChannelSetting: FeatureSetting<Channel> = {
  name: 'puzzle-channel',
  option: textChannel('option.puzzleChannel'),

  async change(context, chosen) {
    // A job that finds no channel ends by itself.
    if (!chosen) await writeChannel(context.database, context.guildId, undefined);
    const problem = chosen && (await startPosting(context, chosen));
    return problem && context.t('puzzle.channelRefused', { problem });
  },

  /** A warning follows the channel if the last post was refused. */
  async show({ database, guildId, t }) {
    const channel = await readChannel(database, guildId);
    if (!channel?.problem) return channel ? mentionOf(channel) : bold(t('settings.off'));
    const problem = describeProblem(t, channel, channel.problem);
    const warning = t(stopsPosts(channel.problem) ? 'puzzle.postsStopped' : 'puzzle.postSkipped', { problem });
    return `${mentionOf(channel)}\n⚠️ ${warning}`;
  },
};

/** Resolves to a sentence about what is wrong with the channel, if anything is. */
async function startPosting(context: ManagerContext, chosen: Channel): Promise<string | undefined> {
  const { database, clock, interaction, guildId, t } = context;
  const channel = { id: chosen.id, type: chosen.type, locale: interaction.channelLocale };
  const missing = botLacksIn(interaction, chosen, neededToPost(chosen.type));
  if (missing.length > 0) return describeMissing(t, channel, missing);

  const before = await readChannel(database, guildId);
  if (before?.id === channel.id && !before.problem) {
    // The posts are running, and today's must not come twice.
    await writeChannel(database, guildId, { ...before, ...channel });
    return undefined;
  }

  // The first post is made before anything is stored, because Discord does not always tell the permissions beforehand.
  // After a fault that may pass, the job makes it instead.
  const day = dayAt(clock.now());
  const canAttach = botLacksIn(interaction, chosen, ['AttachFiles']).length === 0;
  const first = await postPuzzle(context, guildId, channel, day, canAttach).then(
    (problem) => ({ problem }),
    ignoreTryLater,
  );
  if (first?.problem) return describeProblem(t, channel, first.problem);
  await transact(context, async (tx) => {
    await writeChannel(tx, guildId, first ? { ...channel, postedDay: day } : channel);
    await tx.addJob(dailyPostJob(guildId, first ? startOf(day + 1) : clock.now()));
  });
  return undefined;
}

function describeProblem(t: Translator, channel: PuzzleChannel, problem: PostProblem): string {
  if (problem === 'cannotView') return describeMissing(t, channel, ['ViewChannel']);
  if (problem === 'cannotSend') {
    const toSend = neededToPost(channel.type).filter((name) => name !== 'ViewChannel');
    return describeMissing(t, channel, toSend);
  }
  return t(`puzzle.problem.${problem}`, { channel: mentionOf(channel) });
}

function describeMissing(t: Translator, channel: PuzzleChannel, missing: readonly BotPermission[]): string {
  const permissions = missing.map((name) => bold(t(`permission.${name}`))).join(', ');
  return t('puzzle.problem.permissions', { channel: mentionOf(channel), permissions });
}

const mentionOf = ({ id }: PuzzleChannel): string => `<#${id}>`;
