import type { Translator } from '../../language/translator.js';
import type { Mark } from '../../rules/board.js';

/** How a server's games look and read. */
export interface Theme {
  readonly t: Translator;
  readonly color: number;
  readonly emoji: Readonly<Record<Mark, string | null>>;
}

export const signOf = ({ emoji }: Theme, mark: Mark): string => emoji[mark] ?? `**${mark}**`;
