import { type ButtonHandler, type Context, subcommand } from '../src/discord/commands/command.js';
import { opponentIn, opponentOption } from '../src/discord/commands/opponent.js';
import { readerTheme } from '../src/discord/commands/reader.js';
import { ephemeral, postBoard, postLiveBoard, type Reply } from '../src/discord/commands/reply.js';
import { accessOf } from '../src/discord/messages/access.js';
import { boardScreen } from '../src/discord/screens/board.js';
import { invitationScreen } from '../src/discord/screens/invitation.js';
import { disabled, linkTo, text } from '../src/discord/screens/parts.js';
import { withNewMessage } from '../src/games/actor.js';
import { type LiveGame, markOf } from '../src/games/game.js';
import { isRefusal } from '../src/games/refusal.js';
import { findBoard, repost } from '../src/games/repost.js';
import { withGrace } from '../src/games/timeouts.js';

export const board = subcommand({
  name: 'board',
  description: 'command.board',
  options: { opponent: opponentOption },
  async run(context, { opponent }) {
    const { service, interaction } = context;
    const game = await findBoard(service, interaction, opponentIn(interaction, opponent));
    if (isRefusal(game)) return game;
    if (!markOf(game, interaction.userId)) return spectatorsCopy(context, withGrace(service, game));
    return postBoard(await repost(service, interaction, game.id));
  },
});

/** Brings back the board of one of the person's games, from a refusal that names it. */
export const show: ButtonHandler = async ({ service, interaction, t }, { subject }) =>
  postLiveBoard(t, await repost(service, withNewMessage(interaction), subject));

/** The copy's buttons are disabled, because a click would make it the game's board. */
async function spectatorsCopy(context: Context, game: LiveGame): Promise<Reply> {
  const theme = await readerTheme(context);
  const settings = await context.service.settings.recent(game.guildId);
  const screen =
    game.state === 'playing'
      ? boardScreen(theme, game)
      : invitationScreen(theme, game, { settings, canPost: accessOf(game.message).canPost });
  return ephemeral([...disabled(screen), text(theme.t('board.copy', { link: linkTo(game) }))]);
}
