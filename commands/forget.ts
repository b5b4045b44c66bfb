import { type ButtonHandler, subcommand } from '../src/discord/commands/command.js';
import { ephemeral, refusal, update } from '../src/discord/commands/reply.js';
import { confirmationScreen } from '../src/discord/screens/confirmation.js';
import { text } from '../src/discord/screens/parts.js';

export const forget = subcommand({
  name: 'forget',
  description: 'command.forget',
  isPrivate: true,
  run: ({ t, interaction }) => ephemeral(confirmationScreen(t, t('forget.question'), 'forget', interaction.userId)),
});

export const confirmForget: ButtonHandler = async ({ records, interaction, t }, { subject }) => {
  if (subject !== interaction.userId) return refusal(t('refusal.damagedButton'));
  const result = await records.forget(interaction.userId);
  return result === 'seated' ? refusal(t('forget.seated')) : update([text(t('forget.done'))]);
};
