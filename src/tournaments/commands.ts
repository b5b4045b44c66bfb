// What people do to a tournament: the command that opens one, and the buttons on its message. A click is answered
// privately and at once. The message follows by a job, which gathers many changes into one edit.

import { type Context, onClick, subcommand } from '../discord/feature.js';
import type { Interaction } from '../discord/interactions/interaction.js';
import { botLacks, botMayOpenThread, isManager, neededToPost } from '../discord/interactions/permissions.js';
import { SETTLED_AFTER_MS } from '../discord/messages/posts.js';
import { choice, integer } from '../discord/options.js';
import { ephemeral, post, type Reply, refusal, update } from '../discord/reply.js';
import { countdown, type Lines, linkTo, text } from '../discord/screens/parts.js';
import { newGame } from '../games/lifecycle.js';
import { transact } from '../games/save.js';
import { spendCooldown } from '../games/seats.js';
import { PACES, type Pace } from '../games/settings.js';
import { withGrace } from '../games/timeouts.js';
import { cleanName } from '../records/leaderboards.js';
import { VARIANTS, type Variant } from '../rules/variants.js';
import { DAY, HOUR, MINUTE } from '../support/time.js';
import { changeTournament, editJob, redraw, type Step, workJob } from './change.js';
import { cancelled, joined, type Refused, started, withdrawn } from './lifecycle.js';
import {
  CONTROL,
  type Control,
  MAX_PAIRINGS_LISTED,
  overviewScreen,
  pairingsAwaited,
  publicTheme,
  questionScreen,
  statusScreen,
} from './screens.js';
import { readTournament, tournamentIdIn, writeTournament } from './store.js';
import { PLAYERS, playerOf, ROUNDS, type Tournament } from './tournament.js';

const LAPSE_AFTER_MS = HOUR;

interface TournamentOptions {
  readonly variant?: Variant;
  readonly pace?: Pace;
  readonly rounds?: number;
  readonly startsInMinutes?: number;
}

export const tournamentCommand = subcommand({
  name: 'tournament',
  description: 'command.tournament',
  options: {
    variant: choice('option.tournamentVariant', VARIANTS, (t, variant) => t(`variant.${variant}`)),
    pace: choice('option.pace', PACES, (t, pace) => t(`pace.${pace}`)),
    rounds: integer('option.rounds', ROUNDS),
    'starts-in': integer('option.startsIn', { min: 1, max: (7 * DAY) / MINUTE }),
  },
  run: (context, { 'starts-in': startsInMinutes, ...options }) =>
    openTournament(context, { ...options, startsInMinutes }),
});

/** Opens a tournament, whose message is the answer to the command. */
export async function openTournament(context: Context, options: TournamentOptions): Promise<Reply> {
  const { clock, interaction, t } = context;
  const { guildId, channelId } = interaction;
  if (guildId === null) return refusal(t('tournament.refusal.dm'));
  if (interaction.isUserInstall) return refusal(t('tournament.refusal.userInstall'));
  const lacking = permissionRefusal(context);
  if (lacking) return lacking;

  const settings = await context.settings.current(guildId);
  const now = clock.now();
  const tournament = newTournament(interaction, guildId, options, now);
  const obstacle = await transact(context, async (tx) => {
    await tx.lock(`channel ${channelId}`);
    if (await readTournament(tx, tournament.id)) return { refused: 'repeated' as const };
    const found = (await tournamentIdIn(tx, channelId)) ?? (await spendCooldown(tx.quotas, interaction, settings, now));
    if (found) return found;
    await writeTournament(tx, undefined, tournament);
    await tx.addJob(workJob(tournament, tournament.deadline));
    await tx.addJob(editJob(tournament, now + SETTLED_AFTER_MS));
    return undefined;
  });
  if (obstacle) return typeof obstacle === 'string' ? refuseSecond(context, obstacle) : obstacle;
  return post(overviewScreen(await publicTheme(context, tournament), tournament));
}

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
    openedAt: now,
    deadline: now + (startsInMinutes === undefined ? LAPSE_AFTER_MS : startsInMinutes * MINUTE),
    startsItself: startsInMinutes !== undefined,
    state: 'open',
    players: [],
    rounds: [],
    isAttended: false,
    message: { id: null, access: interaction.access },
    editAt: 0,
    ...permissionsAt(interaction),
    boardChannelId: null,
  };
}

/** The person may not have seen the first tournament because its message is gone, so that is looked after too. */
async function refuseSecond(context: Context, firstId: string): Promise<Reply> {
  const first = await readTournament(context.database, firstId);
  if (first?.message.id) await redraw(context, firstId);
  const link = linkTo(first ?? { ...context.interaction, message: { id: null } });
  return refusal(context.t('tournament.refusal.second', { link }));
}

/** The bot posts a tournament's boards by itself, which takes permissions that answering a command does not. */
function permissionRefusal({ interaction, t }: Context): Reply | undefined {
  const lacking = botLacks(interaction, neededToPost(interaction.channelType));
  const permissions = lacking.map((name) => t(`permission.${name}`)).join(', ');
  return lacking.length > 0 ? refusal(t('tournament.refusal.permission', { permissions })) : undefined;
}

