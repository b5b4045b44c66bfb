// Ours beside `discord-tictactoe` (the peer) and a discord.js bot that only echoes a board.
import { ECHO, PEER } from '../harness/contenders.js';
import { fromColdStart, measure, type Trial, underLoad } from '../harness/measure.js';
import { size } from '../harness/options.js';
import { comparison, faults, gapAtMost, type Row, ratioAtMost, written } from '../harness/report.js';
import { interleave } from '../harness/statistics.js';

/** As the peer plays: unbeatable, and beginning half of the games. */
const LIKE_THE_PEER = { difficulty: 'perfect', first: 'random' };

const STRETCHES = ['first', 'next'] as const;

/** The CPU time per move while V8 is still compiling, and after that. */
const twoStretches = (trial: Trial, moves: number) =>
  underLoad(trial, async (bot, load) => ({
    first: (await measure(bot, load, moves)).cpuMs,
    next: (await measure(bot, load, moves)).cpuMs,
  }));

const cpuOf = (stretch: string, moves: number): string => `CPU per move, ${stretch} ${written(moves)} moves, ms`;

const allThree = <Figure extends string>(trial: Trial, run: (trial: Trial) => Promise<Record<Figure, number>>) =>
  interleave({
    ours: () => run({ ...trial, options: LIKE_THE_PEER }),
    peer: () => run({ ...trial, contender: PEER }),
    echo: () => run({ ...trial, contender: ECHO }),
  });

export async function latency(): Promise<Row[]> {
  const { ours, peer, echo } = await allThree({ games: 10, pauseMs: 100, roundTripMs: 100 }, (trial) =>
    fromColdStart(trial, size(150, 30)),
  );
  const name = 'Click until both marks show, median, ms';
  return [
    comparison(name, ours.medianMs, ['echo', echo.medianMs], gapAtMost(5)),
    comparison(name, ours.medianMs, ['peer', peer.medianMs]),
    faults('Failed moves', ours.failed, { peer: peer.failed, echo: echo.failed }),
  ];
}

export async function paced(): Promise<Row[]> {
  const moves = size(1200, 150);
  const { ours, peer, echo } = await allThree({ games: 20, pauseMs: 200 }, (trial) => twoStretches(trial, moves));
  return [
    ...STRETCHES.flatMap((stretch) => [
      comparison(cpuOf(stretch, moves), ours[stretch], ['peer', peer[stretch]], ratioAtMost(0.45)),
      comparison(cpuOf(stretch, moves), ours[stretch], ['echo', echo[stretch]]),
    ]),
    faults('Failed moves', ours.failed, { peer: peer.failed, echo: echo.failed }),
  ];
}

export async function flatOut(): Promise<Row[]> {
  const moves = size(20_000, 1000);
  const { ours, echo } = await interleave({
    ours: () => twoStretches({ games: 100 }, moves),
    echo: () => twoStretches({ games: 100, contender: ECHO }, moves),
  });
  const target = { ...ratioAtMost(1), text: 'ratio at most 1; aim 0.8' };
  return [
    ...STRETCHES.map((stretch) => comparison(cpuOf(stretch, moves), ours[stretch], ['echo', echo[stretch]], target)),
    faults('Failed moves', ours.failed, { echo: echo.failed }),
  ];
}
