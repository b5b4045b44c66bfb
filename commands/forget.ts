import { type ButtonHandler, subcommand } from '../src/discord/command.js';
import { note, objection, update } from '../src/discord/reply.js';
import { confirmationScreen } from '../src/discord/screens/confirmation.js';
import { text } from '../src/discord/screens/parts.js';

export const forget = subcommand({
  name: 'forget',
  description: 'command.forget',
  isPrivate: true,
  run: ({ t, request }) => note(confirmationScreen(t, t('forget.question'), 'forget', request.userId)),
});

export const confirmForget: ButtonHandler = async ({ venue, request, t }, { subject }) => {
  if (subject !== request.userId) return objection(t('refusal.damagedButton'));
  const result = await venue.store.records.forget(request.userId);
  return result === 'seated' ? objection(t('forget.seated')) : update([text(t('forget.done'))]);
};
