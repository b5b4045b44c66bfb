import { type ButtonHandler, type Context, subcommand } from '../src/discord/commands/command.js';
import { ephemeral, refusal, update } from '../src/discord/commands/reply.js';
import { confirmationScreen } from '../src/discord/screens/confirmation.js';
import { type Screen, text } from '../src/discord/screens/parts.js';
import { seatedIn } from '../src/games/game.js';
import { leaveGame } from '../src/games/resign.js';

export const forget = subcommand({
  name: 'forget',
  description: 'command.forget',
  isPrivate: true,
  run: async (context) => ephemeral(await questionFor(context)),
});

/** A person cannot be erased from a live game, which may last for days, so the question offers to resign those. */
async function questionFor({ service, interaction: { userId }, t }: Context): Promise<Screen> {
  const count = (await service.store.games.ofPlayer(userId)).filter((game) => seatedIn(game).includes(userId)).length;
  if (count === 0) return confirmationScreen(t, t('forget.question'), 'forget', userId);
  return confirmationScreen(t, `${t('forget.question')}\n${t('forget.liveGames', { count })}`, 'abandon', userId);
}

/** Handles the "yes" to both questions. If a game has begun since the question, the person is asked again. */
export const confirmForget: ButtonHandler = async (context, { subject, action }) => {
  const { service, records, interaction, t } = context;
  if (subject !== interaction.userId) return refusal(t('refusal.damagedButton'));
  if (action === 'abandon') {
    for (const { id } of await service.store.games.ofPlayer(subject)) await leaveGame(service, subject, id);
  }
  const result = await records.forget(subject);
  return update(result === 'seated' ? await questionFor(context) : [text(t('forget.done'))]);
};
