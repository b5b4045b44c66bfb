import { FORGOTTEN, type Game, type HeadToHead } from '../../games/game.js';
import type { Translator } from '../../language/translator.js';
import { isSolved } from '../../opponents/analysis.js';
import type { Level } from '../../opponents/levels.js';
import { type Cell, coordinatesOf, type Mark } from '../../rules/board.js';
import { rulesOf, type Variant } from '../../rules/variants.js';
import { mention } from './parts.js';

/** On a board a person is only ever a mention, so no name of anyone's choosing can end up in its text. */
export function playerName(t: Translator, { players, level, variant }: Game, mark: Mark): string {
  const userId = players[mark];
  if (userId !== null) return userId === FORGOTTEN ? t('player.forgotten') : mention(userId);
  if (level === null) return t('player.anyone');
  return t('player.bot', { level: levelName(t, level, variant) });
}

export const levelName = (t: Translator, level: Level, variant: Variant): string =>
  t(level === 'perfect' && !isSolved(variant) ? 'level.strongest' : `level.${level}`);

export const cellName = (t: Translator, variant: Variant, cell: Cell): string =>
  t('cell', { ...coordinatesOf(cell, rulesOf(variant).size) });

export const scoreName = (t: Translator, game: Game, score: HeadToHead): string =>
  headToHeadName(t, playerName(t, game, 'X'), playerName(t, game, 'O'), score);

export const headToHeadName = (t: Translator, x: string, o: string, { X, O, draws }: HeadToHead): string =>
  t(draws > 0 ? 'score.withDraws' : 'score', { x, xWins: X, o, oWins: O, count: draws });

export const ratingName = (rating: number, isProvisional: boolean): string =>
  `${Math.round(rating)}${isProvisional ? '?' : ''}`;
