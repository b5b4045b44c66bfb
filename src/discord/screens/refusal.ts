// The private screen for each of the game's refusals. Someone who finds no room is offered the ways to play that will work.

import { ButtonStyle } from 'discord-api-types/v10';
import { awaitedIn, challengedIn, challengerOf, type LiveGame, markOf, opponentOf } from '../../games/game.js';
import type { Refusal } from '../../games/refusal.js';
import { MAX_SLOW_GAMES } from '../../games/seats.js';
import { MAX_GAMES_PER_CHANNEL, PACES, type Pace } from '../../games/settings.js';
import type { Translator } from '../../language/translator.js';
import { LEVELS } from '../../opponents/levels.js';
import { type Mark, otherMark } from '../../rules/board.js';
import { VARIANTS, type Variant } from '../../rules/variants.js';
import { botMayOpenThread, type Interaction, isManager, memberMayOpenThread } from '../interactions/interaction.js';
import { argument, defineButton, NOBODY, NUMBER, SUBJECT } from './button.js';
import { type Button, bold, button, countdown, linkTo, row, rowsOf, type Screen, text } from './parts.js';
import { playerName } from './theme.js';

/** A refusal links to this many of the person's games in other channels. */
const MAX_LINKS = 3;

/** Five rows of five buttons. */
const MAX_CHOICES = 25;

const PLACES = ['here', 'private', 'thread'] as const;

/** The game that was asked for, to be started in another way. It is not stored, but travels in the button's id. */
interface Restart {
  readonly place: (typeof PLACES)[number];
  readonly variant: Variant;
  /** A level, `bot` for the server's level, `open`, or a person's id. */
  readonly opponent: string;
  /** The person's side, or `any` if that is still to be decided. */
  readonly mark: Mark | 'any';
  readonly pace: Pace;
  readonly rated: boolean;
}

const anyOf = (values: readonly string[]): string => `(${values.join('|')})`;
const OPPONENT = anyOf([...LEVELS, 'bot', 'open', '\\d{1,20}']);
const RESTART_CODE = new RegExp(`^${anyOf(PLACES)}_${anyOf(VARIANTS)}_${OPPONENT}_(X|O|any)_${anyOf(PACES)}_([01])$`);

/** Is written as in `thread_4x4_hard_X_blitz_0`. */
const RESTART = argument<Restart>(
  (code) => {
    const [isValid, place, variant, opponent, mark, pace, rated] = RESTART_CODE.exec(code) ?? [];
    return isValid ? ({ place, variant, opponent, mark, pace, rated: rated === '1' } as Restart) : undefined;
  },
  ({ place, variant, opponent, mark, pace, rated }) => [place, variant, opponent, mark, pace, Number(rated)].join('_'),
);

/** Accepts a challenge, or offers a finished game's rematch. Is written as in `accept_123`. */
const OTHER_GAME = argument<{ readonly way: string; readonly gameId: string }>(
  (code) => {
    const [, way, gameId] = /^(accept|rematch)_(\d{1,20})$/.exec(code) ?? [];
    return way && gameId ? { way, gameId } : undefined;
  },
  ({ way, gameId }) => `${way}_${gameId}`,
);

// `givesUp` is the person's game against the bot, which they give up for the new one, or else `NOBODY`.
export const START_AGAIN = defineButton('start', { givesUp: SUBJECT, restart: RESTART });
export const SWITCH_GAMES = defineButton('switch', { givesUp: SUBJECT, other: OTHER_GAME });
export const SHOW_GAME = defineButton('show', { gameId: SUBJECT });
export const ALLOW_GAMES = defineButton('raise', { count: NUMBER });

export function refusalScreen(
  t: Translator,
  interaction: Interaction,
  refusal: Exclude<Refusal, { refused: 'repeated' }>,
): Screen {
  switch (refusal.refused) {
    case 'channelBusy':
      return channelBusyScreen(t, interaction, refusal);
    case 'alreadySeated':
      return alreadySeatedScreen(t, interaction, refusal);
    case 'noGame':
    case 'noSeat':
    case 'noGameWith':
      return [text(t(`refusal.${refusal.refused}`), ...gamesElsewhereLines(t, interaction.userId, refusal.elsewhere))];
    case 'whichGame':
      return whichGameScreen(t, interaction.userId, refusal.games);
    case 'rematchExists':
    case 'slowGameExists':
    case 'slowChallengeOpen':
      return [text(t(`refusal.${refusal.refused}`, { link: linkTo(refusal.game) }))];
    case 'tooManySlow':
      return [text(t('refusal.tooManySlow', { most: MAX_SLOW_GAMES }))];
    case 'offBoard':
      return [text(t('refusal.offBoard', { size: refusal.size }))];
    case 'coolingDown':
      return [text(t('refusal.coolingDown', { time: countdown(refusal.until) }))];
    case 'byFeature':
      return [text(t(refusal.text))];
    case 'byHost':
      return [text(refusal.message)];
    default:
      return [text(t(`refusal.${refusal.refused}`))];
  }
}

