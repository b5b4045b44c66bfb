// Ours beside `discord-tictactoe` (the peer) and a discord.js bot that only echoes a board.
import { type Contender, ECHO, PEER } from '../harness/contenders.js';
import { fromColdStart, measure, type Trial, underLoad } from '../harness/measure.js';
import { size } from '../harness/options.js';
import { comparison, faults, gapAtMost, type Row, ratioAtMost, written } from '../harness/report.js';
import { interleave } from '../harness/statistics.js';

/** As the peer plays: unbeatable, and beginning half of the games. */
const LIKE_THE_PEER = { difficulty: 'perfect', first: 'random' };

async function allThree(trial: Trial, moves: number) {
  const { ours, peer, echo } = await interleave({
    ours: () => fromColdStart({ ...trial, options: LIKE_THE_PEER }, moves),
    peer: () => fromColdStart({ ...trial, contender: PEER }, moves),
    echo: () => fromColdStart({ ...trial, contender: ECHO }, moves),
  });
  return { ours, peer, echo, failures: faults('Failed moves', ours.failed, { peer: peer.failed, echo: echo.failed }) };
}

export async function latency(): Promise<Row[]> {
  const { ours, peer, echo, failures } = await allThree({ games: 10, pauseMs: 100, roundTripMs: 100 }, size(150, 30));
  const name = 'Click until both marks show, median, ms';
  return [
    comparison(name, ours.medianMs, ['echo', echo.medianMs], gapAtMost(5)),
    comparison(name, ours.medianMs, ['peer', peer.medianMs]),
    failures,
  ];
}

export async function paced(): Promise<Row[]> {
  const moves = size(1200, 150);
  const { ours, peer, echo, failures } = await allThree({ games: 20, pauseMs: 200 }, moves);
  const name = `CPU per move, first ${written(moves)} moves, ms`;
  return [
    comparison(name, ours.cpuMs, ['peer', peer.cpuMs], ratioAtMost(0.5)),
    comparison(name, ours.cpuMs, ['echo', echo.cpuMs]),
    failures,
  ];
}

export async function flatOut(): Promise<Row[]> {
  const moves = size(20_000, 1000);
  const trial = (contender?: Contender) => () =>
    underLoad({ contender, games: 100 }, async (bot, load) => ({
      coldMs: (await measure(bot, load, moves)).cpuMs,
      warmMs: (await measure(bot, load, moves)).cpuMs,
    }));
  const { ours, echo } = await interleave({ ours: trial(), echo: trial(ECHO) });
  const target = { ...ratioAtMost(1), text: 'ratio at most 1; aim 0.73' };
  return [
    comparison(`CPU per move, first ${written(moves)} moves, ms`, ours.coldMs, ['echo', echo.coldMs], target),
    comparison(`CPU per move, next ${written(moves)} moves, ms`, ours.warmMs, ['echo', echo.warmMs], target),
    faults('Failed moves', ours.failed, { echo: echo.failed }),
  ];
}
