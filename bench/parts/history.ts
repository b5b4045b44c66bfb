// How fast a server with a long past is answered, on SQLite and, where it is installed, on PostgreSQL.

import { buttonsOf, textOf } from '../../test/fake-discord/view.js';
import { hasPostgres, startPostgres } from '../../test/support/postgres.js';
import { size } from '../harness/options.js';
import { playMoves } from '../harness/players.js';
import { figure, type Row, total, written } from '../harness/report.js';
import { GAMES, PLAYERS, playerId, playerName, seedHistory } from '../harness/seed.js';
import { median, repeat } from '../harness/statistics.js';
import { type Testbed, withTestbed } from '../harness/testbed.js';

/** One person may have 100 interactions in ten seconds, and several questions have the same asker. */
const TIMES_ASKED = 15;

const [VETERAN, LAST] = [0, PLAYERS - 1];

interface Question {
  /** The number of the player who asks. `VETERAN` has played a twentieth of all games. */
  readonly asker: number;
  /** Does what is not to be timed, and gives the function that asks and resolves to the answer. */
  readonly prepare: (person) => Promise<() => Promise<unknown>>;
  /** The answer must hold this text, so that no refusal passes for a fast answer. */
  readonly expected: string;
}

const QUESTIONS: Record<string, Question> = {
  '`stats`': { asker: VETERAN, prepare: command('stats'), expected: 'Rating: ' },
  'ratings, first page': { asker: VETERAN, prepare: command('leaderboard'), expected: `#2** ${playerName(1)} ` },
  'ratings, last page': { asker: LAST, prepare: lastPage('rating'), expected: playerName(LAST - 1) },
  "the month's points, last page": { asker: LAST, prepare: lastPage('month'), expected: playerName(LAST - 1) },
};

function command(name: string): Question['prepare'] {
  return async (person) => () => person.type(`tictactoe ${name}`);
}

/** No button leads straight to the last page, so this changes the page's number in the id of Next. */
function lastPage(kind: string): Question['prepare'] {
  return async (person) => {
    const firstPage = await person.type('tictactoe leaderboard', { kind });
    const custom_id = buttonsOf(firstPage)
      .at(-1)
      .custom_id.replace(':2:', `:${PLAYERS / 10}:`);
    return () => person.press(firstPage, { custom_id });
  };
}

export default async function history(): Promise<Row[]> {
  const rows = [
    { measure: 'Finished games; players on the leaderboards', ours: `${written(GAMES)}; ${written(PLAYERS)}` },
    ...(await measureOn('SQLite')),
  ];
  if (!hasPostgres) return [...rows, { measure: 'PostgreSQL', ours: 'not installed' }];
  const postgres = await startPostgres();
  try {
    return [...rows, ...(await measureOn('PostgreSQL', await postgres.createDatabase()))];
  } finally {
    await postgres.remove();
  }
}

/** The database is filled once, and each run starts a new bot on it. */
function measureOn(name: string, url?: string): Promise<Row[]> {
  return withTestbed({}, async (testbed) => {
    if (url) testbed.database = url;
    await seedHistory(testbed);
    const { startMs, moveMs, failed, ...answers } = await repeat(() => runOnce(testbed));
    return [
      figure(`${name}: start, ms`, startMs),
      figure(`${name}: a move, median, ms`, moveMs),
      ...Object.entries(answers).map(([question, times]) => figure(`${name}: ${question}, median, ms`, times)),
      total(`${name}: failed clicks`, failed),
    ];
  });
}

async function runOnce(testbed: Testbed): Promise<Record<string, number>> {
  const began = performance.now();
  const bot = await testbed.launch();
  const startMs = performance.now() - began;
  const { medianMs, failed } = await playMoves(testbed, bot, size(300, 30), { games: 5, pauseMs: 30 });
  const figures = { startMs, moveMs: medianMs, failed };
  for (const [name, question] of Object.entries(QUESTIONS)) figures[name] = await timeAnswer(testbed, question);
  await bot.stop('SIGTERM');
  return figures;
}

async function timeAnswer(testbed: Testbed, { asker, prepare, expected }: Question): Promise<number> {
  const [channel] = testbed.channels(1);
  const ask = await prepare(testbed.discord.person(playerName(asker), channel, { id: playerId(asker) }));
  const times: number[] = [];
  while (times.length < TIMES_ASKED) {
    const began = performance.now();
    const answer = await ask();
    times.push(performance.now() - began);
    const text = answer ? textOf(answer) : 'no answer';
    if (!text.includes(expected)) throw new Error(`Expected "${expected}", but got:\n${text}`);
  }
  return median(times);
}
