import type { ButtonHandler } from '../../src/discord/commands/command.js';
import { ephemeral, postBoard, update, updateBoard } from '../../src/discord/commands/reply.js';
import { accessOf } from '../../src/discord/messages/access.js';
import { confirmationScreen } from '../../src/discord/screens/confirmation.js';
import { text } from '../../src/discord/screens/parts.js';
import { withNewMessage } from '../../src/games/actor.js';
import { markOf } from '../../src/games/game.js';
import { isLive, loadGame } from '../../src/games/load.js';
import { leaveGame, resignGame } from '../../src/games/resign.js';

/** Resign lies right under the cells, so where a slip of the finger would cost rating or a point it asks first. */
export const resign: ButtonHandler = async ({ service, interaction, t }, { subject }) => {
  const game = await loadGame(service, interaction, subject);
  if (!isLive(game)) return updateBoard(game);
  if ((game.arrangement || (game.rated && !game.isPastDailyLimit)) && markOf(game, interaction.userId)) {
    const question = t(game.arrangement ? 'resign.arrangedQuestion' : 'resign.question');
    return ephemeral(confirmationScreen(t, question, 'concede', subject));
  }
  return updateBoard(await resignGame(service, interaction, subject));
};

/** The "yes" to that question, or to the one in the list of games. Its message is private, so its answer cannot edit the board. */
export const concede: ButtonHandler = async ({ service, interaction, t }, { subject }) => {
  const game = await service.store.games.get(subject);
  if (game && game.state !== 'ended' && game.channelId === interaction.channelId) {
    // Without a live token the outbox may be unable to close the board, so the result is posted as a new one.
    // An arranged game needs no token, because the bot has the permissions to post and edit its board.
    const hasToken = accessOf(game.message).tokens.some(({ expiresAt }) => service.clock.now() < expiresAt);
    if (!hasToken && !game.arrangement)
      return postBoard(await resignGame(service, withNewMessage(interaction), subject));
  }
  return update([
    text(t((await leaveGame(service, interaction.userId, subject)) ? 'resign.done' : 'refusal.alreadyOver')),
  ]);
};
