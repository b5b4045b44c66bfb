// The public screens of a game: its invitation, its board, and the pings that lead to them.

import { ButtonStyle } from 'discord-api-types/v10';
import {
  challengedIn,
  type EndedGame,
  type Game,
  isCloseReason,
  type LiveGame,
  positionOf,
  type RatingChange,
  scoreAfter,
  turnOf,
} from '../../games/game.js';
import type { Click } from '../../games/play.js';
import { type Settings, turnSecondsAt } from '../../games/settings.js';
import type { TextKey, Translator } from '../../language/translator.js';
import { LEVELS, type Level, levelAbove, levelBelow } from '../../opponents/levels.js';
import { RATED_GAMES_A_DAY } from '../../records/records.js';
import { type Box, MARKS, otherMark } from '../../rules/board.js';
import { VARIANTS, type Variant } from '../../rules/variants.js';
import { argument, type ButtonKind, defineButton, type Field, indexBelow, NUMBER, SUBJECT } from './button.js';
import { grid } from './grid.js';
import {
  type Button,
  blocks,
  bold,
  button,
  card,
  countdown,
  type Lines,
  linkTo,
  mention,
  row,
  type Screen,
  small,
  text,
} from './parts.js';
import { drawingAboveGrid, lastMoveCaption, zoomLine } from './styles.js';
import {
  durationName,
  playerName,
  ratedName,
  ratingName,
  ruleLine,
  scoreName,
  sideName,
  signOf,
  type Theme,
} from './theme.js';
import { type BoardView, viewOf } from './view.js';

/** Each button on a game's message names the game, and how many moves the message showed. */
const ON_BOARD = { gameId: SUBJECT, ply: NUMBER };

export const ACCEPT = defineButton('accept', ON_BOARD);
export const DECLINE = defineButton('decline', ON_BOARD);
export const CANCEL = defineButton('cancel', ON_BOARD);
export const CELL = defineButton('cell', { ...ON_BOARD, cell: indexBelow(81) });
export const BOX = defineButton('box', { ...ON_BOARD, box: indexBelow(9) });
export const BACK = defineButton('back', ON_BOARD);
export const HINT = defineButton('hint', ON_BOARD);
export const RESIGN = defineButton('resign', ON_BOARD);
export const REMATCH = defineButton('rematch', ON_BOARD);
export const HARDER = defineButton('harder', ON_BOARD);
export const EASIER = defineButton('easier', ON_BOARD);
export const REVIEW = defineButton('review', ON_BOARD);

/** A variant against a level of the bot, or with `open` against anyone. */
export interface GameChoice {
  readonly variant: Variant;
  readonly level: Level | 'open';
}

/** Is written as in `4x4_easy`. */
export const GAME_CHOICE: Field<GameChoice> = argument(
  (code) => {
    const variant = VARIANTS.find((known) => code.startsWith(`${known}_`));
    const level = [...LEVELS, 'open' as const].find((known) => code === `${variant}_${known}`);
    return variant && level && { variant, level };
  },
  ({ variant, level }) => `${variant}_${level}`,
);

export const MORE_GAMES = defineButton('more', { ...ON_BOARD, played: GAME_CHOICE });

/** What a feature adds to a live board. */
export interface BoardAddition {
  readonly buttons: readonly Button[];
  readonly line?: string;
}

interface BoardExtras {
  /** The small board that the player picked, on a free choice in ultimate. */
  readonly box?: Box;
  readonly hostLine?: string;
  readonly additions?: readonly BoardAddition[];
}

