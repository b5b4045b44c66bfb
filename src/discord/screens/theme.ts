// How a server's screens look and read: its language, colour and emoji, and what things are called on them.

import type { APIMessageComponentEmoji } from 'discord-api-types/v10';
import { FORGOTTEN, type Game, type HeadToHead } from '../../games/game.js';
import type { Settings, Style } from '../../games/settings.js';
import type { Translator } from '../../language/translator.js';
import { isSolved } from '../../opponents/analysis.js';
import type { Level } from '../../opponents/levels.js';
import { RATED_GAMES_A_DAY } from '../../records/records.js';
import { type Box, boxOf, type Cell, coordinatesOf, type Mark, spotOf } from '../../rules/board.js';
import { rulesOf, type Variant } from '../../rules/variants.js';
import { bold, mention, small } from './parts.js';

/** How a board looks and reads. */
export interface Theme {
  readonly t: Translator;
  readonly style: Style;
  readonly color: number;
  readonly emoji: Readonly<Record<Mark, string | null>>;
}

export const LETTERS: Theme['emoji'] = { X: null, O: null };

/** A server's theme, in the style that a person chose if there is one. The spoken style has no emoji to read out. */
export const themeOf = (t: Translator, settings: Settings, style: Style = settings.style): Theme => ({
  t,
  style,
  color: settings.color,
  emoji: style === 'spoken' ? LETTERS : { X: settings.xEmoji, O: settings.oEmoji },
});

export const signOf = ({ emoji }: Theme, mark: Mark): string => emoji[mark] ?? `**${mark}**`;

/** A side's letter together with its emoji, which tells the reader which emoji is X and which is O. */
export const sideName = ({ emoji }: Theme, mark: Mark): string => `**${mark}**${emoji[mark] ? ` ${emoji[mark]}` : ''}`;

/** `#ff8800`, `ff8800`, `0xFF8800` or `#f80`. Three bare digits could as well be a number, and are refused. */
export function parseColor(typed: string): number | undefined {
  const [, long, short] = /^(?:(?:#|0x)?([\da-f]{6})|#([\da-f]{3}))$/i.exec(typed.normalize('NFKC').trim()) ?? [];
  const hex = long ?? short?.replace(/./g, '$&$&');
  return hex === undefined ? undefined : Number.parseInt(hex, 16);
}

export const writeColor = (color: number): string => `#${color.toString(16).padStart(6, '0')}`;

const CUSTOM_EMOJI = /^<(a?):(\w{2,32}):(\d{17,20})>$/;

/** As a literal, this pattern would make every start of the bot spend 15 ms on listing all emoji. */
const STANDARD_EMOJI = '^\\p{RGI_Emoji}$';

/** One emoji as Discord sends it, or `undefined`. Some keyboards leave off, or add, the mark that makes a sign one. */
export function parseEmoji(typed: string): string | undefined {
  const emoji = typed.trim();
  if (CUSTOM_EMOJI.test(emoji)) return emoji;
  const standard = new RegExp(STANDARD_EMOJI, 'v');
  return [emoji, `${emoji}\uFE0F`, emoji.replace(/\uFE0F$/, '')].find((form) => standard.test(form));
}

export function buttonEmoji(emoji: string): APIMessageComponentEmoji {
  const [, animated, name, id] = CUSTOM_EMOJI.exec(emoji) ?? [];
  return id ? { id, name, animated: animated === 'a' } : { name: emoji };
}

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

/** Names a cell so that it can be found on the drawn board. The spoken style does not number ultimate's columns. */
export const drawnCellName = ({ t, style }: Theme, variant: Variant, cell: Cell): string =>
  style === 'spoken' ? cellButtonName(t, variant, cell) : cellName(t, variant, cell);

export function ratedName(t: Translator, { rated, isPastDailyLimit, isCasualBySide }: Game): string {
  if (isCasualBySide) return t('invitation.casualBySide');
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

/** A variant's name and its rule, as one line of small print. */
export const ruleLine = (t: Translator, variant: Variant): string =>
  small(`${bold(t(`variant.${variant}`))} · ${t(`rule.${variant}`)}`);