function channelBusyScreen(
  t: Translator,
  interaction: Interaction,
  { game, wanted, placed, givesUp = NOBODY }: Extract<Refusal, { refused: 'channelBusy' }>,
): Screen {
  const thread = threadButton(t, interaction, wanted);
  // Someone who asked for a person is offered the bot only if nothing better is left.
  const isPrivateOffered = canRestart(interaction, wanted) && (wanted.level !== null || !thread);
  const count = Math.min(placed + 1, MAX_GAMES_PER_CHANNEL);
  const mayRaise = isManager(interaction) && !interaction.isUserInstall && count > placed;
  const isChallengeToThem = game.state === 'invited' && challengedIn(game) === interaction.userId;
  const body = text(
    t('refusal.channelBusy', { link: linkTo(game) }),
    isChallengeToThem && t('games.challengedBy', { opponent: playerName(t, game, game.challenger) }),
    isPrivateOffered && t('refusal.tryPrivately'),
    thread && !isPrivateOffered && t('refusal.tryThread'),
    !thread && (wanted.level === null || !isPrivateOffered) && t('refusal.tryElsewhere'),
  );
  return withButtons(body, [
    isPrivateOffered && button(t('button.playPrivately'), restartId('private', wanted, givesUp), ButtonStyle.Primary),
    thread,
    mayRaise && button(t('button.allowMoreGames', { count }), ALLOW_GAMES.id({ count })),
  ]);
}

function alreadySeatedScreen(
  t: Translator,
  interaction: Interaction,
  { game, wanted }: Extract<Refusal, { refused: 'alreadySeated' }>,
): Screen {
  const goOn = game.level === null ? undefined : goOnId(interaction, wanted, game.id);
  const body = text(t('refusal.alreadySeated', { link: linkTo(game) }));
  return withButtons(body, [
    button(t('button.showMyGame'), SHOW_GAME.id({ gameId: game.id })),
    goOn !== undefined && button(t('button.giveUp'), goOn, ButtonStyle.Danger),
    threadButton(t, interaction, wanted),
  ]);
}

/** A host's `data` does not fit into a button, and a game without it would not be the one that the host asked for. */
const canRestart = ({ userId }: Interaction, wanted: LiveGame): boolean =>
  wanted.data === null && challengerOf(wanted) === userId;

/** A private game is against the bot, whoever was asked for. */
function restartId(place: Restart['place'], wanted: LiveGame, givesUp = NOBODY): string {
  const { variant, pace } = wanted;
  const mark = wanted.hasOpenSides ? 'any' : wanted.challenger;
  const rated = wanted.rated || wanted.isCasualBySide === true;
  const opponent = wanted.level ?? (place === 'private' ? 'bot' : (challengedIn(wanted) ?? 'open'));
  return START_AGAIN.id({ givesUp, restart: { place, variant, opponent, mark, pace, rated } });
}

function threadButton(t: Translator, interaction: Interaction, wanted: LiveGame): Button | false {
  const isOffered =
    canRestart(interaction, wanted) && botMayOpenThread(interaction) && memberMayOpenThread(interaction);
  return isOffered && button(t('button.playInThread'), restartId('thread', wanted), ButtonStyle.Primary);
}

/** The button that gives up a game, and asks for the same thing again. */
function goOnId(interaction: Interaction, wanted: LiveGame, givesUp: string): string | undefined {
  if (challengerOf(wanted) !== interaction.userId) {
    return SWITCH_GAMES.id({ givesUp, other: { way: 'accept', gameId: wanted.id } });
  }
  if (wanted.rematchOf !== null && wanted.level === null) {
    return SWITCH_GAMES.id({ givesUp, other: { way: 'rematch', gameId: wanted.rematchOf } });
  }
  return canRestart(interaction, wanted)
    ? restartId(wanted.isPrivate ? 'private' : 'here', wanted, givesUp)
    : undefined;
}

const withButtons = (body: Screen[number], buttons: (Button | false | undefined)[]): Screen =>
  buttons.some(Boolean) ? [body, row(...buttons)] : [body];

/** Asks which game a typed command means. A mention cannot stand on a button, so the buttons carry numbers. */
function whichGameScreen(t: Translator, userId: string, games: readonly LiveGame[]): Screen {
  const choices = games.slice(-MAX_CHOICES);
  const lines = choices.map((game, index) => `${index + 1}. ${statusLine(t, userId, game)} (${kindOf(t, game)})`);
  const buttons = choices.map(({ id }, index) => button(String(index + 1), SHOW_GAME.id({ gameId: id })));
  const hasOneOpponent = new Set(games.map((game) => opponentOf(game, userId))).size === 1;
  return [text(t(hasOneOpponent ? 'refusal.whichOfTheirs' : 'refusal.whichGame'), ...lines), ...rowsOf(buttons, 5)];
}

const gamesElsewhereLines = (t: Translator, userId: string, games: readonly LiveGame[]): string[] =>
  byUrgency(userId, games)
    .slice(0, MAX_LINKS)
    .map((game) => `${statusLine(t, userId, game)} ${linkTo(game)}`);

/** The games that wait for the person come first, and within each group the nearest deadline. */
export function byUrgency(userId: string, games: readonly LiveGame[]): LiveGame[] {
  const isWaiting = (game: LiveGame): number => Number(awaitedIn(game) === userId);
  return games.toSorted((a, b) => isWaiting(b) - isWaiting(a) || a.deadline - b.deadline);
}

export function statusLine(t: Translator, userId: string, game: LiveGame): string {
  const opponent = playerName(t, game, otherMark(markOf(game, userId) ?? 'X'));
  const isWaiting = awaitedIn(game) === userId;
  if (game.state === 'playing') {
    return isWaiting ? bold(t('games.yourMove', { opponent })) : t('games.theirMove', { opponent });
  }
  if (isWaiting) return bold(t('games.challengedBy', { opponent }));
  return awaitedIn(game) === null ? t('games.openChallenge') : t('games.challenged', { opponent });
}

export const kindOf = (t: Translator, { variant, pace }: LiveGame): string =>
  `${t(`variant.${variant}`)} · ${t(`pace.${pace}`)}`;
