// The review of a finished game: a private copy that charts it, steps through its moves, explains its mistakes, and
// lets the reader play on from any of them.

import { ButtonStyle } from 'discord-api-types/v10';
import { type Context, type Feature, onClick, readerTheme } from '../src/discord/feature.js';
import { type Reply, type ReplyKind, refusal, update } from '../src/discord/reply.js';
import { REVIEW } from '../src/discord/screens/board.js';
import { argument, defineButton, NUMBER, SUBJECT, wordFrom } from '../src/discord/screens/button.js';
import { chart } from '../src/discord/screens/chart.js';
import { grid } from '../src/discord/screens/grid.js';
import {
  type Button,
  blocks,
  bold,
  button,
  card,
  type Lines,
  row,
  rowsOf,
  type Screen,
  text,
} from '../src/discord/screens/parts.js';
import { drawing, drawingAboveGrid, lastMoveCaption, zoomLine } from '../src/discord/screens/styles.js';
import { drawnCellName, playerName, ruleLine, type Theme } from '../src/discord/screens/theme.js';
import { viewOf } from '../src/discord/screens/view.js';
import { type EndedGame, type Game, positionOf } from '../src/games/game.js';
import { withBotReply } from '../src/games/play.js';
import { isRefusal } from '../src/games/refusal.js';
import { findGame } from '../src/games/update.js';
import type { TextKey, Translator } from '../src/language/translator.js';
import { isSolved } from '../src/opponents/analysis.js';
import type { Review, TurningPoint } from '../src/opponents/review.js';
import { type Box, freeCells, type Mark, markOfPly, upTo } from '../src/rules/board.js';
import { outcomeOf, type Position, play, positionAfter, startPosition, toMove } from '../src/rules/position.js';
import { VARIANTS } from '../src/rules/variants.js';

/** Six rows of five buttons are as many as fit in a message. */
const MAX_MOVES_OFFERED = 30;

/** Moves are counted from 1. `via` only tells the buttons of one message apart. */
const GO_TO_MOVE = defineButton('step', {
  gameId: SUBJECT,
  number: NUMBER,
  via: wordFrom(['previous', 'next', 'mistake', 'number']),
});
const LIST_MOVES = defineButton('moves', { gameId: SUBJECT });

async function findReviewable(context: Context, gameId: string): Promise<EndedGame | Reply> {
  const game = await findGame(context, gameId, context.interaction);
  if (isRefusal(game) || (game.state === 'ended' && game.moves.length > 0)) return game;
  return refusal(context.t('refusal.noReview'));
}

/** The engine keeps a review that took a search, so only the first page of a game waits for it. */
async function showMove(context: Context, kind: ReplyKind, gameId: string, number?: number): Promise<Reply> {
  const game = await findReviewable(context, gameId);
  if (!('ending' in game)) return game;
  const review = await context.engine.review(positionOf(game), context.interaction.userId);
  return { kind, screen: reviewScreen(await readerTheme(context), game, review, number) };
}

const onListMoves = onClick(LIST_MOVES, async (context, { gameId }) => {
  const game = await findReviewable(context, gameId);
  return 'ending' in game ? update(movesScreen(context.t, game)) : game;
});

/** What one page of a review is about. */
interface Page {
  readonly game: Game;
  readonly mistakes: readonly TurningPoint[];
  /** The move that is shown, counted from 0. */
  readonly ply: number;
  /** Is set if that move was a mistake. */
  readonly mistake: TurningPoint | undefined;
}

/**
 * The board after move number `wanted`, counted from 1, and what there is to say about that move. Without a number it is
 * the opening page, which has the chart, and the first mistake or else the first move.
 */
export function reviewScreen(theme: Theme, game: Game, review: Review, wanted?: number): Screen {
  const mistakes = review.turningPoints;
  const total = game.moves.length;
  const number = Math.max(1, Math.min(wanted ?? (mistakes[0]?.ply ?? 0) + 1, total));
  const ply = number - 1;
  const page = { game, mistakes, ply, mistake: mistakes.find((found) => found.ply === ply) };
  const view = viewOf(positionAfter(game.variant, game.moves.slice(0, number)), { suggested: page.mistake?.better });
  const title = bold(theme.t('review.title', { number, total }));
  return [
    ...blocks(
      ...(wanted === undefined ? chart(theme, review) : []),
      page.mistake ? `${title} · ${playerName(theme.t, game, markOfPly(ply))}` : title,
      drawing(theme, view),
      ...commentOn(theme, page),
    ),
    ...controlRows(theme.t, page),
  ];
}

