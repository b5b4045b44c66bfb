// A click is answered privately and at once. The tournament's message follows by a job, which gathers many changes
// into one edit.
import type { ButtonHandler, Context } from '../discord/commands/command.js';
import { ephemeral, type Reply, refusal, update } from '../discord/commands/reply.js';
import { isManager } from '../discord/interactions/permissions.js';
import { countdown, type Lines, text } from '../discord/screens/parts.js';
import { newGame } from '../games/lifecycle.js';
import { withGrace } from '../games/timeouts.js';
import { cleanName } from '../records/names.js';
import { changeTournament, type Step } from './change.js';
import { cancelled, joined, left, type Refused, started } from './lifecycle.js';
import { permissionRefusal, permissionsAt } from './open.js';
import { type Control, questionScreen } from './screens/controls.js';
import { overviewScreen } from './screens/overview.js';
import { MAX_PAIRINGS_LISTED, pairingsAwaited, statusScreen } from './screens/status.js';
import { publicTheme } from './screens/theme.js';
import { readTournament } from './store.js';
import { PLAYERS, playerOf, type Tournament } from './tournament.js';

type Handler = (context: Context, tournament: Tournament) => Reply | Promise<Reply>;

export const tournamentButton: ButtonHandler = async (context, { subject, argument }) => {
  const { database, interaction } = context;
  const tournament = await readTournament(database, subject);
  if (tournament?.guildId !== interaction.guildId) return refuse(context, 'over');
  if (tournament.state !== 'ended') return HANDLERS[argument as Control](context, tournament);
  // The message still has buttons, so the bot has not been able to edit it. The answer to a click always can.
  const screen = overviewScreen(await publicTheme(context, tournament), tournament);
  return interaction.isOnPrivateMessage ? refuse(context, 'over') : update(screen);
};

const refuse = ({ t }: Context, reason: Refused | 'notOrganiser'): Reply =>
  refusal(t(`tournament.refusal.${reason}`, PLAYERS));

/** Takes a step, and says `done` if it was not refused. An answer to a question takes the question's place. */
async function take(context: Context, id: string, step: Step, ...done: Lines) {
  const result = await changeTournament(context, id, step);
  if (typeof result === 'string') return refuse(context, result);
  return context.interaction.isOnPrivateMessage ? update([text(...done)]) : ephemeral([text(...done)]);
}

const join: Handler = async (context, tournament) => {
  const { service, interaction, t } = context;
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
  const settings = await service.settings.recent(interaction.guildId);
  const sample = newGame({ ...interaction, id }, 'X', { opponent: 'anyone', variant, pace }, settings);
  const byHost = await service.host.admit(userId, sample, 'join');
  if (byHost) return byHost;
  const startsAt = startsItself && t('tournament.startsAt', { time: countdown(deadline) });
  return take(context, id, step, t('tournament.joined'), startsAt);
};

const confirmLeave: Handler = (context, { id }) =>
  take(context, id, (current) => left(current, context.interaction.userId), context.t('tournament.left'));

/** Once play has begun there is no way back in, so Leave asks first. */
const leave: Handler = (context, tournament) => {
  const isFinal = tournament.state === 'playing' && typeof left(tournament, context.interaction.userId) !== 'string';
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
  const { service, interaction, t } = context;
  const step = (current: Tournament) => started({ ...current, ...permissionsAt(interaction) }, service.random);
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
    const game = gameId === null ? undefined : await context.service.store.games.get(gameId);
    if (game && game.state !== 'ended' && game.message.id !== null) games.push(withGrace(context.service, game));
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
