// What people do to a tournament: the commands that open one and remove a player, and the buttons on its message. A
// click is answered privately and at once. The message follows by a job, which gathers many changes into one edit.

import { adminSubcommand, type Context, onClick, subcommand } from '../discord/feature.js';
import {
  botLacks,
  botMayOpenThread,
  type Interaction,
  isManager,
  neededToPost,
} from '../discord/interactions/interaction.js';
import { SETTLED_AFTER_MS } from '../discord/messages/posts.js';
import { choice, integer, required, user, type ValuesOf } from '../discord/options.js';
import { ephemeral, post, type Reply, refusal, update } from '../discord/reply.js';
import { countdown, linkTo, mention, text } from '../discord/screens/parts.js';
import { newGame } from '../games/lifecycle.js';
import { leaveGame } from '../games/play.js';
import { isRefusal } from '../games/refusal.js';
import { transact } from '../games/save.js';
import { spendCooldown } from '../games/seats.js';
import { PACES } from '../games/settings.js';
import { withGrace } from '../games/timeouts.js';
import { cleanName } from '../records/leaderboards.js';
import { VARIANTS } from '../rules/variants.js';
import { DAY, HOUR, MINUTE } from '../support/time.js';
import { applyStep, changeTournament, insertTournament, type Step, touch, withLock } from './change.js';
import { cancelled, joined, newTournament, type Refused, started, withdrawn } from './lifecycle.js';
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
import { readTournament, tournamentIdIn, tournamentIdsUsing } from './store.js';
import { openPairingOf, PLAYERS, playerOf, ROUNDS, type Terms, type Tournament } from './tournament.js';

const LAPSE_AFTER_MS = HOUR;

/** The options that a weekly tournament has too. */
export const TERMS_OPTIONS = {
  variant: choice('option.tournamentVariant', VARIANTS, (t, variant) => t(`variant.${variant}`)),
  pace: choice('option.pace', PACES, (t, pace) => t(`pace.${pace}`)),
  rounds: integer('option.rounds', ROUNDS),
};

export const termsOf = ({ variant = 'vanishing', pace = 'normal', rounds }: ValuesOf<typeof TERMS_OPTIONS>): Terms => ({
  variant,
  pace,
  roundsWanted: rounds ?? null,
});

export const tournamentCommand = subcommand({
  name: 'tournament',
  description: 'command.tournament',
  options: { ...TERMS_OPTIONS, 'starts-in': integer('option.startsIn', { min: 1, max: (7 * DAY) / MINUTE }) },
  run: (context, options) => openTournament(context, termsOf(options), options['starts-in']),
});

/** Opens a tournament, whose message is the answer to the command. */
async function openTournament(context: Context, terms: Terms, startsInMinutes: number | undefined): Promise<Reply> {
  const { clock, interaction, t } = context;
  const { id, guildId, channelId, channelLocale: locale, userId: organiserId, access } = interaction;
  if (guildId === null) return refusal(t('tournament.refusal.dm'));
  const unfit = refusePlace(context);
  if (unfit) return unfit;

  const settings = await context.settings.current(guildId);
  const now = clock.now();
  const startsItself = startsInMinutes !== undefined;
  const deadline = now + (startsItself ? startsInMinutes * MINUTE : LAPSE_AFTER_MS);
  const opening = { id, guildId, channelId, locale, organiserId, ...terms, openedAt: now, deadline, startsItself };
  const tournament = { ...newTournament(opening), message: { id: null, access } };
  const obstacle = await transact(context, async (tx) => {
    await tx.lock(`channel ${channelId}`);
    if (await readTournament(tx, tournament.id)) return { refused: 'repeated' as const };
    const found =
      (await tx.guard(guildId, interaction.userId)) ??
      (await tournamentIdIn(tx, channelId)) ??
      (await spendCooldown(tx.quotas, interaction, settings, now));
    if (found) return found;
    await insertTournament(tx, tournament, now + SETTLED_AFTER_MS);
    return undefined;
  });
  if (obstacle) return typeof obstacle === 'string' ? refuseSecond(context, obstacle) : obstacle;
  return post(overviewScreen(await publicTheme(context, tournament), tournament));
}

/** The person may not have seen the first tournament because its message is gone, so that is looked after too. */
async function refuseSecond(context: Context, firstId: string): Promise<Reply> {
  const first = await readTournament(context.database, firstId);
  if (first?.message.id) await touch(context, firstId);
  const link = linkTo(first ?? { ...context.interaction, message: { id: null } });
  return refusal(context.t('tournament.refusal.second', { link }));
}

/** The bot posts a tournament's boards by itself, which takes permissions that answering a command does not. */
export function refusePlace({ interaction, t }: Context): Reply | undefined {
  if (interaction.isUserInstall) return refusal(t('tournament.refusal.userInstall'));
  const lacking = botLacks(interaction, neededToPost(interaction.channelType));
  const permissions = lacking.map((name) => t(`permission.${name}`)).join(', ');
  return lacking.length > 0 ? refusal(t('tournament.refusal.permission', { permissions })) : undefined;
}

