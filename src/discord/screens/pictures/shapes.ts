// The colours and shapes that pictures are made of, as SVG. A colour is a number such as 0x5865f2.

import type { Mark } from '../../../rules/board.js';
import { writeColor } from '../theme.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** `x` and `y` are its centre. */
export interface Square extends Point {
  readonly size: number;
}

export const WHITE = 0xffffff;
export const GOLD = 0xffd25e;

/** Blue and red like the buttons, and light enough to stand out on the palette of any server. */
export const MARK_COLORS: Record<Mark, number> = { X: 0x6cb8ff, O: 0xff7a85 };

/** `share` is how much of `to` is in the result, from 0 to 1. Mixed colours are faster to draw than transparent ones. */
export function mix(from: number, to: number, share: number): number {
  const channel = (shift: number): number =>
    Math.round(((from >> shift) & 0xff) * (1 - share) + ((to >> shift) & 0xff) * share) << shift;
  return channel(16) | channel(8) | channel(0);
}

/** A dark ground for something of this colour. It takes nothing from the server's, as some pairs would mix to mud. */
export const shadeOf = (color: number): number => mix(0x14151c, color, 0.26);

export interface Palette {
  readonly ground: number;
  readonly tile: number;
  /** For what is to catch the eye. */
  readonly accent: number;
  /** For numbers. */
  readonly label: number;
}

/** How bright a colour looks, from 0 to 1. */
const brightnessOf = (color: number): number =>
  (0.3 * (color >> 16) + 0.59 * ((color >> 8) & 0xff) + 0.11 * (color & 0xff)) / 0xff;

/** Shades of a server's colour. A picture brings its own dark ground, and so looks the same on each of Discord's themes. */
export function paletteOf(color: number): Palette {
  // A bright colour is used thinly, or it would leave the marks too little contrast. A dark one needs more white.
  const darkness = 1 - brightnessOf(color);
  return {
    ground: mix(0x0d0e14, color, 0.2 * darkness),
    tile: mix(0x22242f, color, 0.3 * darkness),
    accent: mix(color, WHITE, 0.75 * darkness),
    label: mix(0xa0a4b4, color, 0.22),
  };
}

/** A whole picture. Discord rounds its corners. */
export const svgOf = (width: number, height: number, ground: number, shapes: readonly string[]): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" fill="none" ` +
  `stroke-linecap="round" stroke-linejoin="round">` +
  `${bar({ x: 0, y: 0 }, width, height, ground)}${shapes.join('')}</svg>`;

export const fill = (color: number): string => `fill="${writeColor(color)}"`;

export const stroke = (color: number, width: number): string => `stroke="${writeColor(color)}" stroke-width="${width}"`;

export const roundedSquare = ({ x, y, size }: Square, radius: number, paint: string): string =>
  `<rect x="${x - size / 2}" y="${y - size / 2}" width="${size}" height="${size}" rx="${radius}" ${paint}/>`;

/** An upright rectangle on whole pixels. Its edges need no smoothing, which makes it the fastest shape to draw. */
export const bar = (corner: Point, width: number, height: number, color: number): string =>
  `<rect x="${corner.x}" y="${corner.y}" width="${width}" height="${height}" ${fill(color)} shape-rendering="crispEdges"/>`;

export const polyline = (points: readonly Point[], paint: string): string =>
  `<path d="M${points.map(({ x, y }) => `${x} ${y}`).join(' ')}" ${paint}/>`;

/** Draws a path that was designed around the origin of a square with sides of 100. */
const placed = (path: string, { x, y, size }: Square, paint: string): string =>
  `<path d="${path}" transform="translate(${x} ${y}) scale(${size / 100})" ${paint}/>`;

const MARK_PATHS: Record<Mark, string> = {
  X: 'M-22-22 22 22M22-22-22 22',
  O: 'M0-25a25 25 0 0 1 0 50a25 25 0 0 1 0-50Z',
};

export const markShape = (mark: Mark, square: Square, color: number): string =>
  placed(MARK_PATHS[mark], square, stroke(color, 12));

/** The dashes are spaced so that they fit the arms of X and the ring of O. */
export const dottedMarkShape = (mark: Mark, square: Square, color: number): string =>
  placed(MARK_PATHS[mark], square, `${stroke(color, 8)} stroke-dasharray="0.1 ${mark === 'X' ? 10.25 : 11.12}"`);

const STAR = 'M0-24 7.3-8.5 24.2-6.3 11.8 5.4 15 22.2 0 14-15 22.2-11.8 5.4-24.2-6.3-7.3-8.5Z';

export const starShape = (square: Square): string => placed(STAR, square, `${fill(GOLD)} ${stroke(GOLD, 7)}`);

/** The digits are strokes, because a host may have no font. */
const DIGIT_PATHS = [
  'M0-40C32-40 32 40 0 40-32 40-32-40 0-40',
  'M-16-22 6-40V40',
  'M-22-21C-19-47 22-47 22-18 22 0-8 20-23 40H24',
  'M-21-28C-12-47 21-44 21-21 21-8 10-2-2-2 12-2 24 5 24 19 24 45-15 47-24 27',
  'M13 40V-40L-27 19H28',
  'M20-40H-15L-20-3C-5-17 24-10 24 15 24 45-15 47-23 27',
  'M10-40C-10-30-24-8-24 16a24 24 0 0 0 48 0a24 24 0 0 0-48 0',
  'M-24-40H24L-8 40',
  'M0-4a18 18 0 0 1 0-36a18 18 0 0 1 0 36a22 22 0 0 0 0 44a22 22 0 0 0 0-44',
  'M-10 40C10 30 24 8 24-16a24 24 0 0 0-48 0a24 24 0 0 0 48 0',
];

export const digitShape = (digit: number, square: Square, color: number): string =>
  placed(DIGIT_PATHS[digit] ?? '', square, stroke(color, 13));
