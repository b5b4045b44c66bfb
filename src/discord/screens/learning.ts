import { type Game, turnOf } from '../../games/game.js';
import type { Translator } from '../../language/translator.js';
import { type Hint, isSolved, type Mistake } from '../../opponents/analysis.js';
import { markOfPly } from '../../rules/board.js';
import { draw } from '../../rules/drawing.js';
import { positionAfter } from '../../rules/position.js';
import { cellName, playerName } from './names.js';
import { type Button, bold, button, codeBlock, row, type Screen, small, text } from './parts.js';

const MISTAKES_LISTED = 8;

export const hintScreen = (t: Translator, game: Game, { cell, value }: Hint): Screen => [
  text(
    t(`hint.${value ?? 'unsolved'}`, { cell: cellName(t, game.variant, cell), mark: turnOf(game) }),
    small(t('hint.cost')),
  ),
];

/** The board after move number `step`, counted from 1, with the game's mistakes. */
export function reviewScreen(t: Translator, game: Game, mistakes: readonly Mistake[], wanted: number): Screen {
  const total = game.moves.length;
  const step = Math.max(1, Math.min(wanted, total));
  const moves = game.moves.slice(0, step);
  const facts = (ply: number) => ({
    number: ply + 1,
    mark: markOfPly(ply),
    player: playerName(t, game, markOfPly(ply)),
    cell: cellName(t, game.variant, game.moves[ply] ?? 0),
  });
  const describe = ({ ply, had, better }: Mistake): string => {
    const values = { ...facts(ply), better: cellName(t, game.variant, better) };
    return `${ply === step - 1 ? '▶' : '-'} ${t(had === 'win' ? 'review.lostWin' : 'review.lostDraw', values)}`;
  };
  const go = (argument: 'previous' | 'next' | 'mistake', to: number): Button => ({
    ...button(t(`button.${argument}`), { subject: game.id, ply: to, action: 'step', argument }),
    disabled: to < 1 || to > total,
  });

  // A long list follows the reader, so that the move on show is always in it.
  const coming = mistakes.filter(({ ply }) => ply >= step - 1);
  const listed = (coming.length > MISTAKES_LISTED ? coming : mistakes.slice(-MISTAKES_LISTED)).slice(
    0,
    MISTAKES_LISTED,
  );
  const nextMistake = mistakes.find(({ ply }) => ply >= step);
  return [
    text(
      bold(t('review.title', { number: step, total })),
      t('review.move', facts(step - 1)),
      codeBlock(draw(positionAfter(game.variant, moves))),
      ...listed.map(describe),
      mistakes.length === 0 && t(isSolved(game.variant) ? 'review.flawless' : 'review.unsolved'),
    ),
    row(go('previous', step - 1), go('next', step + 1), nextMistake && go('mistake', nextMistake.ply + 1)),
  ];
}
