import { FORGOTTEN, type Game, type HeadToHead } from '../../games/game.js';
import type { Translator } from '../../language/translator.js';
import { isSolved } from '../../opponents/analysis.js';
import type { Level } from '../../opponents/levels.js';
import { RATED_GAMES_A_DAY } from '../../records/records.js';
import { type Cell, coordinatesOf, type Mark } from '../../rules/board.js';
import { type Box, boxOf, spotOf } from '../../rules/nested.js';
import { rulesOf, type Variant } from '../../rules/variants.js';
import { mention } from './parts.js';
import type { Theme } from './theme.js';

/** On a board a person is only ever a mention, so no name of anyone's choosing can end up in its text. */
export function playerName(t: Translator, { players, level, variant }: Game, mark: Mark): string {
  const userId = players[mark];
  if (userId !== null) return userId === FORGOTTEN ? t('player.forgotten') : mention(userId);
  if (level === null) return t('player.anyone');
  return t('player.bot', { level: levelName(t, variant, level) });
}

export const levelName = (t: Translator, variant: Variant, level: Level): string =>
  t(level === 'perfect' && !isSolved(variant) ? 'level.strongest' : `level.${level}`);

export const cellName = (t: Translator, variant: Variant, cell: Cell): string =>
  t('cell.rowAndColumn', { ...coordinatesOf(cell, rulesOf(variant).size) });

const PLACES = [
  'topLeft',
  'top',
  'topRight',
  'left',
  'centre',
  'right',
  'bottomLeft',
  'bottom',
  'bottomRight',
] as const;

/** Where a small board lies in ultimate, or a cell within its small board. */
export const placeName = (t: Translator, index: number): string => t(`place.${PLACES[index] ?? 'centre'}`);

export const boxName = (t: Translator, box: Box): string => t('place.box', { place: placeName(t, box) });

/** Names a cell as its button shows it. In ultimate the buttons are one small board, and have no rows from 1 to 9. */
export const cellButtonName = (t: Translator, variant: Variant, cell: Cell): string =>
  rulesOf(variant).nested
    ? t('cell.inBox', { spot: placeName(t, spotOf(cell)), box: boxName(t, boxOf(cell)) })
    : cellName(t, variant, cell);

/** Names a cell so that it can be found on the drawn board. Only the text style numbers the rows of ultimate. */
export const drawnCellName = ({ t, style }: Theme, variant: Variant, cell: Cell): string =>
  style === 'text' ? cellName(t, variant, cell) : cellButtonName(t, variant, cell);

export function ratedName(t: Translator, { rated, isPastDailyLimit }: Game): string {
  if (isPastDailyLimit) return t('board.dailyLimit', { count: RATED_GAMES_A_DAY });
  return t(rated ? 'invitation.rated' : 'invitation.casual');
}

export const scoreName = (t: Translator, game: Game, score: HeadToHead): string =>
  headToHeadName(t, playerName(t, game, 'X'), playerName(t, game, 'O'), score);

export const headToHeadName = (t: Translator, x: string, o: string, { X, O, draws }: HeadToHead): string =>
  t(draws > 0 ? 'score.withDraws' : 'score.withoutDraws', { x, xWins: X, o, oWins: O, count: draws });

export const ratingName = (rating: number, isProvisional: boolean): string =>
  `${Math.round(rating)}${isProvisional ? '?' : ''}`;

const UNITS = [
  ['days', 86_400],
  ['hours', 3600],
  ['minutes', 60],
] as const;

/** A time in the largest unit that gives a whole number. */
export function durationName(t: Translator, seconds: number): string {
  const [unit, size] = UNITS.find(([, length]) => seconds % length === 0) ?? ['seconds', 1];
  return t(`duration.${unit}`, { count: seconds / size });
}
