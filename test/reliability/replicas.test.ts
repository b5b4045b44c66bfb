import { expect, test } from 'vitest';
import { pick, seededRandom } from '../../src/opponents/random.js';
import { isCallback } from '../fake-discord/api.js';
import { DROPPED } from '../fake-discord/errors.js';
import { cellsOf, countMarks, isClosed, openCellsOf } from '../fake-discord/view.js';
import { startReplica } from '../program/support.js';
import { onPostgres, open } from '../store/support.js';
import { start } from '../support/gestures.js';
import { startDiscord } from '../support/program.js';

const GAMES = 20;

/** A game takes at least three clicks, so this answer always comes, at about the time when the first games end. */
const FATAL_ANSWER = 3 * GAMES - 10;

/** The cells of a classic board after these moves, as `cellsOf` reads them. */
const cellsAfter = (moves) => Array.from({ length: 9 }, (_, cell) => 'XO'[moves.indexOf(cell) % 2] ?? '.').join('');

/** Adds up every count in a nested record. */
const sumOf = (counts) =>
  typeof counts === 'number' ? counts : Object.values(counts).reduce((sum, inner) => sum + sumOf(inner), 0);

onPostgres('on PostgreSQL', (server) => {
  test('a replica that is killed with clicks in hand loses no shown move, doubles none, and miscounts no result', async () => {
    const discord = await startDiscord();
    const env = { DATABASE_URL: await server().createDatabase() };
    const [victim, survivor] = await Promise.all([startReplica(discord, { env }), startReplica(discord, { env })]);
    discord.endpoints.urls = [victim.url, survivor.url];
    const people = Array.from({ length: GAMES }, () => discord.table().ann);
    const firstBoards = [];
    for (const person of people) firstBoards.push(await start(person, { first: 'me' }));

    // The victim gets every click, and dies with a move stored whose answer never reaches Discord.
    discord.endpoints.urls = [victim.url];
    let answers = 0;
    discord.api.intercept((call) => {
      if (!isCallback(call) || ++answers !== FATAL_ANSWER) return undefined;
      discord.endpoints.urls = [survivor.url];
      return victim.stop('SIGKILL').then(() => DROPPED);
    });

    /** Someone whose click was cut off clicks again, and perhaps on another cell. */
    async function playOut(person, index) {
      const random = seededRandom(index);
      const seen = { boards: [firstBoards[index]], clicks: [] };
      for (let [board] = seen.boards; !isClosed(board); seen.boards.push(board)) {
        const cell = pick(openCellsOf(board), random);
        seen.clicks.push({ ply: countMarks(board), cell });
        const deaths = discord.endpoints.urls.includes(victim.url) ? [victim.exited] : [];
        await Promise.race([person.click(board, cell).reply(), ...deaths]);
        board = discord.messages.latest(board);
      }
      return seen;
    }
    const played = await Promise.all(people.map(playOut));
    expect(await victim.exited).toBe('SIGKILL');

    const { games, records } = await open(env.DATABASE_URL);
    expect([await games.countLive(), await games.countFinished()]).toEqual([0, GAMES]);
    let repeatedClicks = 0;
    for (const [index, { boards, clicks }] of played.entries()) {
      const { moves } = await games.get(/ttt1:(\d+):/.exec(JSON.stringify(boards[0]))[1]);
      expect(boards.map(cellsOf)).toEqual(boards.map((board) => cellsAfter(moves.slice(0, countMarks(board)))));
      expect(countMarks(boards.at(-1))).toBe(moves.length);

      const ownMoves = moves.map((cell, ply) => ({ ply, cell })).filter(({ ply }) => ply % 2 === 0);
      expect(clicks).toEqual(expect.arrayContaining(ownMoves));
      repeatedClicks += clicks.length - ownMoves.length;

      const { id, channel } = people[index];
      expect(sumOf((await records.player(channel.guild_id, id)).variants)).toBe(1);
    }
    // A kill that hit nothing would prove nothing.
    expect(repeatedClicks).toBeGreaterThan(0);
  });
});
