import { ButtonStyle } from 'discord-api-types/v10';
import type { Game } from '../../games/game.js';
import type { Translator } from '../../language/translator.js';
import { isSolved, type Mistake } from '../../opponents/analysis.js';
import { markOfPly, upTo } from '../../rules/board.js';
import { positionAfter } from '../../rules/position.js';
import { drawing } from './drawing.js';
import { drawnCellName, playerName } from './names.js';
import { type Button, bold, button, row, rowsOf, type Screen, text } from './parts.js';
import { practiceId } from './practice.js';
import type { Theme } from './theme.js';
import { viewOf } from './view.js';

const MISTAKES_LISTED = 3;

/** Six rows of five buttons are as many as fit in a message. */
const MAX_MOVES_OFFERED = 30;

/** The board after move number `wanted`, counted from 1, with the game's mistakes. */
export function reviewScreen(theme: Theme, game: Game, mistakes: readonly Mistake[], wanted: number): Screen {
  const { t } = theme;
  const total = game.moves.length;
  const number = Math.max(1, Math.min(wanted, total));
  const ply = number - 1;
  const mistake = mistakes.find((found) => found.ply === ply);
  const later = mistakes.filter((found) => found.ply > ply);
  const view = viewOf(positionAfter(game.variant, game.moves.slice(0, number)), { suggested: mistake?.better });

  // A mistake is told alone, beside the board that shows it. Other moves list the mistakes that are nearest ahead.
  const ahead = later.length > MISTAKES_LISTED ? later.slice(0, MISTAKES_LISTED) : mistakes.slice(-MISTAKES_LISTED);
  const notes = mistake ? [describe(theme, game, mistake)] : ahead.map((found) => `- ${describe(theme, game, found)}`);

  const go = (argument: 'previous' | 'next' | 'mistake', to: number): Button =>
    button(
      t(argument === 'mistake' ? 'button.goToMistake' : `button.${argument}`),
      { subject: game.id, ply: to, action: 'step', argument },
      undefined,
      to < 1 || to > total,
    );
  const before = positionAfter(game.variant, game.moves.slice(0, ply));
  const nextMistake = later[0] ?? mistakes.find((found) => found !== mistake);
  return [
    text(
      bold(t('review.title', { number, total })),
      t('review.move', factsOf(theme, game, ply)),
      drawing(theme, view),
      ...notes,
      mistakes.length === 0 && t(isSolved(game.variant) ? 'review.flawless' : 'review.unsolved'),
    ),
    row(
      go('previous', number - 1),
      go('next', number + 1),
      total > 2 && button(t('button.goToMove'), { subject: game.id, ply: number, action: 'moves' }),
    ),
    row(
      nextMistake && go('mistake', nextMistake.ply + 1),
      button(t('button.tryAgain'), practiceId(before, 'practice'), mistake && ButtonStyle.Primary),
    ),
  ];
}

/** Offers the moves by number. A long game offers every second or third, so that each is at most one step away. */
export function movesScreen(t: Translator, game: Game): Screen {
  const total = game.moves.length;
  const stride = Math.ceil(total / MAX_MOVES_OFFERED);
  const buttons = upTo(Math.ceil(total / stride)).map((index) => {
    const number = Math.min(index * stride + Math.ceil(stride / 2), total);
    return button(String(number), { subject: game.id, ply: number, action: 'step', argument: 'number' });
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
