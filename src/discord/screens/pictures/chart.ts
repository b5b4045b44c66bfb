// Draws who stood better after each move as SVG: one bar a move, upwards for X and downwards for O.

import type { Evaluation } from '../../../opponents/analysis.js';
import type { Review } from '../../../opponents/review.js';
import { upTo } from '../../../rules/board.js';
import {
  bar,
  digitShape,
  fill,
  GOLD,
  MARK_COLORS,
  markShape,
  mix,
  type Palette,
  paletteOf,
  roundedSquare,
  svgOf,
} from './shapes.js';

/** In pixels. The chart is as wide as the picture of a board. */
const WIDTH = 504;
const HEIGHT = 164;

/** The marks stand to the left of the bars, the dots above them, and the numbers of the moves below them. */
const PLOT = { left: 46, right: 486, top: 30, bottom: 130 };
const MIDDLE = (PLOT.top + PLOT.bottom) / 2;
const LONGEST_BAR = PLOT.bottom - MIDDLE;

/** A proven draw has a grey bar across the middle, or the chart of a flawless game would look empty. */
const DRAW_HEIGHT = 10;

const MARK_SIZE = 40;
const DOT_SIZE = 11;
const DIGIT_SIZE = 18;
const DIGIT_SPACING = 12;
const MAX_NUMBERS = 10;

/** How much of its colour the bar of an estimate has. */
const ESTIMATED = 0.55;

/** The pixel at which a move's column starts. Half a ply more is the middle of the column. */
type Scale = (ply: number) => number;

/** A dot stands above each move that turned the game. */
export function chartSvg({ evaluations, turningPoints }: Review, color: number): string {
  const palette = paletteOf(color);
  const width = PLOT.right - PLOT.left;
  const xOf: Scale = (ply) => PLOT.left + Math.round((width * ply) / evaluations.length);
  return svgOf(WIDTH, HEIGHT, palette.ground, [
    markShape('X', { x: PLOT.left / 2, y: MIDDLE - LONGEST_BAR / 2, size: MARK_SIZE }, MARK_COLORS.X),
    markShape('O', { x: PLOT.left / 2, y: MIDDLE + LONGEST_BAR / 2, size: MARK_SIZE }, MARK_COLORS.O),
    bar({ x: PLOT.left, y: PLOT.top }, width, 2 * LONGEST_BAR, palette.tile),
    ...evaluations.map((evaluation, ply) => moveShape(evaluation, xOf(ply), xOf(ply + 1), palette)),
    bar({ x: PLOT.left, y: MIDDLE - 1 }, width, 2, palette.label),
    ...turningPoints.map(({ ply }) => dotShape(xOf(ply + 0.5))),
    ...moveNumbers(evaluations.length).map((number) => numberShape(number, xOf(number - 0.5), palette)),
  ]);
}

function moveShape({ forX, isProven }: Evaluation, left: number, right: number, palette: Palette): string {
  const width = right - left - 1;
  if (isProven && forX === 0) return bar({ x: left, y: MIDDLE - DRAW_HEIGHT / 2 }, width, DRAW_HEIGHT, palette.label);
  const length = Math.round(Math.abs(forX) * LONGEST_BAR);
  const color = mix(palette.tile, MARK_COLORS[forX > 0 ? 'X' : 'O'], isProven ? 1 : ESTIMATED);
  return bar({ x: left, y: forX > 0 ? MIDDLE - length : MIDDLE }, width, length, color);
}

const dotShape = (x: number): string =>
  roundedSquare({ x, y: PLOT.top - DOT_SIZE, size: DOT_SIZE }, DOT_SIZE / 2, fill(GOLD));

/** Every move of a short game is numbered, and of a longer one every fifth, every tenth, and so on. */
function moveNumbers(total: number): number[] {
  const step = total <= MAX_NUMBERS ? 1 : 5 * Math.ceil(total / MAX_NUMBERS / 5);
  return upTo(Math.floor(total / step)).map((index) => (index + 1) * step);
}

function numberShape(number: number, middle: number, { label }: Palette): string {
  const digits = [...String(number)].map(Number);
  const first = middle - ((digits.length - 1) * DIGIT_SPACING) / 2;
  const y = (PLOT.bottom + HEIGHT) / 2;
  return digits
    .map((digit, index) => digitShape(digit, { x: first + index * DIGIT_SPACING, y, size: DIGIT_SIZE }, label))
    .join('');
}
