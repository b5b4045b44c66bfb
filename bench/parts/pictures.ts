// What one board in the picture style costs, from the position to the PNG, over all the positions of seeded games.

import { setImmediate } from 'node:timers/promises';
import { boardSvg } from '../../src/discord/screens/pictures/board.js';
import { toPng } from '../../src/discord/screens/pictures/png.js';
import { viewOf } from '../../src/discord/screens/view.js';
import { DEFAULT_SETTINGS } from '../../src/games/settings.js';
import { seededRandom } from '../../src/opponents/random.js';
import { legalMoves, type Position, positionAfter, startPosition } from '../../src/rules/position.js';
import { VARIANTS, type Variant } from '../../src/rules/variants.js';
import { size } from '../harness/options.js';
import { figure, type Row } from '../harness/report.js';
import { repeat } from '../harness/statistics.js';

const PICTURES = size(200, 5);

/** Random games, one after another. */
function positionsOf(variant: Variant): Position[] {
  const random = seededRandom(1);
  let position = startPosition(variant);
  return Array.from({ length: PICTURES }, () => {
    const cells = legalMoves(position);
    const moves = cells.length > 0 ? [...position.moves, cells[Math.floor(random() * cells.length)]] : [];
    position = positionAfter(variant, moves);
    return position;
  });
}

async function drawAll(positions: readonly Position[]): Promise<{ cpuMs: number; largestKb: number; peakMb: number }> {
  let largest = 0;
  let peak = 0;
  const before = process.cpuUsage();
  for (const position of positions) {
    const png = toPng(boardSvg(viewOf(position), DEFAULT_SETTINGS.color));
    if (!png) throw new Error('Pictures cannot be made on this computer.');
    largest = Math.max(largest, png.length);
    // As in the bot, the library's memory is given back only between turns of the event loop.
    await setImmediate();
    peak = Math.max(peak, process.memoryUsage.rss());
  }
  const { user, system } = process.cpuUsage(before);
  return { cpuMs: (user + system) / 1000 / positions.length, largestKb: largest / 1000, peakMb: peak / 1e6 };
}

export default async function pictures(): Promise<Row[]> {
  const beforeMb = process.memoryUsage.rss() / 1e6;
  const peaks: number[] = [];
  // The first pictures also load the library.
  await drawAll(positionsOf('ultimate'));
  const rows: Row[] = [];
  for (const variant of VARIANTS) {
    const positions = positionsOf(variant);
    const { cpuMs, largestKb, peakMb } = await repeat(() => drawAll(positions));
    peaks.push(...peakMb);
    rows.push(
      figure(`${variant}: CPU for a picture, ms`, cpuMs),
      figure(`${variant}: largest picture, kB`, [Math.max(...largestKb)]),
    );
  }
  return [...rows, figure('Growth of resident memory over all these pictures, MB', [Math.max(...peaks) - beforeMb])];
}
