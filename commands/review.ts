// The review of a finished game: a private copy that steps through its moves, and explains its mistakes.

import { ButtonStyle } from 'discord-api-types/v10';
import { type Context, type Feature, onClick, readerTheme } from '../src/discord/feature.js';
import { type Reply, type ReplyKind, refusal, update } from '../src/discord/reply.js';
import { REVIEW } from '../src/discord/screens/board.js';
import { defineButton, NUMBER, SUBJECT, wordFrom } from '../src/discord/screens/button.js';
import {
  type Button,
  blocks,
  bold,
  button,
  type Lines,
  row,
  rowsOf,
  type Screen,
  text,
} from '../src/discord/screens/parts.js';
import { drawing } from '../src/discord/screens/styles.js';
import { drawnCellName, playerName, type Theme } from '../src/discord/screens/theme.js';
import { viewOf } from '../src/discord/screens/view.js';
import { type EndedGame, type Game, positionOf } from '../src/games/game.js';
import { isRefusal } from '../src/games/refusal.js';
import { findGame } from '../src/games/update.js';
import type { Translator } from '../src/language/translator.js';
import { isSolved, type Mistake } from '../src/opponents/analysis.js';
import { markOfPly, upTo } from '../src/rules/board.js';
import { positionAfter } from '../src/rules/position.js';
import { PRACTICE, practiceButtons } from './practice.js';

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

/** Without a `number`, it shows the first mistake, or else the first move. */
async function showMove(context: Context, kind: ReplyKind, gameId: string, number?: number): Promise<Reply> {
  const game = await findReviewable(context, gameId);
  if (!('ending' in game)) return game;
  const mistakes = await context.engine.mistakes(positionOf(game), context.interaction.userId);
  const wanted = number ?? (mistakes[0]?.ply ?? 0) + 1;
  return { kind, screen: reviewScreen(await readerTheme(context), game, mistakes, wanted) };
}

const onListMoves = onClick(LIST_MOVES, async (context, { gameId }) => {
  const game = await findReviewable(context, gameId);
  return 'ending' in game ? update(movesScreen(context.t, game)) : game;
});

export const reviewFeature: Feature = {
  buttons: [
    onClick(REVIEW, (context, { gameId }) => showMove(context, 'ephemeral', gameId)),
    onClick(GO_TO_MOVE, (context, { gameId, number }) => showMove(context, 'update', gameId, number)),
    onListMoves,
    ...practiceButtons,
  ],
};

/** What one page of a review is about. */
interface Page {
  readonly game: Game;
  readonly mistakes: readonly Mistake[];
  /** The move that is shown, counted from 0. */
  readonly ply: number;
  /** Is set if that move was a mistake. */
  readonly mistake: Mistake | undefined;
}

/** The board after move number `wanted`, counted from 1, and what there is to say about that move. */
export function reviewScreen(theme: Theme, game: Game, mistakes: readonly Mistake[], wanted: number): Screen {
  const total = game.moves.length;
  const number = Math.max(1, Math.min(wanted, total));
  const ply = number - 1;
  const page = { game, mistakes, ply, mistake: mistakes.find((found) => found.ply === ply) };
  const view = viewOf(positionAfter(game.variant, game.moves.slice(0, number)), { suggested: page.mistake?.better });
  const title = bold(theme.t('review.title', { number, total }));
  return [
    ...blocks(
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
    mistakes.length === 0 && ply === 0 && t(isSolved(game.variant) ? 'review.flawless' : 'review.unsolved'),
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

function describe(theme: Theme, game: Game, { ply, had, reason, better, reply }: Mistake): string {
  const values = {
    ...factsOf(theme, game, ply),
    better: drawnCellName(theme, game.variant, better),
    reply: reply === undefined ? '' : drawnCellName(theme, game.variant, reply),
  };
  const cost = theme.t(had === 'win' ? 'review.lostWin' : 'review.lostDraw', values);
  return `${cost} ${theme.t(`review.reason.${reason}`, values)}`;
}
