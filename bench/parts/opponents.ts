// How fast and how strong the opponents are, without Discord or a database.
// These measure the build, which is what people run: tsx adds work to every closure that the source creates.
import { isQuick, size } from '../harness/options.js';
import { figure, type Row } from '../harness/report.js';
import { repeat } from '../harness/statistics.js';
import { engineOf, matchAgainst, RELEASE } from '../opponents/earlier.js';
import { league } from '../opponents/league.js';
import { classicMoveMicroseconds, fiveByFiveMoves, ultimateThroughPool } from '../opponents/speed.js';

export default async function opponents(): Promise<Row[]> {
  const { classic, medianMs, p99Ms, worstMs, moveMs, moveP99Ms, reviewSeconds } = await repeat(async () => ({
    classic: classicMoveMicroseconds(),
    ...fiveByFiveMoves(),
    ...(await ultimateThroughPool()),
  }));
  return [
    figure('`perfect` move on classic, mean, µs', classic),
    figure('`perfect` move on 5x5, median, ms', medianMs),
    figure('`perfect` move on 5x5, p99, ms', p99Ms),
    figure('`perfect` move on 5x5, worst, ms', worstMs),
    figure('`perfect` move on ultimate, median, ms', moveMs),
    figure('`perfect` move on ultimate, p99, ms', moveP99Ms),
    figure('Review of a game of ultimate, worst, CPU s', reviewSeconds),
    ...league(),
    ...(await againstRelease()),
  ];
}

/** The released top level takes seconds for a game, so its match is short here. opponents/match.ts plays a long one. */
async function againstRelease(): Promise<Row[]> {
  // A quick run only checks the benchmark, and must also work in a shallow clone.
  const commit = isQuick ? 'HEAD' : RELEASE;
  const released = await engineOf(commit);
  return (['easy', 'medium', 'hard', 'perfect'] as const).flatMap((level) => {
    const { score, cpu } = matchAgainst(released, level, level === 'perfect' ? size(10, 2) : size(200, 10));
    const row = { measure: `\`${level}\` on ultimate against ${commit}, score (won-drawn-lost)`, ours: score };
    return level === 'perfect' ? [row, { measure: 'CPU a move in that match, ms', ours: cpu }] : [row];
  });
}
