import type { EndedGame, RatingChange } from '../../games/game.js';
import type { Translator } from '../../language/translator.js';
import { RATED_GAMES_A_DAY } from '../../records/records.js';
import { MARKS, otherMark } from '../../rules/board.js';
import { playerName, ratingName, scoreName } from './names.js';
import { type Lines, small } from './parts.js';

/** How a game ended, and what that changed. */
export function resultLines(t: Translator, game: EndedGame): Lines {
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
