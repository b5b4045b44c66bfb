// The screens that list a person's live games.
import { type APISectionComponent, ComponentType } from 'discord-api-types/v10';
import { awaitedIn, challengerOf, type LiveGame, markOf, opponentOf } from '../../games/game.js';
import type { Translator } from '../../language/translator.js';
import { otherMark } from '../../rules/board.js';
import { NOBODY } from './button-id.js';
import { playerName } from './names.js';
import { type Button, bold, button, card, countdown, linkTo, row, rowsOf, type Screen, small, text } from './parts.js';
import type { Theme } from './theme.js';

/** Each game takes three of a message's 40 components. */
const PAGE_SIZE = 10;

/** Five rows of five buttons. */
const MAX_CHOICES = 25;

/** A refusal links to this many of the person's games in other channels. */
const MAX_LINKS = 3;

export interface OwnGames {
  readonly userId: string;
  readonly games: readonly LiveGame[];
  readonly page: number;
  readonly scope: 'here' | 'everywhere';
  /** How many more games the person has outside this scope. */
  readonly elsewhere: number;
}

/** The games that wait for the person come first, and within each group the nearest deadline. */
function byUrgency(userId: string, games: readonly LiveGame[]): LiveGame[] {
  const isWaiting = (game: LiveGame): number => Number(awaitedIn(game) === userId);
  return games.toSorted((a, b) => isWaiting(b) - isWaiting(a) || a.deadline - b.deadline);
}

export function ownGamesScreen(
  { t, color }: Theme,
  { userId, games, page: asked, scope, elsewhere }: OwnGames,
): Screen {
  const sorted = byUrgency(userId, games);
  const pages = Math.max(1, Math.ceil(games.length / PAGE_SIZE));
  const page = Math.min(asked, pages - 1);
  const turnTo = (label: string, ply: number, argument = scope): Button =>
    button(label, { subject: NOBODY, ply, action: 'games', argument });
  const controls = row(
    page > 0 && turnTo(t('button.previous'), page - 1),
    page < pages - 1 && turnTo(t('button.next'), page + 1),
    elsewhere > 0 && turnTo(t('button.showGamesElsewhere', { count: elsewhere }), 0, 'everywhere'),
  );
  const heading = text(
    `### ${t('games.title')}`,
    games.length === 0 && t('games.none'),
    pages > 1 && small(t('leaderboard.page', { page: page + 1, pages })),
  );
  const entries = sorted.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map((game) => entry(t, userId, game));
  return [card(color, heading, ...entries, ...(controls.components.length > 0 ? [controls] : []))];
}

function entry(t: Translator, userId: string, game: LiveGame): APISectionComponent {
  const isInvited = game.state === 'invited';
  const deadline = t(isInvited ? 'invitation.deadline' : 'board.deadline', { time: countdown(game.deadline) });
  const label = !isInvited ? 'resign' : challengerOf(game) === userId ? 'cancel' : 'decline';
  return {
    type: ComponentType.Section,
    components: [text(`${statusOf(t, userId, game)} ${linkTo(game)}`, small(`${kindOf(t, game)} · ${deadline}`))],
    accessory: button(t(`button.${label}`), { subject: game.id, ply: 0, action: 'quit' }),
  };
}

function statusOf(t: Translator, userId: string, game: LiveGame): string {
  const opponent = playerName(t, game, otherMark(markOf(game, userId) ?? 'X'));
  const isWaiting = awaitedIn(game) === userId;
  if (game.state === 'playing') {
    return isWaiting ? bold(t('games.yourMove', { opponent })) : t('games.theirMove', { opponent });
  }
  if (isWaiting) return bold(t('games.challengedBy', { opponent }));
  return awaitedIn(game) === null ? t('games.openChallenge') : t('games.challenged', { opponent });
}

const kindOf = (t: Translator, { variant, pace }: LiveGame): string =>
  `${t(`variant.${variant}`)} · ${t(`pace.${pace}`)}`;

/** Asks which game a typed command means. A mention cannot stand on a button, so the buttons carry numbers. */
export function whichGameScreen(t: Translator, userId: string, games: readonly LiveGame[]): Screen {
  const choices = games.slice(-MAX_CHOICES);
  const lines = choices.map((game, index) => `${index + 1}. ${statusOf(t, userId, game)} (${kindOf(t, game)})`);
  const buttons = choices.map(({ id }, index) => button(String(index + 1), { subject: id, ply: 0, action: 'show' }));
  const hasOneOpponent = new Set(games.map((game) => opponentOf(game, userId))).size === 1;
  return [text(t(hasOneOpponent ? 'refusal.whichOfTheirs' : 'refusal.whichGame'), ...lines), ...rowsOf(buttons, 5)];
}

export const gamesElsewhereLines = (t: Translator, userId: string, games: readonly LiveGame[]): string[] =>
  byUrgency(userId, games)
    .slice(0, MAX_LINKS)
    .map((game) => `${statusOf(t, userId, game)} ${linkTo(game)}`);
