import { Resvg } from '@resvg/resvg-js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boardSvg } from '../../src/discord/screens/pictures/board.js';
import { toPng } from '../../src/discord/screens/pictures/png.js';
import { MARK_COLORS, paletteOf } from '../../src/discord/screens/pictures/shapes.js';
import { viewOf } from '../../src/discord/screens/view.js';
import { seededRandom } from '../../src/opponents/random.js';
import { positionAfter, startPosition } from '../../src/rules/position.js';
import { VARIANTS } from '../../src/rules/variants.js';
import { playOut } from '../opponents/support.js';

const BLURPLE = 0x5865f2;
const COLORS = fc.integer({ min: 0, max: 0xffffff });

const pixelsOf = (view, color = BLURPLE) =>
  new Resvg(boardSvg(view, color), { font: { loadSystemFonts: false } }).render().pixels;

/** As WCAG 2 defines it. */
function contrast(a, b) {
  const linear = (value) => (value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  const luminance = (color) =>
    0.2126 * linear(color >> 16) + 0.7152 * linear((color >> 8) & 255) + 0.0722 * linear(color & 255);
  const [darker, lighter] = [a, b].map(luminance).sort((x, y) => x - y);
  return (lighter + 0.05) / (darker + 0.05);
}

test('any position in any colour is a picture under 60 kB, with no text that would need a font', () => {
  const games = fc.tuple(fc.constantFrom(...VARIANTS), fc.nat(), fc.nat(81), COLORS);
  const holds = ([variant, seed, plies, color]) => {
    const { moves } = playOut(startPosition(variant), { X: 'random', O: 'random' }, seededRandom(seed));
    const svg = boardSvg(viewOf(positionAfter(variant, moves.slice(0, plies))), color);
    expect(svg).not.toMatch(/<text|NaN|undefined/);
    expect(toPng(svg).length).toBeLessThan(60_000);
  };
  fc.assert(fc.property(games, holds), { seed: 1, numRuns: 40 });
});

test("marks, numbers and the frame of the board in play stand out, whatever the server's colour", () => {
  const holds = (color) => {
    const { tile, ground, label, accent } = paletteOf(color);
    const pairs = [
      [MARK_COLORS.X, tile],
      [MARK_COLORS.O, tile],
      [label, ground],
      [accent, ground],
    ];
    for (const [figure, behind] of pairs) expect(contrast(figure, behind)).toBeGreaterThan(3);
  };
  fc.assert(fc.property(COLORS, holds), { seed: 1, numRuns: 2000 });
});

test.each([
  ['the last move', 'classic', [4, 0], { lastMove: undefined }],
  ['the last move of a line', 'classic', [0, 3, 1, 4, 2], { lastMove: 0 }],
  ['the winning line', '5x5', [0, 5, 1, 6, 2, 7, 3], { line: [] }],
  ['the losing line', 'misere', [0, 3, 1, 4, 2], { line: [] }],
  ['the mark that vanishes next', 'vanishing', [4, 0, 2, 6, 3], { fading: [] }],
  ['a suggested move', '4x4', [0], { suggested: 5 }],
  ['the small board in play', 'ultimate', [40], { zoom: { inPlay: [] } }],
  ['the last move in a small board that it won', 'ultimate', [0, 40, 1, 41, 2], { lastMove: undefined }],
])('a picture shows %s', (_, variant, moves, difference) => {
  const view = viewOf(positionAfter(variant, moves));
  expect(pixelsOf(view).equals(pixelsOf({ ...view, ...difference }))).toBe(false);
});

test("a picture is in the server's colour, and opaque, so that Discord's theme cannot change it", () => {
  const view = viewOf(startPosition());
  const [red, green] = [0xff0000, 0x00ff00].map((color) => pixelsOf(view, color));
  expect([red[0] > red[1], green[1] > green[0]]).toEqual([true, true]);
  expect(red.every((value, index) => index % 4 < 3 || value === 255)).toBe(true);
});
