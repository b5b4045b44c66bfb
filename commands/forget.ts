// The `forget` command, with which a person has their own data erased.

import { createHash } from 'node:crypto';
import { type Context, type Feature, onClick, subcommand } from '../src/discord/feature.js';
import { forgetPerson, seatsOf } from '../src/discord/forget.js';
import { ephemeral, type Reply, refusal, update } from '../src/discord/reply.js';
import { argument, defineButton, SUBJECT } from '../src/discord/screens/button.js';
import { confirmationScreen, type Screen, text } from '../src/discord/screens/parts.js';
import type { LiveGame } from '../src/games/game.js';

/** The "yes" to erasing, and the one to resigning first. `games` tells whether those are still the games that were meant. */
const FORGET = defineButton('forget', { userId: SUBJECT });
const RESIGN_AND_FORGET = defineButton('abandon', {
  userId: SUBJECT,
  games: argument((text) => (/^[\da-f]{12}$/.test(text) ? text : undefined)),
});

const forgetCommand = subcommand({
  name: 'forget',
  description: 'command.forget',
  isPrivate: true,
  run: async (context) => ephemeral(await questionScreen(context)),
});

/** A person cannot be erased from a live game, which may last for days, so the question offers to resign those. */
async function questionScreen(context: Context): Promise<Screen> {
  const { interaction, t } = context;
  const { userId } = interaction;
  const games = await seatsOf(context, userId);
  if (games.length === 0)
    return confirmationScreen(t, t('forget.question'), 'button.confirmForget', FORGET.id({ userId }));
  const question = `${t('forget.question')}\n${t('forget.liveGames', { count: games.length })}`;
  const yesId = RESIGN_AND_FORGET.id({ userId, games: fingerprintOf(games) });
  return confirmationScreen(t, question, 'button.confirmResignAndForget', yesId);
}

/** If the person's games have changed since the question, they are asked again. */
async function confirm(context: Context, { userId, games }: { userId: string; games?: string }): Promise<Reply> {
  const { interaction, t } = context;
  if (userId !== interaction.userId) return refusal(t('refusal.damagedButton'));
  const resigns = games === fingerprintOf(await seatsOf(context, userId));
  const isErased = await forgetPerson(context, userId, { resigns });
  return update(isErased ? [text(t('forget.done'))] : await questionScreen(context));
}

/** Short enough for a button, however many games there are. */
const fingerprintOf = (games: readonly LiveGame[]): string =>
  createHash('sha256')
    .update(games.map(({ id, state }) => `${id} ${state}`).join())
    .digest('hex')
    .slice(0, 12);

export const forgetFeature: Feature = {
  commands: [forgetCommand],
  buttons: [onClick(FORGET, confirm), onClick(RESIGN_AND_FORGET, confirm)],
};
