// The Style button on a live board. It changes that board, and the style of the presser's later games.

import { type Context, type Feature, onClick } from '../src/discord/feature.js';
import { updateBoard } from '../src/discord/reply.js';
import { defineButton, SUBJECT, wordFrom } from '../src/discord/screens/button.js';
import { button } from '../src/discord/screens/parts.js';
import { canMakePictures } from '../src/discord/screens/pictures/png.js';
import { shown } from '../src/games/lifecycle.js';
import { updateAsPlayer } from '../src/games/play.js';
import { wasSaved } from '../src/games/update.js';

/** The spoken style is left out, because someone who needs it cannot play on if their opponent steps away from it. */
const STEPS = ['text', 'picture', 'emoji'] as const;

type Step = (typeof STEPS)[number];

/** `from` is the style that the board showed, so a double click takes one step. */
const STYLE = defineButton('style', { gameId: SUBJECT, from: wordFrom(STEPS) });

/** A picture that would only be shown as text is skipped, or the button would seem to do nothing. */
function stepAfter({ interaction }: Context, from: Step): Step {
  if (from === 'text') return interaction.access.canAttach && canMakePictures() ? 'picture' : 'emoji';
  return from === 'picture' ? 'emoji' : 'text';
}

export const onStyle = onClick(STYLE, async (context, { gameId, from }) => {
  const { store, settings, clock, interaction } = context;
  const style = stepAfter(context, from);
  const server = await settings.recent(interaction.guildId);
  const result = await updateAsPlayer(context, interaction, gameId, (game) =>
    (game.style ?? server.style) === 'spoken' ? undefined : { game: shown({ ...game, style }, clock.now()) },
  );
  if (wasSaved(result)) await store.styles.set(interaction.userId, style);
  return updateBoard(result);
});

export const styleButton: Feature['boardButtons'] = (t, game) => {
  const from = STEPS.find((step) => step === game.style);
  return from && { buttons: [button(t('button.style'), STYLE.id({ gameId: game.id, from }))] };
};
