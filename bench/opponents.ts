// These measure the build, which is what people run: tsx adds work to every closure that the source creates.
import { atLeast, figure, type Row, under } from './harness/report.js';
import { repeat } from './harness/statistics.js';
import { league } from './opponents/league.js';
import { classicMoveMicroseconds, fiveByFiveMoves, ultimatePlayoutsPerSecond } from './opponents/speed.js';

export async function opponents(): Promise<Row[]> {
  const { classic, medianMs, p99Ms, worstMs, playouts } = await repeat(async () => ({
    classic: classicMoveMicroseconds(),
    ...fiveByFiveMoves(),
    playouts: ultimatePlayoutsPerSecond(),
  }));
  return [
    figure('`perfect` move on classic, mean, µs', classic, under(10)),
    figure('`perfect` move on 5x5, median, ms', medianMs),
    figure('`perfect` move on 5x5, p99, ms', p99Ms, under(50)),
    figure('`perfect` move on 5x5, worst, ms', worstMs),
    figure('Ultimate playouts a second on one core', playouts, atLeast(100_000)),
    ...league(),
  ];
}
