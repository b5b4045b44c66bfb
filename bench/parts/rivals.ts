// How long a move takes and what it costs, beside `discord-tictactoe` and a bot that only echoes a board.

import { type Contender, ECHO, installRivals, OURS, PEER } from '../harness/contenders.js';
import { size } from '../harness/options.js';
import { playMoves } from '../harness/players.js';
import { comparison, type Row, total, written } from '../harness/report.js';
import { interleave, sum } from '../harness/statistics.js';
import { withTestbed } from '../harness/testbed.js';

const MOVES = size(1200, 100);
const ROUND_TRIP_MS = 100;
const HABITS = { games: 40, pauseMs: 200 };

/** The peer looks up whoever starts a game, and discord.js makes one server's look-ups wait for each other. */
const SERVERS = HABITS.games;

/** The peer is unbeatable, and begins half of the games. */
const LIKE_THE_PEER = { difficulty: 'perfect', first: 'random' };

const play = (contender: Contender, options?: Record<string, string>) =>
  withTestbed({ contender, servers: SERVERS, roundTripMs: ROUND_TRIP_MS }, async (testbed) =>
    playMoves(testbed, await testbed.launch(), MOVES, { ...HABITS, options }),
  );

export default async function rivals(): Promise<Row[]> {
  installRivals();
  const { ours, peer, echo } = await interleave({
    ours: () => play(OURS, LIKE_THE_PEER),
    peer: () => play(PEER),
    echo: () => play(ECHO),
  });
  const compare = (measure: string, figure: keyof typeof ours): Row =>
    comparison(measure, ours[figure], { 'discord-tictactoe': peer[figure], Echo: echo[figure] });
  return [
    compare('Click until both marks show, median, ms', 'medianMs'),
    compare(`CPU a move over the first ${written(MOVES)} moves, ms`, 'cpuMs'),
    {
      ...total('Failed clicks', ours.failed),
      others: { 'discord-tictactoe': written(sum(peer.failed)), Echo: written(sum(echo.failed)) },
    },
  ];
}
