// The `puzzle-channel` option of the `settings` command.
import type { ManagerContext } from '../discord/commands/command.js';
import type { Channel } from '../discord/interactions/interaction.js';
import { type BotPermission, botLacksIn, neededToPost } from '../discord/interactions/permissions.js';
import { bold } from '../discord/screens/parts.js';
import type { Settings } from '../games/settings.js';
import type { Translator } from '../language/translator.js';
import { addJob } from '../store/schedule.js';
import { postJob, postPuzzle, stopsPosts } from './daily-post.js';
import { dayAt, startOf } from './engine/days.js';
import { type PostProblem, type PuzzleChannel, readChannel, writeChannel } from './store/channels.js';

export const PUZZLE_CHANNEL = 'puzzle-channel';

/**
 * Sets the channel, or without one turns the posts off. Resolves to the reason if that is refused, and otherwise to a
 * function that puts the earlier setting back. `settings` are the server's others, as the same command leaves them.
 */
export async function changePuzzleChannel(
  context: ManagerContext,
  chosen: Channel | undefined,
  settings: Settings,
): Promise<string | (() => Promise<void>)> {
  const { database, guildId, t } = context;
  const before = await readChannel(database, guildId);
  // A job that finds no channel ends by itself.
  if (!chosen) await writeChannel(database, guildId, undefined);
  const problem = chosen && (await startPosting(context, chosen, before, settings));
  if (problem) return t('puzzle.channelRefused', { problem });
  return () => writeChannel(database, guildId, before);
}

/** Resolves to a sentence about what is wrong with the channel, if anything is. */
async function startPosting(
  context: ManagerContext,
  chosen: Channel,
  before: PuzzleChannel | undefined,
  settings: Settings,
): Promise<string | undefined> {
  const { database, service, interaction, guildId, t } = context;
  const channel = { id: chosen.id, type: chosen.type, locale: interaction.channelLocale };
  const missing = botLacksIn(interaction, chosen, neededToPost(chosen.type));
  if (missing.length > 0) return describeMissing(t, channel, missing);
  if (before?.id === channel.id && !before.problem) {
    // The posts are running, and today's must not come twice.
    await writeChannel(database, guildId, channel);
    return undefined;
  }

  // The first post is made before anything is stored, because Discord does not always tell the permissions beforehand.
  const now = service.clock.now();
  const result = await postPuzzle(context, { guildId, channel, settings }, dayAt(now));
  if (result !== 'done' && result !== 'retry') return describeProblem(t, channel, result);
  const job = postJob(guildId, result === 'done' ? startOf(dayAt(now) + 1) : now);
  await database.transaction(async (sql) => {
    await writeChannel(sql, guildId, channel);
    await addJob(sql, job);
  });
  service.scheduler.notify(job);
  return undefined;
}

/** The setting's line on the settings screen, with a warning below it if the last post was refused. */
export async function puzzleChannelLine({ database, guildId, t }: ManagerContext): Promise<string> {
  const channel = await readChannel(database, guildId);
  const line = `\`${PUZZLE_CHANNEL}\` ${channel ? mentionOf(channel) : bold(t('settings.off'))}`;
  if (!channel?.problem) return line;
  const problem = describeProblem(t, channel, channel.problem);
  return `${line}\n⚠️ ${t(stopsPosts(channel.problem) ? 'puzzle.postsStopped' : 'puzzle.postSkipped', { problem })}`;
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
