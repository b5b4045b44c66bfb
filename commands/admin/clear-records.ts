import { adminSubcommand, type ButtonHandler, forManagers } from '../../src/discord/commands/command.js';
import { user } from '../../src/discord/commands/options.js';
import { ephemeral, update } from '../../src/discord/commands/reply.js';
import { NOBODY } from '../../src/discord/screens/button-id.js';
import { confirmationScreen } from '../../src/discord/screens/confirmation.js';
import { mention, text } from '../../src/discord/screens/parts.js';

export const clearRecords = adminSubcommand({
  name: 'clear-records',
  description: 'command.clearRecords',
  options: { user: user('option.clearUser') },
  run({ t }, { user }) {
    const question = user
      ? t('clearRecords.questionAboutOne', { player: mention(user.id) })
      : t('clearRecords.questionAboutAll');
    return ephemeral(confirmationScreen(t, question, 'clear', user?.id ?? NOBODY));
  },
});

export const confirmClear: ButtonHandler = forManagers(async ({ records, guildId, t }, { subject }) => {
  await records.clear(guildId, subject === NOBODY ? undefined : subject);
  return update([text(t('clearRecords.done'))]);
});
