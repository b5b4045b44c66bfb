import { join } from 'node:path';
import { writeButtonId } from '../../dist/src/discord/screens/button-id.js';
import { monthOf } from '../../dist/src/records/months.js';
import { textOf } from '../../test/fake-discord/view.js';
import { againstEmpty } from '../harness/against-empty.js';
import { Load } from '../harness/load.js';
import { size } from '../harness/options.js';
import { faults, figure, type Row, under, written } from '../harness/report.js';
import { seededPersonId, seedHistory, withStore } from '../harness/seed.js';
import { inFolder, onStage, type Stage } from '../harness/stage.js';
import { percentile, repeat } from '../harness/statistics.js';

const PEOPLE = size(100_000, 2000);
const GAMES_PER_PERSON = 10;
const RUSH = 300;
const KINDS = ['rating', 'month'] as const;
/** Well within what the bot allows one person in ten seconds. */
const REPEATS = 40;

type Kind = (typeof KINDS)[number];

/** The p95 of the time to an answer, which must hold `expected` so that no refusal passes for a fast one. */
async function time(ask: () => Promise<unknown>, expected: string): Promise<number> {
  const times: number[] = [];
  while (times.length < REPEATS) {
    const began = performance.now();
    const answer = await ask();
    times.push(performance.now() - began);
    const text = answer ? textOf(answer) : 'no answer';
    if (!text.includes(expected)) throw new Error(`Expected "${expected}", but got:\n${text}`);
  }
  return percentile(times, 0.95);
}

const playerOf = ({ discord }: Stage, channel, id: string) => discord.person(`Player ${id}`, channel, { id });

/** Resolves to people in the first three places and in the last, and to the number of the last page. */
function castOf(stage: Stage, file: string, kind: Kind) {
  const [channel] = stage.channels(1);
  return withStore(file, async ({ records }) => {
    const leaderboard =
      kind === 'rating'
        ? records.ratingLeaderboard(channel.guild_id, 'classic')
        : records.monthLeaderboard(channel.guild_id, monthOf(Date.now()));
    const count = await leaderboard.count();
    const rows = [...(await leaderboard.page(0, 3)), ...(await leaderboard.page(count - 1, 1))];
    const people = rows.map(({ userId }) => playerOf(stage, channel, userId));
    return { people, lastPage: Math.ceil(count / 10) };
  });
}

async function timeQuestions(stage: Stage, file: string, kind: Kind) {
  const { people, lastPage } = await castOf(stage, file, kind);
  const [first, second, third, last] = people;
  const rival = stage.discord.person('rival', first.channel, { id: seededPersonId(0) });
  await stage.launch({ DATABASE_URL: file });

  const ask = (person) => person.type('tictactoe leaderboard', { kind });
  const table = await ask(second);
  const argument = kind === 'rating' ? 'classic' : kind;
  const toLastPage = writeButtonId({ subject: second.id, ply: lastPage, action: 'page', argument });
  return {
    stats: await time(() => third.type('tictactoe stats', { user: rival }), 'Rating: '),
    'first page': await time(() => ask(first), `#1** Player ${first.id}`),
    'last page': await time(() => second.press(table, { custom_id: toLastPage }), last.id),
    'caller in last place': await time(() => ask(last), last.id),
    ...(await playDuringRush(stage, kind)),
  };
}

/** People play without a break while a crowd asks for the leaderboard at one moment. */
async function playDuringRush(stage: Stage, kind: Kind) {
  const [channel] = stage.channels(1);
  const crowd = Array.from({ length: RUSH }, (_, index) =>
    playerOf(stage, channel, seededPersonId(PEOPLE - 1 - index)),
  );
  const load = new Load(stage, { games: 10, pauseMs: 20 });
  await load.advance(100);
  const before = load.waits.length;
  const answers = await Promise.all(crowd.map((person) => person.type('tictactoe leaderboard', { kind })));
  await load.stop();
  const unanswered = answers.filter((answer) => !answer || !textOf(answer).includes('#1')).length;
  return { longestWait: Math.max(...load.waits.slice(before)), failed: load.failed + unanswered };
}

async function rowsOf(file: string, kind: Kind): Promise<Row[]> {
  const { stats, longestWait, failed, ...times } = await repeat(() =>
    onStage({}, (stage) => timeQuestions(stage, file, kind)),
  );
  return [
    ...(kind === 'rating' ? [figure('`stats`, p95, ms', stats, under(20))] : []),
    ...Object.entries(times).map(([question, ms]) => figure(`\`${kind}\`, ${question}, p95, ms`, ms, under(20))),
    figure(`\`${kind}\`, ${RUSH} at once: longest wait for a move, ms`, longestWait, under(250)),
    faults(`\`${kind}\`, ${RUSH} at once: failed clicks and commands`, failed),
  ];
}

export const history = (): Promise<Row[]> =>
  inFolder(async (folder) => {
    const file = join(folder, 'history.db');
    await seedHistory(file, PEOPLE, GAMES_PER_PERSON);
    const rows: Row[] = [];
    for (const kind of KINDS) rows.push(...(await rowsOf(file, kind)));
    const { cost, failures } = await againstEmpty(file);
    return [
      { measure: 'Stored games; rated players', ours: `${written(PEOPLE * GAMES_PER_PERSON)}; ${written(PEOPLE)}` },
      ...rows,
      cost,
      failures,
    ];
  });
