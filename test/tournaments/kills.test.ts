import { describe, expect, test } from 'vitest';
import { pick, seededRandom } from '../../src/opponents/random.js';
import { isChannelRoute } from '../fake-discord/api.js';
import { gridOf } from '../fake-discord/view.js';
import { newFile, onPostgres } from '../store/support.js';
import { DRAW, O_WINS, pressAll, X_WINS } from '../support/gestures.js';
import { rowsIn, startTournament, titlesOf } from './support.js';

const PEOPLE = 8;
const ROUNDS = 3;

/** The moves of a game, and the points that it gives X. */
const RESULTS = [
  [X_WINS, 1],
  [DRAW, 0.5],
  [O_WINS, 0],
];

const isBoardPost = (call) => isChannelRoute(call) && call.method === 'POST' && gridOf(call.body ?? {}).length > 0;

const sum = (values) => values.reduce((total, value) => total + value, 0);

const written = (points) => String(points).replace(/^0\.5|\.5/, '½');

/** Works out each person's rank and row from the games alone. Everyone plays each opponent once as X. */
function standingsOf(people, games) {
  const pointsOf = (person) => sum(games.map(({ x, o, forX }) => (x === person ? forX : o === person ? 1 - forX : 0)));
  const scores = people.map(({ id, user }) => ({
    name: user.username,
    points: pointsOf(id),
    tieBreak: sum(games.filter(({ x }) => x === id).map(({ o }) => pointsOf(o))) / ROUNDS,
  }));
  return scores.map(({ name, points, tieBreak }) => {
    const rank = 1 + scores.filter((other) => (other.points - points || other.tieBreak - tieBreak) > 0).length;
    return { name, rank, row: `**#${rank}** ${name} · ${written(points)} (${Number(tieBreak.toFixed(2))})` };
  });
}

function killTests(newDatabase) {
  test.each([
    ['before Discord has one of its boards', false],
    ['with one of its boards created and not confirmed', true],
  ])('a process that dies while posting a round, %s, costs no game and repeats none', async (_, isCreated) => {
    const scene = await startTournament(PEOPLE, { rounds: ROUNDS }, { database: await newDatabase() });
    const { world, discord, people, boards, openBoards, playersOf, saying, pinged, overview } = scene;
    const random = seededRandom(Number(isCreated));
    const games = [];
    async function playNext(beforeLastMove = () => undefined) {
      const [board] = openBoards();
      const players = playersOf(board);
      const [moves, forX] = pick(RESULTS, random);
      games.push({ x: players[0].id, o: players[1].id, forX });
      await pressAll(players, board, moves.slice(0, -1));
      beforeLastMove();
      await players[(moves.length - 1) % 2].press(board, moves.at(-1));
    }

    // A round has as many games as there are people. The last move of the first round sets off the second.
    while (games.length < PEOPLE - 1) await playNext();
    let posts = 0;
    const isStuck = new Promise((resolve) => {
      discord.api.intercept((call, carryOut) => {
        if (!isBoardPost(call) || ++posts !== 2) return undefined;
        if (isCreated) carryOut();
        resolve();
        return new Promise(() => undefined);
      });
    });
    await playNext(() => (world.waitsForTasks = false));
    await isStuck;
    await world.crash();
    world.waitsForTasks = true;

    await world.pass(60);
    expect(openBoards()).toHaveLength(PEOPLE / 2);
    while (openBoards().length > 0) await playNext();

    const { store } = world;
    const counts = [games.length, boards().length, await store.games.countFinished(), await store.games.countLive()];
    expect(counts).toEqual([PEOPLE * ROUNDS, PEOPLE * ROUNDS, PEOPLE * ROUNDS, 0]);
    expect(new Set(games.map(({ x, o }) => `${x} ${o}`)).size).toBe(games.length);

    const standings = standingsOf(people, games);
    expect(rowsIn(await overview()).sort()).toEqual(standings.map(({ row }) => row).sort());
    const winners = standings.filter(({ rank }) => rank === 1).map(({ name }) => name);
    expect(
      saying(/wins? the tournament/)
        .flatMap(pinged)
        .sort(),
    ).toEqual(winners);
    expect(await Promise.all(people.map(titlesOf))).toEqual(standings.map(({ rank }) => Number(rank === 1)));
  });
}

describe('on SQLite', () => killTests(newFile));
onPostgres('on PostgreSQL', (server) => killTests(() => server().createDatabase()));