/** That there is no mistake to go to is said once, on the page that the review opens with. */
function commentOn(theme: Theme, { game, mistakes, ply, mistake }: Page): Lines {
  const { t } = theme;
  if (mistake) return [describe(theme, game, mistake)];
  return [
    t('review.move', factsOf(theme, game, ply)),
    mistakes.length === 0 && ply === 0 && t(isSolved(game.variant) ? 'review.flawless' : 'review.noTurningPoint'),
  ];
}

function controlRows(t: Translator, { game, mistakes, ply, mistake }: Page): Screen {
  const total = game.moves.length;
  const goTo = (via: 'previous' | 'next' | 'mistake', toPly: number): Button =>
    button(
      t(via === 'mistake' ? 'button.goToMistake' : `button.${via}`),
      GO_TO_MOVE.id({ gameId: game.id, number: toPly + 1, via }),
      undefined,
      toPly < 0 || toPly >= total,
    );
  const before = positionAfter(game.variant, game.moves.slice(0, ply));
  const nextMistake = mistakes.find((found) => found.ply > ply) ?? mistakes.find((found) => found !== mistake);
  return [
    row(
      goTo('previous', ply - 1),
      goTo('next', ply + 1),
      total > 2 && button(t('button.goToMove'), LIST_MOVES.id({ gameId: game.id })),
    ),
    row(
      nextMistake && goTo('mistake', nextMistake.ply),
      button(t('button.tryAgain'), PRACTICE.id({ position: before }), mistake && ButtonStyle.Primary),
    ),
  ];
}

/** Offers the moves by number. A long game offers every second or third, so that each is at most one step away. */
export function movesScreen(t: Translator, game: Game): Screen {
  const total = game.moves.length;
  const stride = Math.ceil(total / MAX_MOVES_OFFERED);
  const buttons = upTo(Math.ceil(total / stride)).map((index) => {
    const number = Math.min(index * stride + Math.ceil(stride / 2), total);
    return button(String(number), GO_TO_MOVE.id({ gameId: game.id, number, via: 'number' }));
  });
  return [text(t('review.pickMove')), ...rowsOf(buttons, 5)];
}

const factsOf = (theme: Theme, game: Game, ply: number) => ({
  number: ply + 1,
  mark: markOfPly(ply),
  other: markOfPly(ply + 1),
  player: playerName(theme.t, game, markOfPly(ply)),
  cell: drawnCellName(theme, game.variant, game.moves[ply] ?? 0),
});

function describe(theme: Theme, game: Game, mistake: TurningPoint): string {
  const { ply, reason, better, reply } = mistake;
  const values = {
    ...factsOf(theme, game, ply),
    better: drawnCellName(theme, game.variant, better),
    reply: reply === undefined ? '' : drawnCellName(theme, game.variant, reply),
  };
  return `${theme.t(verdictOn(mistake), values)} ${theme.t(`review.reason.${reason}`, values)}`;
}

/** Only a proof may say what a move threw away. */
function verdictOn({ ply, had, isProven }: TurningPoint): TextKey {
  if (!isProven) return 'review.likelyMistake';
  return had.leader === markOfPly(ply) ? 'review.lostWin' : 'review.lostDraw';
}

// Practice is play against the bot from a move of a review. It is no stored game: each of its buttons holds the whole
// position, with the reader to move. The bot plays its best, so that a move which works here is really a good one.

const POSITION = argument(parsePosition, writePosition);

const PRACTICE = defineButton('practice', { position: POSITION });
export const PRACTICE_CELL = defineButton('practicecell', { position: POSITION, cell: NUMBER });
const PRACTICE_BOX = defineButton('practicebox', { position: POSITION, box: NUMBER });
const PRACTICE_BACK = defineButton('practiceback', { position: POSITION });

