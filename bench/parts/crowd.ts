import { fromColdStart } from '../harness/measure.js';
import { size } from '../harness/options.js';
import { faults, figure, type Row, under, written } from '../harness/report.js';
import { repeat } from '../harness/statistics.js';

async function crowdAt(pauseMs: number): Promise<Row[]> {
  const games = size(10_000, 200);
  // A game that ends is followed at once by another, so that their number holds.
  const trial = { games, servers: games / 10, pauseMs: size(pauseMs, 1000), restMs: 0, roundTripMs: 50 };
  const { failed, p99Ms, peakMb } = await repeat(() => fromColdStart(trial, games * 4));
  return [
    faults(`Failed moves, ${written(games)} games at once`, failed),
    figure('Click until both marks show, p99, ms', p99Ms, under(100)),
    figure('Peak resident memory, MB', peakMb, under(150)),
  ];
}

export const crowd = (): Promise<Row[]> => crowdAt(10_000);

/** The same games, for a machine that cannot answer 1,000 interactions a second. */
export const calmCrowd = (): Promise<Row[]> => crowdAt(25_000);
