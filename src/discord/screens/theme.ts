import type { Settings, Style } from '../../games/settings.js';
import type { Translator } from '../../language/translator.js';
import type { Mark } from '../../rules/board.js';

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
