// How fast a server with a long past is answered, on SQLite and, where it is installed, on PostgreSQL.

import { readHistory } from '../../src/history/history.js';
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
  '`history`, first page': { asker: VETERAN, prepare: command('history'), expected: '**Win** · Player ' },
  '`history`, last page': { asker: VETERAN, prepare: endOfHistory, expected: `**Loss** · ${playerName(2)}\n` },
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

/** The games ended a second apart, so this moves the time in the id of Next back to just before the veteran's sixth. */
async function endOfHistory(person) {
  const firstPage = await person.type('tictactoe history');
  const custom_id = buttonsOf(firstPage)
    .find(({ label }) => label === 'Next')
    .custom_id.replace(/(?<=older_)\d+/, (time) => time - (GAMES - 200) * 1000 - 1);
  return () => person.press(firstPage, { custom_id });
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
    const { startMs, moveMs, slowMoveMs, exportMs, besideExportMs, failed, ...answers } = await repeat(() =>
      runOnce(testbed),
    );
    return [
      figure(`${name}: start, ms`, startMs),
      figure(`${name}: a move, median, ms`, moveMs),
      figure(`${name}: a move, p99, ms`, slowMoveMs),
      ...Object.entries(answers).map(([question, times]) => figure(`${name}: ${question}, median, ms`, times)),
      figure(`${name}: Export by the veteran, ms`, exportMs),
      figure(`${name}: a move beside one export after another, p99, ms`, besideExportMs),
      total(`${name}: failed clicks`, failed),
    ];
  });
}

async function runOnce(testbed: Testbed): Promise<Record<string, number>> {
  const began = performance.now();
  const bot = await testbed.launch();
  const startMs = performance.now() - began;
  const play = () => playMoves(testbed, bot, size(300, 30), { games: 5, pauseMs: 30 });
  const { medianMs, p99Ms, failed } = await play();
  const figures = { startMs, moveMs: medianMs, slowMoveMs: p99Ms };
  for (const [name, question] of Object.entries(QUESTIONS)) figures[name] = await timeAnswer(testbed, question);
  const playing = play();
  const [exportMs, beside] = await Promise.all([timeExports(testbed, playing), playing]);
  await bot.stop('SIGTERM');
  const exporting = { exportMs, besideExportMs: beside.p99Ms, failed: failed + beside.failed };
  return { ...figures, ...exporting, ...(await timeLibraryPages(testbed)) };
}

/** At full size the file passes Discord's limit, so this times the largest export that the button ever makes. */
async function timeExports(testbed: Testbed, until: Promise<unknown>): Promise<number> {
  const [channel] = testbed.channels(1);
  const veteran = testbed.discord.person(playerName(VETERAN), channel, { id: playerId(VETERAN) });
  const page = await veteran.type('tictactoe history');
  let isOver = false;
  until.finally(() => (isOver = true)).catch(() => undefined);
  const times: number[] = [];
  while (!isOver && times.length < TIMES_ASKED) {
    const began = performance.now();
    const answer = await veteran.press(page, 'Export');
    const text = answer ? textOf(answer) : 'no answer';
    if (!/holds all|limit of 10 MB/.test(text)) throw new Error(`Expected an export, but got:\n${text}`);
    times.push(performance.now() - began);
  }
  return median(times);
}

/** Times the query behind the library's `history` in this process, for the veteran's last ten games. */
function timeLibraryPages(testbed: Testbed): Promise<Record<string, number>> {
  return testbed.withStore(async ({ database }) => {
    const query = { guildId: testbed.discord.guilds[0].id, userId: playerId(VETERAN), publicOnly: false, limit: 10 };
    const offset = GAMES / 20 - query.limit;
    const [previous] = await readHistory(database, { ...query, offset: offset - 1 });
    const from = { side: 'older', id: previous.id, endedAt: previous.ending.at } as const;

    const figures: Record<string, number> = {};
    for (const [option, start] of Object.entries({ before: { from }, offset: { offset } })) {
      const times: number[] = [];
      while (times.length < TIMES_ASKED) {
        const began = performance.now();
        const games = await readHistory(database, { ...query, ...start });
        times.push(performance.now() - began);
        if (games.length !== query.limit) throw new Error(`The last page by ${option} has ${games.length} games.`);
      }
      figures[`the library's last page by \`${option}\``] = median(times);
    }
    return figures;
  });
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
