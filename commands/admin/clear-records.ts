import { NOBODY } from '../../src/discord/button-id.js';
import { adminSubcommand, type ButtonHandler, forManagers } from '../../src/discord/command.js';
import { person } from '../../src/discord/options.js';
import { note, update } from '../../src/discord/reply.js';
import { confirmationScreen } from '../../src/discord/screens/confirmation.js';
import { mention, text } from '../../src/discord/screens/parts.js';

export const clearRecords = adminSubcommand({
  name: 'clear-records',
  description: 'command.clearRecords',
  options: { user: person('option.clearUser') },
  run({ t }, { user }) {
    const question = user ? t('clear.questionAboutOne', { player: mention(user.id) }) : t('clear.questionAboutAll');
    return note(confirmationScreen(t, question, 'clear', user?.id ?? NOBODY));
  },
});

export const confirmClear: ButtonHandler = forManagers(async ({ venue, guildId, t }, { subject }) => {
  await venue.store.records.clear(guildId, subject === NOBODY ? undefined : subject);
  return update([text(t('clear.done'))]);
});