async function showPractice(context: Context, kind: ReplyKind, position: Position, box?: Box): Promise<Reply> {
  return { kind, screen: practiceScreen(await readerTheme(context), position, toMove(position), box) };
}

const onPracticeCell = onClick(PRACTICE_CELL, async (context, { position, cell }) => {
  const moved = play(position, cell);
  if (typeof moved === 'string') return refusal(context.t('refusal.damagedButton'));
  const moves = await withBotReply(context, context.interaction, moved, 'perfect');
  return update(practiceScreen(await readerTheme(context), positionAfter(position.variant, moves), toMove(position)));
});

const practiceButtons = [
  // Practice opens in a message of its own, so that the review stays in view.
  onClick(PRACTICE, (context, { position }) => showPractice(context, 'ephemeral', position)),
  onClick(PRACTICE_BOX, (context, { position, box }) => showPractice(context, 'update', position, box)),
  onClick(PRACTICE_BACK, (context, { position }) => showPractice(context, 'update', position)),
  onPracticeCell,
];

/** `mark` is the reader's side, and `box` the small board that they picked, in ultimate. */
export function practiceScreen(theme: Theme, position: Position, mark: Mark, box?: Box): Screen {
  const { t } = theme;
  const view = viewOf(position, { box });
  const winner = outcomeOf(position)?.winner;
  const result = winner === null ? 'board.draw' : winner === mark ? 'practice.won' : 'practice.lost';
  const body = blocks(
    t('practice.title', { mark: bold(mark) }),
    !view.isClosed && ruleLine(t, position.variant),
    drawingAboveGrid(theme, view, lastMoveCaption(theme, view)),
    view.isClosed ? t(result) : zoomLine(theme, view),
  );
  const back = PRACTICE_BACK.id({ position });
  const rows = grid(theme, view, (kind, index) =>
    kind === 'cell' ? PRACTICE_CELL.id({ position, cell: index }) : PRACTICE_BOX.id({ position, box: index }),
  );
  return [card(theme.color, ...body), ...rows, ...(view.zoom?.isChosen ? [row(button(t('button.back'), back))] : [])];
}

export const POSITION_CODE = new RegExp(`^(${VARIANTS.join('|')})_([\\w-]{2,68})$`);

/**
 * The moves are the digits of one large number, first move lowest. A move's digit is its place among the free cells,
 * counted from 1. The longest game, 81 moves of ultimate, gives a number below 82!, which is 68 characters of base 64.
 */
export function writePosition({ variant, moves }: Position): string {
  const number = moves.reduceRight((higher, cell, ply) => {
    const free = freeCells(positionAfter(variant, moves.slice(0, ply)).board);
    return higher * BigInt(free.length + 1) + BigInt(free.indexOf(cell) + 1);
  }, 0n);
  const hex = number.toString(16);
  return `${variant}_${Buffer.from(hex.length % 2 === 0 ? hex : `0${hex}`, 'hex').toString('base64url')}`;
}

/** Returns `undefined` unless the code holds a series of legal moves. */
export function parsePosition(code: string): Position | undefined {
  const [, name, digits] = POSITION_CODE.exec(code) ?? [];
  const variant = VARIANTS.find((known) => known === name);
  if (!variant || !digits) return undefined;
  let position = startPosition(variant);
  for (let rest = BigInt(`0x${Buffer.from(digits, 'base64url').toString('hex')}`); rest > 0n; ) {
    const free = freeCells(position.board);
    const base = BigInt(free.length + 1);
    const next = play(position, free[Number(rest % base) - 1] ?? -1);
    if (typeof next === 'string') return undefined;
    position = next;
    rest /= base;
  }
  return position;
}

export const reviewFeature: Feature = {
  buttons: [
    onClick(REVIEW, (context, { gameId }) => showMove(context, 'ephemeral', gameId)),
    onClick(GO_TO_MOVE, (context, { gameId, number }) => showMove(context, 'update', gameId, number)),
    onListMoves,
    ...practiceButtons,
  ],
};
