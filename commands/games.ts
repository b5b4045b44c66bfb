import { type ButtonHandler, type Context, subcommand } from '../src/discord/commands/command.js';
import { readerTheme } from '../src/discord/commands/reader.js';
import { ephemeral, update } from '../src/discord/commands/reply.js';
import { confirmationScreen } from '../src/discord/screens/confirmation.js';
import { type OwnGames, ownGamesScreen } from '../src/discord/screens/own-games.js';
import { type Screen, text } from '../src/discord/screens/parts.js';
import { leaveGame } from '../src/games/resign.js';
import { withGrace } from '../src/games/timeouts.js';

export const games = subcommand({
  name: 'games',
  description: 'command.games',
  isPrivate: true,
  run: async (context) => ephemeral(await listOf(context, 'here', 0)),
});

/** The list of all servers is the way to a game whose server has removed the bot, or that the person has left. */
export const gamesPage: ButtonHandler = async (context, { ply, argument }) =>
  update(await listOf(context, argument === 'everywhere' ? argument : 'here', ply));

/** The button beside each game. Giving up a game asks first, and closing a challenge costs nothing. */
export const quit: ButtonHandler = async ({ service, interaction, t }, { subject }) => {
  const game = await service.store.games.get(subject);
  const question = t(game?.arrangement ? 'resign.arrangedQuestion' : 'resign.fromList');
  if (game?.state === 'playing') return ephemeral(confirmationScreen(t, question, 'concede', subject));
  const hasLeft = await leaveGame(service, interaction.userId, subject, 'invited');
  return ephemeral([text(t(hasLeft ? 'games.closed' : 'refusal.alreadyOver'))]);
};

async function listOf(context: Context, scope: OwnGames['scope'], page: number): Promise<Screen> {
  const { service, interaction } = context;
  const { userId, guildId } = interaction;
  const all = (await service.store.games.ofPlayer(userId)).map((game) => withGrace(service, game));
  const games = all.filter((game) => scope === 'everywhere' || game.guildId === guildId);
  const elsewhere = all.length - games.length;
  return ownGamesScreen(await readerTheme(context), { userId, games, page, scope, elsewhere });
}
