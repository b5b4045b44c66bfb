import { setTimeout as sleep } from 'node:timers/promises';
import { pick } from '../../dist/src/opponents/random.js';
import { countTitles } from '../../dist/src/tournaments/store.js';
import { pairRound } from '../../dist/src/tournaments/swiss/pairing.js';
import { pingedBy, textOf } from '../../test/fake-discord/view.js';
import { Entrants } from '../harness/entrants.js';
import { size } from '../harness/options.js';
import { faults, figure, type Row, total, under } from '../harness/report.js';
import { withStore } from '../harness/seed.js';
import { onStage, type Stage } from '../harness/stage.js';
import { median, repeat, sum } from '../harness/statistics.js';
import { launchReplica } from './replicas.js';

const PEOPLE = 64;
const ROUNDS = size(6, 2);
const GAMES = PEOPLE * ROUNDS;
const GIVE_UP_MS = 180_000;

/** Pairs ten rounds with random results. The very first pairing of a run also loads the matching library. */
async function timePairing() {
  const ids = Array.from({ length: PEOPLE }, (_, id) => id);
  const field = ids.map((id) => ({ id, points: 0, opponents: [] as number[], hasHadBye: false, xSurplus: 0 }));
  const times: number[] = [];
  for (let laterRounds = 9; laterRounds >= 0; laterRounds--) {
    const began = performance.now();
    const { pairs } = pairRound(field, laterRounds);
    times.push(performance.now() - began);
    for (const [x, o] of pairs.map((pair) => pair.map((id) => field[id]))) {
      const score = pick([0, 0.5, 1], Math.random);
      Object.assign(x, { points: x.points + score, opponents: [...x.opponents, o.id], xSurplus: x.xSurplus + 1 });
      Object.assign(o, { points: o.points + 1 - score, opponents: [...o.opponents, x.id], xSurplus: o.xSurplus - 1 });
    }
  }
  return { typicalMs: median(times), slowestMs: Math.max(...times) };
}

async function playOnTwoReplicas(stage: Stage, database: string) {
  const { discord } = stage;
  const [victim, survivor] = await Promise.all([launchReplica(stage, database), launchReplica(stage, database)]);
  discord.endpoints.urls = [victim.url, survivor.url];
  const [channel] = stage.channels(1);
  const entrants = new Entrants(discord, channel, PEOPLE);
  const [organiser] = entrants.people;
  const lobby = await organiser.type('tictactoe tournament', { variant: 'classic', rounds: ROUNDS });
  const editTimes: number[] = [];
  discord.on(lobby.id, () => editTimes.push(performance.now()));

  const clickedAt = performance.now();
  const answers = await Promise.all(entrants.people.map((person) => person.press(lobby, 'Join')));
  const joinMs = performance.now() - clickedAt;

  // The victim gets every click from the middle of the first round on, so it is the one that pairs the second. It dies
  // while it posts that round's boards, with one of them created and not confirmed.
  entrants.onBoard = () => {
    if (entrants.boards.size === PEOPLE / 2) discord.endpoints.urls = [victim.url];
    if (entrants.boards.size !== PEOPLE + PEOPLE / 4) return;
    victim.bot.stop('SIGKILL');
    discord.endpoints.urls = [survivor.url];
  };
  await organiser.press(lobby, 'Start');
  const hails = () => [...entrants.notices.values()].filter((notice) => /wins the tournament/.test(textOf(notice)));
  const isFinal = () => /final standings/.test(textOf(discord.messages.latest(lobby)));
  const hasEnded = await discord.until('notice', () => hails()[0], GIVE_UP_MS);
  entrants.stop();
  if (!hasEnded) throw new Error(`The tournament stalled after ${entrants.boards.size} boards.`);
  await discord.until(lobby.id, isFinal, 20_000);
  await sleep(1000);

  return {
    ...(await audit(database, entrants, textOf(discord.messages.latest(lobby)), hails())),
    joinMs,
    unanswered: answers.filter((answer) => !answer || !/You are in/.test(textOf(answer))).length,
    cutOff: entrants.failed,
    mostEdits: Math.max(...editTimes.map((at) => editTimes.filter((time) => time >= at && time < at + 5000).length)),
  };
}

