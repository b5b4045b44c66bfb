import { join } from 'node:path';
import { writeButtonId } from '../../dist/src/discord/screens/button-id.js';
import { textOf } from '../../test/fake-discord/view.js';
import { againstEmpty } from '../harness/against-empty.js';
import { size } from '../harness/options.js';
import { figure, type Row, under, written } from '../harness/report.js';
import { seededPersonId, seedHistory, withStore } from '../harness/seed.js';
import { inFolder, onStage, type Stage } from '../harness/stage.js';
import { percentile, repeat } from '../harness/statistics.js';

const PEOPLE = size(100_000, 2000);
const GAMES_PER_PERSON = 10;
const LAST_PAGE = PEOPLE / 10;
/** Well within what the bot allows one person in ten seconds. */
const REPEATS = 40;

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

async function timeQuestions(stage: Stage, file: string) {
  const { discord } = stage;
  const [channel] = stage.channels(1);
  const personAt = (place: number) =>
    withStore(file, async ({ records }) => {
      const [{ userId }] = await records.leaders(channel.guild_id, 'classic', place - 1, 1);
      return discord.person('player', channel, { id: userId });
    });
  const [first, second, third, last] = [
    await personAt(1),
    await personAt(2),
    await personAt(3),
    await personAt(PEOPLE),
  ];
  const rival = discord.person('rival', channel, { id: seededPersonId(0) });
  await stage.launch({ DATABASE_URL: file });

  const table = await second.type('tictactoe leaderboard');
  const toLastPage = writeButtonId({ subject: second.id, ply: LAST_PAGE, action: 'page', argument: 'classic' });
  const lastEntry = `#${PEOPLE}** ${last.mention}`;
  return {
    '`stats`': await time(() => third.type('tictactoe stats', { user: rival }), 'Classic 1'),
    '`leaderboard`, first page': await time(() => first.type('tictactoe leaderboard'), `#1** ${first.mention}`),
    '`leaderboard`, last page': await time(() => second.press(table, { custom_id: toLastPage }), lastEntry),
    '`leaderboard`, caller in last place': await time(() => last.type('tictactoe leaderboard'), lastEntry),
  };
}

export const history = (): Promise<Row[]> =>
  inFolder(async (folder) => {
    const file = join(folder, 'history.db');
    await seedHistory(file, PEOPLE, GAMES_PER_PERSON);
    const times = await repeat(() => onStage({}, (stage) => timeQuestions(stage, file)));
    const { cost, failures } = await againstEmpty(file);
    return [
      { measure: 'Stored games; rated players', ours: `${written(PEOPLE * GAMES_PER_PERSON)}; ${written(PEOPLE)}` },
      ...Object.entries(times).map(([question, ms]) => figure(`${question}, p95, ms`, ms, under(20))),
      cost,
      failures,
    ];
  });
