// Draws a position as SVG. It is a pure function of the view and the server's colour.

import {
  type Box,
  type BoxState,
  boxOf,
  boxStates,
  type Cell,
  cellsOf,
  cellsOfBox,
  type Mark,
  markOfPly,
  sizeOf,
  upTo,
} from '../../../rules/board.js';
import { rulesOf } from '../../../rules/variants.js';
import type { BoardView } from '../view.js';
import {
  bar,
  digitShape,
  dottedMarkShape,
  fill,
  GOLD,
  MARK_COLORS,
  markShape,
  mix,
  type Palette,
  paletteOf,
  polyline,
  roundedSquare,
  type Square,
  shadeOf,
  starShape,
  stroke,
  svgOf,
  WHITE,
} from './shapes.js';

/** In pixels. A phone shows a picture about half as wide, so this is sharp there. */
const WIDTH = 504;

/** The numbers stand in the margin above and to the left of the cells. */
const MARGIN = 46;
const DIGIT_SIZE = 20;

/** For each size of board, the side of a cell and the gap between two. They are whole pixels, which keeps edges crisp. */
const MEASURES: Readonly<Record<number, { readonly side: number; readonly gap: number }>> = {
  3: { side: 138, gap: 12 },
  4: { side: 102, gap: 10 },
  5: { side: 82, gap: 7 },
  9: { side: 44, gap: 2 },
};

/** What the gap between two small boards of ultimate has more than the gap between two cells. */
const BOX_GAP = 13;

const BOX_RADIUS = 10;

/** How much of a mark's colour is left when it no longer matters. */
const DIMMED = 0.5;

/** What every part of the picture is drawn from. */
interface Scene extends BoardView {
  readonly palette: Palette;
  /** The middle of each row and column, in pixels. */
  readonly centres: readonly number[];
  readonly side: number;
}

export function boardSvg(view: BoardView, color: number): string {
  const { board } = view.position;
  const size = sizeOf(board);
  const { side = 0, gap = 0 } = MEASURES[size] ?? {};
  const centres = upTo(size).map(
    (index) => MARGIN + side / 2 + index * (side + gap) + (view.zoom ? Math.floor(index / 3) * BOX_GAP : 0),
  );
  const scene = { ...view, palette: paletteOf(color), centres, side };
  const shapes = view.zoom ? ultimateShapes(scene) : plainShapes(scene);
  return svgOf(WIDTH, WIDTH, scene.palette.ground, [...numbers(scene), ...shapes]);
}

function squareOf({ centres, side }: Scene, cell: Cell): Square {
  const [row, column] = [Math.floor(cell / centres.length), cell % centres.length];
  return { x: centres[column] ?? 0, y: centres[row] ?? 0, size: side };
}

const grown = (square: Square, by: number): Square => ({ ...square, size: square.size + by });

/** In ultimate, the numbers of the one small board in play are bright. */
function numbers({ centres, palette, zoom }: Scene): string[] {
  const box = zoom?.box;
  const colorAt = (index: number, third: number | undefined): number =>
    Math.floor(index / 3) === third ? WHITE : palette.label;
  const [boxRow, boxColumn] = box === undefined ? [] : [Math.floor(box / 3), box % 3];
  const edge = MARGIN / 2 - 1;
  return centres.flatMap((centre, index) => [
    digitShape(index + 1, { x: centre, y: edge, size: DIGIT_SIZE }, colorAt(index, boxColumn)),
    digitShape(index + 1, { x: edge, y: centre, size: DIGIT_SIZE }, colorAt(index, boxRow)),
  ]);
}

function plainShapes(scene: Scene): string[] {
  const { position, line, palette } = scene;
  const others = cellsOf(position.board).filter((cell) => !line.includes(cell));
  return [
    ...others.map(
      (cell) => tileShape(squareOf(scene, cell), palette.tile) + contentShape(scene, cell, line.length > 0),
    ),
    ...lineShapes(
      scene,
      line.map((cell) => squareOf(scene, cell)),
      line.indexOf(scene.lastMove ?? -1),
    ),
  ];
}

