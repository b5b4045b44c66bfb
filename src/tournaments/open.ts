import type { Context } from '../discord/commands/command.js';
import { post, type Reply, refusal } from '../discord/commands/reply.js';
import type { Interaction } from '../discord/interactions/interaction.js';
import { botLacks, botMayOpenThread, neededToPost } from '../discord/interactions/permissions.js';
import { accessThrough } from '../discord/messages/access.js';
import { SETTLED_AFTER_MS } from '../discord/messages/pending-post.js';
import { linkTo } from '../discord/screens/parts.js';
import { spendCooldown } from '../games/quotas.js';
import type { Pace } from '../games/settings.js';
import type { Variant } from '../rules/variants.js';
import { sqlQuotas } from '../store/quotas.js';
import { addJob } from '../store/schedule.js';
import { inside } from '../store/store.js';
import { HOUR, MINUTE } from '../support/time.js';
import { redraw } from './change.js';
import { editJob, workJob } from './jobs.js';
import { overviewScreen } from './screens/overview.js';
import { publicTheme } from './screens/theme.js';
import { readTournament, tournamentIdIn, writeTournament } from './store.js';
import type { Tournament } from './tournament.js';

const LAPSE_AFTER_MS = HOUR;

interface TournamentOptions {
  readonly variant?: Variant;
  readonly pace?: Pace;
  readonly rounds?: number;
  readonly startsInMinutes?: number;
}

/** Opens a tournament, whose message is the answer to the command. */
export async function openTournament(context: Context, options: TournamentOptions): Promise<Reply> {
  const { service, database, interaction, t } = context;
  const { guildId, channelId } = interaction;
  if (guildId === null) return refusal(t('tournament.refusal.dm'));
  if (interaction.isUserInstall) return refusal(t('tournament.refusal.userInstall'));
  const lacking = permissionRefusal(context);
  if (lacking) return lacking;

  const settings = await service.settings.current(guildId);
  const now = service.clock.now();
  const tournament = newTournament(interaction, guildId, options, now);
  const jobs = [workJob(tournament, tournament.deadline), editJob(tournament, now + SETTLED_AFTER_MS)];
  const obstacle = await database.transaction(async (sql) => {
    await sql.lock(`channel ${channelId}`);
    if (await readTournament(sql, tournament.id)) return { refused: 'repeated' as const };
    const rivalId = await tournamentIdIn(sql, channelId);
    const found = rivalId ?? (await spendCooldown(sqlQuotas(inside(sql)), interaction, settings, now));
    if (found) return found;
    await writeTournament(sql, undefined, tournament);
    for (const job of jobs) await addJob(sql, job);
    return undefined;
  });
  if (obstacle) return typeof obstacle === 'string' ? refuseSecond(context, obstacle) : obstacle;
  for (const job of jobs) service.scheduler.notify(job);
  return post(overviewScreen(await publicTheme(context, tournament), tournament));
}

/** The person may not have seen the first tournament because its message is gone, so that is looked after too. */
async function refuseSecond(context: Context, firstId: string): Promise<Reply> {
  const first = await readTournament(context.database, firstId);
  if (first?.message.id) await redraw(context, firstId);
  const link = linkTo(first ?? { ...context.interaction, message: { id: null } });
  return refusal(context.t('tournament.refusal.second', { link }));
}

/** The bot posts a tournament's boards by itself, which takes permissions that answering a command does not. */
export function permissionRefusal({ interaction, t }: Context): Reply | undefined {
  const lacking = botLacks(interaction, neededToPost(interaction.channelType));
  const permissions = lacking.map((name) => t(`permission.${name}`)).join(', ');
  return lacking.length > 0 ? refusal(t('tournament.refusal.permission', { permissions })) : undefined;
}

export const permissionsAt = (interaction: Interaction): Pick<Tournament, 'mayOpenThread' | 'canRead'> => ({
  mayOpenThread: botMayOpenThread(interaction),
  canRead: botLacks(interaction, ['ReadMessageHistory']).length === 0,
});

function newTournament(interaction: Interaction, guildId: string, options: TournamentOptions, now: number): Tournament {
  const { variant = 'vanishing', pace = 'normal', rounds = null, startsInMinutes } = options;
  return {
    id: interaction.id,
    guildId,
    channelId: interaction.channelId,
    locale: interaction.channelLocale,
    organiserId: interaction.userId,
    variant,
    pace,
    roundsWanted: rounds,
    deadline: now + (startsInMinutes === undefined ? LAPSE_AFTER_MS : startsInMinutes * MINUTE),
    startsItself: startsInMinutes !== undefined,
    state: 'open',
    players: [],
    rounds: [],
    isAttended: false,
    message: { id: null, access: accessThrough(interaction, now) },
    editAt: 0,
    ...permissionsAt(interaction),
    boardChannelId: null,
  };
}
