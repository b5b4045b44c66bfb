import { createHash } from 'node:crypto';
import { type ButtonHandler, type Context, subcommand } from '../src/discord/commands/command.js';
import { ephemeral, refusal, update } from '../src/discord/commands/reply.js';
import { confirmationScreen } from '../src/discord/screens/confirmation.js';
import { type Screen, text } from '../src/discord/screens/parts.js';
import { type LiveGame, seatedIn } from '../src/games/game.js';
import { leaveGame } from '../src/games/resign.js';
import { leaveTournaments } from '../src/tournaments/interventions.js';

export const forget = subcommand({
  name: 'forget',
  description: 'command.forget',
  isPrivate: true,
  run: async (context) => ephemeral(questionFor(context, await seatedGames(context))),
});

/** A person cannot be erased from a live game, which may last for days, so the question offers to resign those. */
function questionFor({ interaction: { userId }, t }: Context, games: readonly LiveGame[]): Screen {
  if (games.length === 0) return confirmationScreen(t, t('forget.question'), 'forget', userId);
  const question = `${t('forget.question')}\n${t('forget.liveGames', { count: games.length })}`;
  return confirmationScreen(t, question, 'abandon', userId, fingerprintOf(games));
}

/** Handles the "yes" to both questions. If the person's games have changed since the question, they are asked again. */
export const confirmForget: ButtonHandler = async (context, { subject, argument }) => {
  const { service, records, interaction, t } = context;
  if (subject !== interaction.userId) return refusal(t('refusal.damagedButton'));
  const games = await seatedGames(context);
  if (games.length > 0 && fingerprintOf(games) !== argument) return update(questionFor(context, games));

  await leaveTournaments(context, subject);
  // This also declines the challenges to the person, which would otherwise keep their id.
  for (const { id } of await service.store.games.ofPlayer(subject)) await leaveGame(service, subject, id);
  const result = await records.forget(subject);
  return update(result === 'seated' ? questionFor(context, await seatedGames(context)) : [text(t('forget.done'))]);
};

const seatedGames = async ({ service, interaction: { userId } }: Context): Promise<LiveGame[]> =>
  (await service.store.games.ofPlayer(userId)).filter((game) => seatedIn(game).includes(userId));

/** Short enough for a button, however many games there are. */
const fingerprintOf = (games: readonly LiveGame[]): string =>
  createHash('sha256')
    .update(games.map(({ id, state }) => `${id} ${state}`).join())
    .digest('hex')
    .slice(0, 12);
