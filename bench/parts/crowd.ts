// Many games at once in one process, at the pace at which people play.

import { size } from '../harness/options.js';
import { playMoves } from '../harness/players.js';
import { figure, type Row, total, written } from '../harness/report.js';
import { repeat } from '../harness/statistics.js';
import { withTestbed } from '../harness/testbed.js';

const GAMES = size(10_000, 200);
const PAUSE_MS = size(10_000, 1000);
const ROUND_TRIP_MS = 50;

/** By its third move, a game may end and be replaced. */
const MOVES = 3 * GAMES;

export default async function crowd(): Promise<Row[]> {
  const { medianMs, p99Ms, cpuMs, peakMb, failed } = await repeat(() =>
    withTestbed({ servers: GAMES / 10, roundTripMs: ROUND_TRIP_MS }, async (testbed) =>
      playMoves(testbed, await testbed.launch(), MOVES, { games: GAMES, pauseMs: PAUSE_MS }),
    ),
  );
  return [
    figure(`Peak resident memory with ${written(GAMES)} games, MB`, peakMb),
    figure('Click until both marks show, median, ms', medianMs),
    figure('Click until both marks show, p99, ms', p99Ms),
    figure('CPU a move, ms', cpuMs),
    total('Failed clicks', failed),
  ];
}