/** Works the standings out from the stored games alone, and sets them against what the tournament's messages say. */
function audit(database: string, entrants: Entrants, overview: string, hails) {
  return withStore(database, async (store, sql) => {
    const gameIds = [...entrants.boards.values()].map((board) => /ttt1:(\d+):/.exec(JSON.stringify(board))?.[1]);
    const games = await Promise.all([...new Set(gameIds)].map((id) => store.games.get(id)));
    const gamesOf = (userId: string) => games.filter(({ players }) => players.X === userId || players.O === userId);
    const pointsOf = (userId: string): number =>
      sum(gamesOf(userId).map(({ players, ending }) => (ending.winner ? +(players[ending.winner] === userId) : 0.5)));
    const rows = entrants.people.map(({ id, user }) => {
      const opponents = games.filter(({ players }) => players.X === id).map(({ players }) => players.O);
      return { id, name: user.username, points: pointsOf(id), tieBreak: sum(opponents.map(pointsOf)) };
    });
    const rankOf = (row): number =>
      1 + rows.filter(({ points, tieBreak }) => (points - row.points || tieBreak - row.tieBreak) > 0).length;
    const written = (points: number): string => String(points).replace(/^0\.5|\.5/, '½');
    const lineOf = (row): string =>
      `**#${rankOf(row)}** ${row.name} · ${written(row.points)} (${written(row.tieBreak)})`;

    const guildId = entrants.people[0].channel.guild_id;
    const titles = await Promise.all(rows.map(({ id }) => countTitles(sql, guildId, id)));
    const hailed = hails.flatMap(pingedBy);
    const isHonouredWrongly = (row, index: number): boolean =>
      [titles[index], hailed.filter((id) => id === row.id).length].some((count) => count !== +(rankOf(row) === 1));
    return {
      games: games.length,
      missingOrExtra: Math.abs((await store.games.countFinished()) + (await store.games.countLive()) - GAMES),
      postedTwice: gameIds.length - games.length,
      repeats: games.length - new Set(games.map(({ players }) => `${players.X} ${players.O}`)).size,
      wrongRows: rows.filter((row) => !overview.split('\n').includes(lineOf(row))).length,
      wrongTitles: rows.filter(isHonouredWrongly).length,
    };
  });
}

export async function tournament(): Promise<Row[]> {
  const { typicalMs, slowestMs } = await repeat(timePairing);
  const pairing = [
    figure('Pairing 64 people, median of 10 rounds, ms', typicalMs, under(50)),
    figure('Pairing 64 people, slowest round of all runs, ms', [Math.max(...slowestMs)], under(50)),
  ];
  // Loaded late, as it complains on a machine without PostgreSQL.
  const { hasPostgres, startPostgres } = await import('../../test/support/postgres.js');
  if (!hasPostgres) return [...pairing, { measure: 'Two replicas', ours: 'skipped: PostgreSQL is not installed' }];
  const postgres = await startPostgres();
  const found = await repeat(() =>
    onStage({}, async (stage) => playOnTwoReplicas(stage, await postgres.createDatabase())),
  ).finally(postgres.remove);
  return [
    ...pairing,
    figure('64 Joins at once, last answer, ms', found.joinMs),
    faults('Joins not answered with a place', found.unanswered),
    figure('Most edits of the standings in 5 s', [Math.max(...found.mostEdits)], under(5)),
    total('Games played and checked', found.games),
    // A kill that hit nothing would prove nothing.
    { ...total('Clicks cut off by the kill', found.cutOff), target: 'some', isMet: sum(found.cutOff) > 0 },
    faults('Games missing or extra', found.missingOrExtra),
    faults('Boards posted twice', found.postedTwice),
    faults('People who met twice', found.repeats),
    faults('Rows of the standings that differ from the games', found.wrongRows),
    faults("Titles or winners' pings missing or extra", found.wrongTitles),
  ];
}