export function boardScreen(theme: Theme, game: Game, { box, hostLine, additions = [] }: BoardExtras = {}): Screen {
  const { t } = theme;
  const view = viewOf(positionOf(game), { box, isClosed: game.state === 'ended' });
  const series = scoreAfter(game.series, game);
  const isOver = game.state === 'ended';
  const body = blocks(
    MARKS.map((mark) => `${sideName(theme, mark)} ${playerName(t, game, mark)}`).join('  ·  '),
    isOver ? game.variant !== 'classic' && small(bold(t(`variant.${game.variant}`))) : ruleLine(t, game.variant),
    drawingAboveGrid(theme, view, isOver ? undefined : lastMoveCaption(theme, view)),
    ...(isOver ? resultLines(t, game) : turnLines(theme, game, view)),
    ...additions.map(({ line }) => line),
    hostLine,
    game.arrangement?.caption && small(game.arrangement.caption),
    !isOver && game.isPastDailyLimit && small(ratedName(t, game)),
    series.X + series.O + series.draws > 0 &&
      game.rematchOf !== null &&
      small(t('board.series', { score: scoreName(t, game, series) })),
  );
  const click = { gameId: game.id, ply: game.moves.length };
  const rows = grid(theme, view, (kind, index) =>
    kind === 'cell' ? CELL.id({ cell: index, ...click }) : BOX.id({ box: index, ...click }),
  );
  const controlRow = row(...controls(theme, game, view, additions));
  return [card(theme.color, ...body), ...rows, ...(controlRow.components.length > 0 ? [controlRow] : [])];
}

function turnLines(theme: Theme, game: LiveGame, view: BoardView): Lines {
  const { t } = theme;
  const mark = turnOf(game);
  const turn = t('board.turn', { player: playerName(t, game, mark), mark: signOf(theme, mark) });
  return [`${turn} ${t('board.deadline', { time: countdown(game.deadline) })}`, zoomLine(theme, view)];
}

function controls(
  { t }: Theme,
  game: Game,
  { zoom }: BoardView,
  additions: readonly BoardAddition[],
): (Button | false | undefined)[] {
  const click = { gameId: game.id, ply: game.moves.length };
  const control = (label: TextKey, kind: ButtonKind<Click>, style?: Button['style']): Button =>
    button(t(label), kind.id(click), style);
  if (game.state !== 'ended') {
    return [
      zoom?.isChosen && control('button.back', BACK),
      game.level !== null && control('button.hint', HINT),
      ...additions.flatMap(({ buttons }) => buttons),
      control('button.resign', RESIGN),
    ];
  }

  const { variant, level, players, ending } = game;
  const hasLostToBot = ending.winner !== null && players[ending.winner] === null;
  return [
    !game.arrangement && control('button.rematch', REMATCH, ButtonStyle.Primary),
    level !== null && hasLostToBot && levelBelow(level) && control('button.easier', EASIER),
    level !== null && !hasLostToBot && levelAbove(level) && control('button.harder', HARDER),
    game.moves.length > 0 && control('button.review', REVIEW),
    level !== null && button(t('button.moreGames'), MORE_GAMES.id({ ...click, played: { variant, level } })),
  ];
}

/** How a game ended, and what that changed. */
function resultLines(t: Translator, game: EndedGame): Lines {
  const { reason, winner, lifetime } = game.ending;
  const isHintedWin = game.hinted && winner !== null && game.players[winner] !== null;
  const otherVariant = t(game.variant === 'ultimate' ? 'variant.vanishing' : 'variant.ultimate');
  return [
    headline(t, game),
    isEarlyForfeit(game) && t('board.tooEarly'),
    isHintedWin && t('board.hinted'),
    reason === 'draw' && game.level === 'perfect' && t('board.tryVariant', { variant: otherVariant }),
    ratingLine(t, game),
    lifetime && small(t('board.lifetime', { score: scoreName(t, game, lifetime) })),
  ];
}

/** Such a game is aborted as far as the records go, but the feature that arranged it counts it as lost. */
const isEarlyForfeit = ({ arrangement, ending }: EndedGame): boolean =>
  Boolean(arrangement && ending.forfeit && ending.winner === null);

function headline(t: Translator, game: EndedGame): string {
  const forfeit = isEarlyForfeit(game) && game.ending.forfeit;
  const { reason, winner } = forfeit ? { reason: forfeit.reason, winner: otherMark(forfeit.mark) } : game.ending;
  if (winner === null) return t(reason === 'draw' || reason === 'stopped' ? `board.${reason}` : 'board.aborted');
  const names = { winner: playerName(t, game, winner), loser: playerName(t, game, otherMark(winner)) };
  return t(reason === 'resignation' || reason === 'timeout' ? `board.${reason}` : 'board.win', names);
}

