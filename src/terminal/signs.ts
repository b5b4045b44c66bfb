import { styleText } from 'node:util';
import type { Mark } from '../rules/board.js';
import { draw } from '../rules/drawing.js';
import type { Position } from '../rules/position.js';
import type { Terminal } from './streams.js';

/** A sign is the character that is drawn for a mark. Players can choose their own with `--marks`. */
export type Signs = Readonly<Record<Mark, string>>;

export const USUAL_SIGNS: Signs = { X: 'X', O: 'O' };

const COLOURS = { X: 'red', O: 'cyan' } as const;

const VISIBLE = /^[\p{L}\p{N}\p{P}\p{S}]$/u;
const PART_OF_GRID = /[.|[\]~]/;
const TWO_COLUMNS_WIDE = /[\p{Emoji_Presentation}\u1100-\u11ff\u2e80-\ud7ff\uf900-\uffef\u{20000}-\u{3ffff}]/u;

/** Returns the two signs in the text, or `undefined` if they look alike or would put the grid out of line. */
export function parseSigns(text: string): readonly [string, string] | undefined {
  const [first = '', second = '', ...rest] = text.normalize();
  const fits = (sign: string): boolean =>
    VISIBLE.test(sign) && !PART_OF_GRID.test(sign) && !TWO_COLUMNS_WIDE.test(sign);
  const differ = first.toLowerCase() !== second.toLowerCase();
  return rest.length === 0 && fits(first) && fits(second) && differ ? [first, second] : undefined;
}

export const wantsColour = ({ stdout, env }: Terminal): boolean =>
  Boolean(stdout.isTTY) && !env.NO_COLOR && env.TERM !== 'dumb';

/** Draws the ASCII board in the players' own signs. */
export function drawWithSigns(position: Position, signs: Signs, inColour: boolean): string {
  const paint = (mark: Mark, text: string): string =>
    inColour ? styleText(COLOURS[mark], text, { validateStream: false }) : text;
  // In ultimate, a won small board is filled with * for X or # for O. If a player's sign is one of those, that
  // could show the wrong winner, so the players' own signs are the filling instead.
  const filling = /[*#]/.test(signs.X + signs.O) ? signs : { X: '*', O: '#' };
  const replacements: Readonly<Record<string, string>> = {
    X: paint('X', signs.X),
    O: paint('O', signs.O),
    x: paint('X', signs.X.toLowerCase()),
    o: paint('O', signs.O.toLowerCase()),
    '*': paint('X', filling.X),
    '#': paint('O', filling.O),
  };
  return draw(position).replace(/./g, (character) => replacements[character] ?? character);
}