const permissionsAt = (interaction: Interaction): Pick<Tournament, 'mayOpenThread' | 'canRead'> => ({
  mayOpenThread: botMayOpenThread(interaction),
  canRead: botLacks(interaction, ['ReadMessageHistory']).length === 0,
});

export const onControl = onClick(CONTROL, async (context, { tournamentId, control }) => {
  const { database, interaction } = context;
  const tournament = await readTournament(database, tournamentId);
  if (tournament?.guildId !== interaction.guildId) return refuse(context, 'over');
  if (tournament.state !== 'ended') return HANDLERS[control](context, tournament);

  // The message still has buttons, so the bot has not been able to edit it. The answer to a click always can.
  const screen = overviewScreen(await publicTheme(context, tournament), tournament);
  return interaction.isOnPrivateMessage ? refuse(context, 'over') : update(screen);
});

type Handler = (context: Context, tournament: Tournament) => Reply | Promise<Reply>;

const refuse = ({ t }: Context, reason: Refused | 'notOrganiser'): Reply =>
  refusal(t(`tournament.refusal.${reason}`, PLAYERS));

/** Takes a step, and says `done` if it was not refused. An answer to a question takes the question's place. */
async function take(context: Context, id: string, step: Step, ...done: Lines) {
  const result = await changeTournament(context, id, step);
  if (typeof result === 'string') return refuse(context, result);
  return context.interaction.isOnPrivateMessage ? update([text(...done)]) : ephemeral([text(...done)]);
}

const join: Handler = async (context, tournament) => {
  const { interaction, t } = context;
  const { id, variant, pace, startsItself, deadline } = tournament;
  const { userId, displayName = '', messageId } = interaction;
  const step = (current: Tournament): Tournament | Refused => {
    // The first click is often the first news of the message's id, on which the thread will be opened.
    const message = { ...current.message, id: current.message.id ?? messageId };
    return joined({ ...current, message }, userId, cleanName(displayName) ?? null);
  };
  // Someone who could not join anyway is refused before the host is asked.
  const trial = step(tournament);
  if (typeof trial === 'string') return refuse(context, trial);

  // The host is asked once for all the games to come. It sees them as an open challenge with the tournament's id.
  const settings = await context.settings.recent(interaction.guildId);
  const sample = newGame({ ...interaction, id }, 'X', { opponent: 'anyone', variant, pace }, settings);
  const byHost = await context.hooks.admit(userId, sample, 'join');
  if (byHost) return byHost;
  const startsAt = startsItself && t('tournament.startsAt', { time: countdown(deadline) });
  return take(context, id, step, t('tournament.joined'), startsAt);
};

const confirmLeave: Handler = (context, { id }) =>
  take(context, id, (current) => withdrawn(current, context.interaction.userId), context.t('tournament.left'));

/** Once play has begun there is no way back in, so Leave asks first. */
const leave: Handler = (context, tournament) => {
  const isFinal =
    tournament.state === 'playing' && typeof withdrawn(tournament, context.interaction.userId) !== 'string';
  return isFinal ? ephemeral(questionScreen(context.t, tournament, 'leave')) : confirmLeave(context, tournament);
};

const forOrganiser =
  (handler: Handler): Handler =>
  (context, tournament) => {
    const { interaction } = context;
    const isAllowed = interaction.userId === tournament.organiserId || isManager(interaction);
    return isAllowed ? handler(context, tournament) : refuse(context, 'notOrganiser');
  };

const start: Handler = (context, { id }) => {
  const { interaction, t } = context;
  const step = (current: Tournament) => started({ ...current, ...permissionsAt(interaction) }, context.random);
  return permissionRefusal(context) ?? take(context, id, step, t('tournament.started'));
};

const confirmCancel: Handler = (context, { id }) => take(context, id, cancelled, context.t('end.tournament'));

/** Cancel lies next to Start, so it asks first if a slip of the finger would cost others their places. */
const cancel: Handler = (context, tournament) =>
  tournament.players.some(({ userId }) => userId !== context.interaction.userId)
    ? ephemeral(questionScreen(context.t, tournament, 'cancel'))
    : confirmCancel(context, tournament);

const status: Handler = async (context, tournament) => {
  const player = playerOf(tournament, context.interaction.userId);
  if (!player) return refuse(context, 'notJoined');
  const games = [];
  for (const { gameId } of pairingsAwaited(tournament, player).slice(0, MAX_PAIRINGS_LISTED)) {
    const game = gameId === null ? undefined : await context.store.games.get(gameId);
    if (game && game.state !== 'ended' && game.message.id !== null) games.push(withGrace(context, game));
  }
  return ephemeral(statusScreen(context.t, tournament, player, games));
};

const HANDLERS: Readonly<Record<Control, Handler>> = {
  join,
  leave,
  confirmLeave,
  start: forOrganiser(start),
  cancel: forOrganiser(cancel),
  confirmCancel: forOrganiser(confirmCancel),
  status,
};
