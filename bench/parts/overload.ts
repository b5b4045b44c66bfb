// What gets through when the bot is offered more clicks than it can answer. The bot has only so many answers under way
// at once, so a slow Discord gives it a capacity that does not depend on the machine.

import { setTimeout as sleep } from 'node:timers/promises';
import { MAX_ANSWERS_AT_ONCE } from '../../src/discord/rest/api.js';
import { countMarks, gridOf } from '../../test/fake-discord/view.js';
import { size } from '../harness/options.js';
import { figure, type Row, total, written } from '../harness/report.js';
import { interleave, sum } from '../harness/statistics.js';
import { type Testbed, withTestbed } from '../harness/testbed.js';

const ROUND_TRIP_MS = size(500, 1000);
const SECONDS = size(9, 3);

/** The most answers that can be given in a second. */
const CAPACITY = (MAX_ANSWERS_AT_ONCE * 1000) / ROUND_TRIP_MS;
const CALM_RATE = 0.9 * CAPACITY;

export default async function overload(): Promise<Row[]> {
  const { calm, ...overloads } = await interleave({
    calm: () => offer(CALM_RATE),
    '1.5': () => offer(1.5 * CAPACITY),
    '2.0': () => offer(2 * CAPACITY),
  });
  if (calm.shown.includes(0)) throw new Error('No move got through at the calm rate.');

  const calmLoad = `Calm, ${written(CALM_RATE)} clicks a second`;
  const rows = [
    figure(`${calmLoad}: moves a second`, calm.movesPerSecond),
    total(`${calmLoad}: failed clicks`, calm.failed),
  ];
  for (const [times, { movesPerSecond, failed, failedButMoved }] of Object.entries(overloads)) {
    const load = `${times} times capacity, ${written(Number(times) * CAPACITY)} clicks a second`;
    const share = sum(failed) > 0 ? ` (${written((100 * sum(failedButMoved)) / sum(failed))}%)` : '';
    rows.push(figure(`${load}: moves a second`, movesPerSecond), {
      measure: `${load}: failed clicks that had moved`,
      ours: `${written(sum(failedButMoved))} of ${written(sum(failed))}${share}`,
    });
  }
  return rows;
}

/** Clicks at a steady rate, whether or not answers come. Each click is the first in a game of its own. */
function offer(clicksPerSecond: number) {
  return withTestbed({}, async (testbed) => {
    const bot = await testbed.launch();
    const games = await startGames(testbed, Math.round(clicksPerSecond * SECONDS));
    testbed.discord.roundTripMs = ROUND_TRIP_MS;

    const began = performance.now();
    const clicks = [];
    for (const [index, { id, person, board }] of games.entries()) {
      const earlyMs = began + (index * 1000) / clicksPerSecond - performance.now();
      if (earlyMs > 1) await sleep(earlyMs);
      const second = (): number => (performance.now() - began) / 1000;
      clicks.push(person.press(board, 4).then((answer) => ({ id, isShown: showsMove(answer), second: second() })));
    }
    const outcomes = await Promise.all(clicks);
    // A bot that is told to stop first finishes the clicks that it has, so the database is final afterwards.
    testbed.discord.roundTripMs = 0;
    await bot.stop('SIGTERM');

    // By the last third of the time, a queue that only grows has filled.
    const late = outcomes.filter(({ isShown, second }) => isShown && second > (2 / 3) * SECONDS && second <= SECONDS);
    const failed = outcomes.filter(({ isShown }) => !isShown);
    const stored = await testbed.withStore((store) => Promise.all(failed.map(({ id }) => store.games.get(id))));
    return {
      movesPerSecond: late.length / (SECONDS / 3),
      shown: outcomes.length - failed.length,
      failed: failed.length,
      failedButMoved: stored.filter(({ moves }) => moves.length > 0).length,
    };
  });
}

const isBoard = (message): boolean => message !== undefined && gridOf(message).length > 0;

const showsMove = (message): boolean => isBoard(message) && countMarks(message) > 0;

/** Starts the games a hundred at a time, which is no overload. */
async function startGames(testbed: Testbed, count: number) {
  const startGame = async (channel) => {
    const person = testbed.discord.person('player', channel);
    const command = person.command('tictactoe start', { first: 'me' });
    const board = await command.reply();
    if (!isBoard(board)) throw new Error('A game did not start.');
    return { id: command.payload.id, person, board };
  };
  const games = [];
  while (games.length < count) {
    games.push(...(await Promise.all(testbed.channels(Math.min(100, count - games.length)).map(startGame))));
  }
  return games;
}