function ratingLine(t: Translator, game: EndedGame): string | undefined {
  const { ratings } = game.ending;
  if (ratings === 'dailyLimit') return t('board.dailyLimit', { count: RATED_GAMES_A_DAY });
  if (!ratings) return undefined;
  const changes = MARKS.map((mark) => `${playerName(t, game, mark)} ${changeName(ratings[mark])}`);
  return t('board.ratings', { changes: changes.join(' · ') });
}

const changeName = ({ before, after, isProvisional }: RatingChange): string =>
  `${ratingName(after, isProvisional)} (${after < before ? '' : '+'}${after - before})`;

interface InvitationExtras {
  readonly settings: Settings;
  /** Whether the bot may post in the channel, which a ping needs once the board's tokens have expired. */
  readonly canPost: boolean;
  readonly hostLine?: string;
}

export function invitationScreen(
  { t, color }: Theme,
  game: Game,
  { settings, canPost, hostLine }: InvitationExtras,
): Screen {
  const names = {
    challenger: playerName(t, game, game.challenger),
    opponent: playerName(t, game, otherMark(game.challenger)),
  };
  if (game.state === 'ended' && isCloseReason(game.ending.reason)) {
    return [card(color, text(t(`invitation.${game.ending.reason}`, names)))];
  }

  const isOpen = challengedIn(game) === null;
  const click = { gameId: game.id, ply: 0 };
  const buttons = row(
    button(t('button.accept'), ACCEPT.id(click), ButtonStyle.Success),
    !isOpen && button(t('button.decline'), DECLINE.id(click)),
    button(t('button.cancel'), CANCEL.id(click)),
  );
  const first =
    game.players.X === null ? t('invitation.takerFirst') : t('invitation.first', { player: playerName(t, game, 'X') });
  const pace = t(`invitation.${game.pace}Pace`, { duration: durationName(t, turnSecondsAt(game.pace, settings)) });
  const body = text(
    t(game.rematchOf ? 'invitation.rematch' : isOpen ? 'invitation.open' : 'invitation.named', names),
    `${game.hasOpenSides ? t('invitation.sidesAtAccept') : first} ${t('invitation.deadline', { time: countdown(game.deadline) })}`,
    game.pace !== 'normal' && pace,
    game.pace === 'slow' &&
      !(settings.pings && canPost) &&
      t(settings.pings ? 'invitation.noLatePings' : 'invitation.noPings'),
    hostLine,
    small(`${bold(t(`variant.${game.variant}`))} · ${ratedName(t, game)} · ${t(`rule.${game.variant}`)}`),
    game.pace === 'normal' && small(pace),
    game.rematchOf && small(t('board.series', { score: scoreName(t, game, game.series) })),
  );
  return [card(color, body, buttons)];
}

/** Pings the challenged person if the invitation itself could not. */
export function challengePingScreen(t: Translator, game: Game): Screen {
  const names = {
    challenger: playerName(t, game, game.challenger),
    opponent: playerName(t, game, otherMark(game.challenger)),
  };
  return [text(`${t(game.rematchOf ? 'invitation.rematch' : 'invitation.named', names)} ${linkTo(game)}`)];
}

export function reminderScreen(t: Translator, game: LiveGame): Screen {
  const mark = turnOf(game);
  const names = { player: playerName(t, game, mark), opponent: playerName(t, game, otherMark(mark)) };
  return [
    text(
      `${t('ping.turn', names)} ${t('board.deadline', { time: countdown(game.deadline) })} ${linkTo(game)}`,
      game.pace === 'slow' && small(t('ping.lostBoard')),
    ),
  ];
}

export const resultPingScreen = (t: Translator, game: EndedGame, userIds: readonly string[]): Screen => [
  text(t('ping.result', { players: userIds.map(mention).join(' '), link: linkTo(game) }), ...resultLines(t, game)),
];
