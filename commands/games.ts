// Looking after live games: a person's list of their own, and a manager's command that ends those of a channel.

import type { APISectionComponent } from 'discord-api-types/v10';
import { adminSubcommand, type Context, type Feature, onClick, subcommand } from '../src/discord/feature.js';
import { user } from '../src/discord/options.js';
import { ephemeral, refusal, update } from '../src/discord/reply.js';
import { defineButton, NUMBER, SUBJECT, wordFrom } from '../src/discord/screens/button.js';
import {
  button,
  card,
  confirmationScreen,
  countdown,
  linkTo,
  mention,
  row,
  type Screen,
  section,
  small,
  text,
} from '../src/discord/screens/parts.js';
import { byUrgency, kindOf, statusLine } from '../src/discord/screens/refusal.js';
import { challengerOf, type LiveGame } from '../src/games/game.js';
import { leaveGame, stopGames } from '../src/games/play.js';
import { isRefusal } from '../src/games/refusal.js';
import { withGrace } from '../src/games/timeouts.js';
import type { Translator } from '../src/language/translator.js';
import { CONCEDE } from './play.js';

/** Each game takes three of a message's 40 components. */
const PAGE_SIZE = 10;

/** The list of all servers is the way to a game whose server has removed the bot, or that the person has left. */
const SCOPES = ['here', 'everywhere'] as const;

/** Pages are counted from 0. */
const GAMES_PAGE = defineButton('games', { page: NUMBER, scope: wordFrom(SCOPES) });
const QUIT = defineButton('quit', { gameId: SUBJECT });

type Scope = (typeof SCOPES)[number];

const gamesCommand = subcommand({
  name: 'games',
  description: 'command.games',
  isPrivate: true,
  run: async (context) => ephemeral(await listScreen(context, 'here', 0)),
});

const onPage = onClick(GAMES_PAGE, async (context, { page, scope }) => update(await listScreen(context, scope, page)));

async function listScreen(context: Context, scope: Scope, askedPage: number): Promise<Screen> {
  const { store, settings, interaction, t } = context;
  const { userId, guildId } = interaction;
  const all = (await store.games.ofPlayer(userId)).map((game) => withGrace(context, game));
  const games = byUrgency(userId, all).filter((game) => scope === 'everywhere' || game.guildId === guildId);
  const elsewhere = all.length - games.length;
  const pages = Math.max(1, Math.ceil(games.length / PAGE_SIZE));
  const page = Math.min(askedPage, pages - 1);

  const heading = text(
    `### ${t('games.title')}`,
    games.length === 0 && t('games.none'),
    pages > 1 && small(t('leaderboard.page', { page: page + 1, pages })),
  );
  const entries = games.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map((game) => entry(t, userId, game));
  const controls = row(
    page > 0 && button(t('button.previous'), GAMES_PAGE.id({ scope, page: page - 1 })),
    page < pages - 1 && button(t('button.next'), GAMES_PAGE.id({ scope, page: page + 1 })),
    elsewhere > 0 &&
      button(t('button.showGamesElsewhere', { count: elsewhere }), GAMES_PAGE.id({ scope: 'everywhere', page: 0 })),
  );
  const { color } = await settings.recent(guildId);
  return [card(color, heading, ...entries, ...(controls.components.length > 0 ? [controls] : []))];
}

function entry(t: Translator, userId: string, game: LiveGame): APISectionComponent {
  const isInvited = game.state === 'invited';
  const deadline = t(isInvited ? 'invitation.deadline' : 'board.deadline', { time: countdown(game.deadline) });
  const label = !isInvited ? 'resign' : challengerOf(game) === userId ? 'cancel' : 'decline';
  return section(
    button(t(`button.${label}`), QUIT.id({ gameId: game.id })),
    `${statusLine(t, userId, game)} ${linkTo(game)}`,
    small(`${kindOf(t, game)} · ${deadline}`),
  );
}

/** The button beside each game. Giving up a game asks first, and closing a challenge costs nothing. */
const onQuit = onClick(QUIT, async (context, { gameId }) => {
  const { store, interaction, t } = context;
  const game = await store.games.get(gameId);
  if (game?.state === 'playing') {
    const question = t(game.arrangement ? 'resign.arrangedQuestion' : 'resign.fromList');
    return ephemeral(confirmationScreen(t, question, 'button.confirmResign', CONCEDE.id({ gameId })));
  }
  const hasLeft = await leaveGame(context, interaction.userId, gameId, 'invited');
  return ephemeral([text(t(hasLeft ? 'games.closed' : 'refusal.alreadyOver'))]);
});

const endCommand = adminSubcommand({
  name: 'end',
  description: 'command.end',
  options: { user: user('option.endUser') },
  async run(context, { user }) {
    const { store, registry, interaction, t } = context;
    if (await store.commands.has(interaction.id)) return { refused: 'repeated' };
    // The features go first, or one that arranges games would follow each of them with the next.
    const lines: (string | undefined)[] = [];
    if (!user) for (const feature of registry.features) lines.push(await feature.endIn?.(context));
    const stopped = await stopGames(context, interaction, user?.id);
    if (isRefusal(stopped)) return stopped;
    if (stopped.count > 0) lines.push(t('end.done', stopped));
    if (lines.some(Boolean)) return ephemeral([text(...lines)]);
    return refusal(user ? t('end.noneOfTheirs', { player: mention(user.id) }) : t('end.none'));
  },
});

export const gamesFeature: Feature = {
  commands: [gamesCommand],
  adminCommands: [endCommand],
  buttons: [onPage, onQuit],
};