/** Whatever is on a cell. */
function contentShape(scene: Scene, cell: Cell, isDimmed: boolean): string {
  const { position, palette, suggested, lastMove, fading, zoom } = scene;
  const square = squareOf(scene, cell);
  const mark = position.board[cell];
  if (!mark) return cell === suggested ? framedTile(square, GOLD) + starShape(square) : '';

  const color = MARK_COLORS[mark];
  // The marks of ultimate are small, and so take more of their cells.
  const markSquare = zoom ? grown(square, 4) : square;
  if (cell === lastMove) return framedTile(square, color) + markShape(mark, markSquare, mix(color, WHITE, 0.3));
  if (fading.includes(cell)) return dottedMarkShape(mark, markSquare, mix(palette.tile, color, 0.8));
  return markShape(mark, markSquare, isDimmed ? mix(palette.tile, color, DIMMED) : color);
}

const radiusOf = ({ size }: Square): number => Math.round(size / 7);

const tileShape = (square: Square, color: number): string => roundedSquare(square, radiusOf(square), fill(color));

const framedTile = (square: Square, color: number): string =>
  roundedSquare(grown(square, -4), radiusOf(square) - 2, `${fill(shadeOf(color))} ${stroke(color, 4)}`);

/**
 * The squares of a winning line are lit and joined, and the one that completed it has a white mark. Those of a line that
 * loses are struck through.
 */
function lineShapes(scene: Scene, squares: readonly Square[], lastIndex: number): string[] {
  const [first] = squares;
  if (!first) return [];
  const { position, palette } = scene;
  const mark = markOfPly(position.moves.length - 1);
  const color = MARK_COLORS[mark];
  if (rulesOf(position.variant).lineLoses) {
    return [
      ...squares.map((square) => framedTile(square, color) + markShape(mark, square, color)),
      polyline(squares, stroke(palette.ground, 20)),
      polyline(squares, stroke(WHITE, 10)),
    ];
  }
  return [
    polyline(squares, stroke(color, first.size / 5)),
    ...squares.map(
      (square, index) =>
        tileShape(square, color) + markShape(mark, square, index === lastIndex ? WHITE : palette.ground),
    ),
  ];
}

function ultimateShapes(scene: Scene): string[] {
  const { position, line } = scene;
  return [
    ...boxStates(position.board).flatMap((state, box) => (line.includes(box) ? [] : boxShapes(scene, box, state))),
    ...lineShapes(
      scene,
      line.map((box) => boxSquareOf(scene, box)),
      line.indexOf(boxOf(scene.lastMove ?? 0)),
    ),
  ];
}

function boxSquareOf(scene: Scene, box: Box): Square {
  const { centres, side } = scene;
  const middle = squareOf(scene, cellsOfBox(box)[4] ?? 0);
  return { ...middle, size: (centres[2] ?? 0) - (centres[0] ?? 0) + side };
}

function boxShapes(scene: Scene, box: Box, state: BoxState): string[] {
  if (state === 'X' || state === 'O') return wonBoxShapes(scene, box, state);
  const { palette, zoom, line } = scene;
  const square = boxSquareOf(scene, box);
  const isInPlay = zoom?.inPlay.includes(box);
  const restingColor = state === 'full' ? mix(palette.ground, palette.tile, 0.5) : palette.tile;
  return [
    roundedSquare(square, BOX_RADIUS, fill(isInPlay ? mix(palette.tile, palette.accent, 0.2) : restingColor)),
    ...gridLines(scene, square),
    isInPlay ? roundedSquare(grown(square, 4), BOX_RADIUS + 2, stroke(palette.accent, 4)) : '',
    ...cellsOfBox(box).map((cell) => contentShape(scene, cell, state === 'full' || line.length > 0)),
  ];
}

/** The four lines that part the cells of a small board. */
function gridLines({ palette, side }: Scene, { x, y, size }: Square): string[] {
  const gap = (size - 3 * side) / 2;
  const [left, top] = [x - size / 2, y - size / 2];
  return [side, 2 * side + gap].flatMap((offset) => [
    bar({ x: left + offset, y: top }, gap, size, palette.ground),
    bar({ x: left, y: top + offset }, size, gap, palette.ground),
  ]);
}

/** One large mark stands for the small ones. The last move stays in view, as it decides where the next one goes. */
function wonBoxShapes(scene: Scene, box: Box, winner: Mark): string[] {
  const { palette, line, lastMove, suggested } = scene;
  const square = boxSquareOf(scene, box);
  const color = mix(palette.tile, MARK_COLORS[winner], line.length > 0 ? DIMMED : 1);
  const pointedOut = cellsOfBox(box).filter((cell) => cell === lastMove || cell === suggested);
  return [
    roundedSquare(square, BOX_RADIUS, fill(shadeOf(color))),
    markShape(winner, square, color),
    ...pointedOut.map((cell) => contentShape(scene, cell, false)),
  ];
}