const permissionsAt = (interaction: Interaction): Pick<Tournament, 'mayOpenThread' | 'canRead' | 'canAttach'> => ({
  mayOpenThread: botMayOpenThread(interaction),
  canRead: botLacks(interaction, ['ReadMessageHistory']).length === 0,
  canAttach: interaction.access.canAttach,
});

export const removeCommand = adminSubcommand({
  name: 'remove',
  description: 'command.remove',
  options: { user: required(user('option.removeUser')) },
  async run(context, { user }) {
    const { database, interaction, t } = context;
    const player = mention(user.id);
    for (const id of await tournamentIdsUsing(database, interaction.channelId)) {
      const result = await changeTournament(context, id, (current) => withdrawn(current, user.id, 'removed'));
      if (typeof result !== 'string') return ephemeral([text(t('tournament.notice.removed', { player }))]);
    }
    return refusal(t('tournament.refusal.notPlaying', { player }));
  },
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
async function take(context: Context, id: string, step: Step, done: string): Promise<Reply> {
  const result = await changeTournament(context, id, step);
  if (typeof result === 'string') return refuse(context, result);
  return context.interaction.isOnPrivateMessage ? update([text(done)]) : ephemeral([text(done)]);
}

const join: Handler = async (context, tournament) => {
  const { interaction, t } = context;
  const { id, guildId, variant, pace } = tournament;
  const { userId, displayName = '', messageId } = interaction;
  const step = (current: Tournament): Tournament | Refused => {
    // The first click is often the first news of the message's id, on which the thread will be opened.
    const message = { ...current.message, id: current.message.id ?? messageId };
    return joined(
      { ...current, message, ...permissionsAt(interaction) },
      userId,
      cleanName(displayName) ?? null,
      context.clock.now(),
    );
  };
  // Someone who could not join anyway is refused before the host is asked.
  const banned = await context.store.guard(guildId, userId);
  if (banned) return banned;
  const trial = step(tournament);
  if (typeof trial === 'string') return refuse(context, trial);

  // The host is asked once for all the games to come. It sees them as an open challenge with the tournament's id.
  const settings = await context.settings.recent(guildId);
  const sample = newGame({ ...interaction, id }, 'X', { opponent: 'anyone', variant, pace }, settings);
  const byHost = await context.hooks.admit(userId, sample, 'join');
  if (byHost) return byHost;

  const result = await withLock(
    context,
    id,
    async (tx, current) => (await tx.guard(guildId, userId)) ?? applyStep(tx, current, step, context.clock.now()),
  );
  if (typeof result !== 'object') return refuse(context, result ?? 'over');
  if (isRefusal(result)) return result;
  const { state, rounds, startsItself, deadline } = result;
  const when =
    state === 'playing'
      ? t('tournament.joinedLate', { round: rounds.length + 1 })
      : startsItself && t('tournament.startsAt', { time: countdown(deadline) });
  return ephemeral([text(t('tournament.joined'), when)]);
};

const confirmLeave: Handler = (context, { id }) =>
  take(context, id, (current) => withdrawn(current, context.interaction.userId, 'left'), context.t('tournament.left'));

/** Once play has begun there is no way back in, so Leave asks first. */
const leave: Handler = (context, tournament) => {
  const isFinal =
    tournament.state === 'playing' && typeof withdrawn(tournament, context.interaction.userId, 'left') !== 'string';
  return isFinal ? ephemeral(questionScreen(context.t, tournament, 'leave')) : confirmLeave(context, tournament);
};

const forOrganiser =
  (handler: Handler): Handler =>
  async (context, tournament) => {
    const { store, interaction } = context;
    if (isManager(interaction)) return handler(context, tournament);
    if (interaction.userId !== tournament.organiserId) return refuse(context, 'notOrganiser');
    return (await store.guard(tournament.guildId, interaction.userId)) ?? handler(context, tournament);
  };

const start: Handler = (context, { id }) => {
  const { interaction, t } = context;
  const step = (current: Tournament) => started({ ...current, ...permissionsAt(interaction) }, context.random);
  return refusePlace(context) ?? take(context, id, step, t('tournament.started'));
};

/** An organiser who is not a manager resigns first, or they could cancel their way out of a rated game that is lost. */
const confirmCancel: Handler = async (context, tournament) => {
  const { userId } = context.interaction;
  const player = isManager(context.interaction) ? undefined : playerOf(tournament, userId);
  const gameId = player && openPairingOf(tournament, player.id)?.gameId;
  if (gameId) await leaveGame(context, userId, gameId);
  return take(context, tournament.id, cancelled, context.t('end.tournament'));
};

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
