// Whether the top level of ultimate delays the clicks of other games. Its opponents answer at once, so the engine
// always has a full queue.

import { pick } from '../../src/opponents/random.js';
import { isClosed, isPrivate, openCellsOf } from '../../test/fake-discord/view.js';
import { size } from '../harness/options.js';
import { playMoves } from '../harness/players.js';
import { comparison, figure, type Row, total } from '../harness/report.js';
import { interleave, median } from '../harness/statistics.js';
import { type Testbed, withTestbed } from '../harness/testbed.js';

const ULTIMATE_GAMES = 20;
const ROUND_TRIP_MS = 50;

/** The people whose clicks are timed. They make about 130 moves a second. */
const BYSTANDERS = { games: 20, pauseMs: 100 };

export default async function thinking(): Promise<Row[]> {
  const { busy, alone } = await interleave({ busy: () => playBeside(ULTIMATE_GAMES), alone: () => playBeside(0) });
  const beside = `A classic move beside ${ULTIMATE_GAMES} games of ultimate`;
  return [
    comparison(`${beside}, median, ms`, busy.medianMs, { Alone: alone.medianMs }),
    comparison(`${beside}, p99, ms`, busy.p99Ms, { Alone: alone.p99Ms }),
    figure('A move in those games of ultimate, median, ms', busy.ultimateMs),
    total('Failed clicks', [...busy.failed, ...alone.failed]),
  ];
}

/** What the games of ultimate have in common. */
interface Tally {
  readonly waits: number[];
  failed: number;
  isStopped: boolean;
}

function playBeside(ultimateGames: number) {
  return withTestbed({ roundTripMs: ROUND_TRIP_MS }, async (testbed) => {
    const bot = await testbed.launch();
    const tally: Tally = { waits: [], failed: 0, isStopped: false };
    const playing = Promise.all(Array.from({ length: ultimateGames }, () => playUltimate(testbed, tally)));
    try {
      // The first moves are not timed, because the bot's code is not compiled yet.
      await playMoves(testbed, bot, size(200, 20), BYSTANDERS);
      const { medianMs, p99Ms, failed } = await playMoves(testbed, bot, size(1000, 100), BYSTANDERS);
      return { medianMs, p99Ms, ultimateMs: median(tally.waits), failed: failed + tally.failed };
    } finally {
      tally.isStopped = true;
      await playing;
    }
  });
}

/** Plays one game after another at random, each as a new person in a new channel. */
async function playUltimate(testbed: Testbed, tally: Tally): Promise<void> {
  const isBoard = (answer): boolean => answer !== undefined && !isPrivate(answer);
  while (!tally.isStopped) {
    const person = testbed.discord.person('player', testbed.channels(1)[0]);
    let board = await person.type('tictactoe start', { variant: 'ultimate', difficulty: 'perfect' });
    while (isBoard(board) && !isClosed(board) && !tally.isStopped) {
      const clickedAt = performance.now();
      const click = person.click(board, pick(openCellsOf(board), Math.random));
      board = await click.reply();
      // Picking a small board takes no search.
      if (click.payload.data.custom_id.includes(':cell.')) tally.waits.push(performance.now() - clickedAt);
    }
    if (!isBoard(board)) tally.failed++;
  }
}
