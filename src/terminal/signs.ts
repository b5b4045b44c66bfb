import { styleText } from 'node:util';
import type { Mark } from '../rules/board.js';
import { draw } from '../rules/drawing.js';
import type { Position } from '../rules/position.js';
import type { Terminal } from './streams.js';

/** The character that shows each mark. */
export type Signs = Readonly<Record<Mark, string>>;

export const USUAL_SIGNS: Signs = { X: 'X', O: 'O' };

const COLOURS = { X: 'red', O: 'cyan' } as const;

const VISIBLE = /^[\p{L}\p{N}\p{P}\p{S}]$/u;
const PART_OF_GRID = /[.|[\]~]/;
const TWO_COLUMNS_WIDE = /[\p{Emoji_Presentation}\u1100-\u11ff\u2e80-\ud7ff\uf900-\uffef\u{20000}-\u{3ffff}]/u;

/** Two signs that can be told apart and keep the grid straight, or `undefined`. */
export function parseSigns(text: string): readonly [string, string] | undefined {
  const [first = '', second = '', ...rest] = text.normalize();
  const fits = (sign: string): boolean =>
    VISIBLE.test(sign) && !PART_OF_GRID.test(sign) && !TWO_COLUMNS_WIDE.test(sign);
  const differ = first.toLowerCase() !== second.toLowerCase();
  return rest.length === 0 && fits(first) && fits(second) && differ ? [first, second] : undefined;
}

export const wantsColour = ({ stdout, env }: Terminal): boolean =>
  Boolean(stdout.isTTY) && !env.NO_COLOR && env.TERM !== 'dumb';

/** The ASCII board in the players' own signs. */
export function drawWithSigns(position: Position, signs: Signs, inColour: boolean): string {
  const paint = (mark: Mark, text: string): string =>
    inColour ? styleText(COLOURS[mark], text, { validateStream: false }) : text;
  // Ultimate hatches a won small board with * or #. If a player has one of those, it must not name the wrong winner.
  const hatching = /[*#]/.test(signs.X + signs.O) ? signs : { X: '*', O: '#' };
  const replacements: Readonly<Record<string, string>> = {
    X: paint('X', signs.X),
    O: paint('O', signs.O),
    x: paint('X', signs.X.toLowerCase()),
    o: paint('O', signs.O.toLowerCase()),
    '*': paint('X', hatching.X),
    '#': paint('O', hatching.O),
  };
  return draw(position).replace(/./g, (character) => replacements[character] ?? character);
}
