import { expect, test } from 'vitest';
import { NO_HOOKS } from '../../src/games/service.js';
import { controlsOf, isClosed, textOf } from '../fake-discord/view.js';
import { pressAll, privately, resignRated, start, X_WINS } from '../support/gestures.js';
import { rowsIn, startTournament, titlesOf } from './support.js';

test('four people play their rounds in a thread, and the best is hailed', async () => {
  const scene = await startTournament(4, { rounds: 3 });
  const { people, lobby, latest, thread, boards, playersOf, saying, pinged, overview, mia } = scene;
  expect(await overview()).toContain(`**Round 1 of 3**\nThe boards are in <#${thread().id}>`);
  for (const board of boards()) expect(board.allowed_mentions.users).toEqual(playersOf(board).map(({ id }) => id));
  expect(textOf(boards()[0])).toMatch(new RegExp(`Round 1 of 3 · Game 1 of 2 · \\[.+\\]\\(\\S+/${lobby.id}\\)`));

  await scene.playOut();
  expect(
    new Set(
      boards().map((board) =>
        playersOf(board)
          .map(({ id }) => id)
          .join(),
      ),
    ).size,
  ).toBe(12);
  expect(boards().map((board) => [board.channel_id, ...controlsOf(board)])).toEqual(
    Array(12).fill([thread().id, 'Review']),
  );
  expect(textOf(boards()[0])).toContain('Ratings:');
  const rows = ['**#1** p0 · 6 (2)', '**#2** p1 · 4 (2.67)', '**#3** p2 · 2 (3.33)', '**#4** p3 · 0 (4)'];
  expect([rowsIn(await overview()), controlsOf(latest(lobby))]).toEqual([rows, []]);
  const [hail, ...others] = saying(/wins the tournament/);
  expect([hail.channel_id, pinged(hail), others]).toEqual([lobby.channel_id, ['p0'], []]);
  expect([await titlesOf(people[0]), await titlesOf(people[1])]).toEqual([1, 0]);

  await mia.press(await mia.type('tictactoe-admin clear-records'), 'Yes, clear the records');
  expect(await titlesOf(people[0])).toBe(0);
});

test('each player can ask where their board is, whom they are waiting for and how they stand', async () => {
  const { people, lobby, eve, openBoards, playersOf, play, saying, pinged } = await startTournament(5);
  const statusOf = (person) => privately(people.find(({ id }) => id === person.id).press(lobby, 'My status'));
  const [first, second] = openBoards();
  const [x, o] = playersOf(first);
  const linkTo = (board) => `/${board.channel_id}/${board.id}`;
  expect(await statusOf(x)).toMatch(new RegExp(`your move against ${o.user.username}: \\S+${linkTo(first)}\n`));
  expect(await statusOf(o)).toContain(`waiting for ${x.user.username} to move`);
  expect(await privately(eve.press(lobby, 'My status'))).toContain('not joined');

  const [idle] = saying(/has a bye in round 1/).flatMap(pinged);
  const idleStatus = await statusOf(people[Number(idle.slice(1))]);
  expect(idleStatus).toMatch(/Your place: 1 of 5 · Points: 2\nYou have a bye/);
  expect(idleStatus.match(/^• /gm)).toHaveLength(2);

  await play(first);
  await play(openBoards().at(-1));
  expect(await statusOf(x)).toMatch(
    new RegExp(`You have finished this round.\n.*\n• p\\d – p\\d \\S+${linkTo(second)}$`),
  );
});

test('without threads it plays in the channel, and takes no seat or place there', async () => {
  const { discord, channel, openBoards, playersOf } = await startTournament(4, {}, { traits: { denied: ['threads'] } });
  expect(openBoards().map((board) => board.channel_id)).toEqual([channel.id, channel.id]);
  await start(playersOf(openBoards()[0])[0]);
  expect(discord.api.invalidRequests).toEqual([]);
});

test('a pairing of ultimate is one game', async () => {
  const { openBoards, playersOf, overview, saying } = await startTournament(3, { variant: 'ultimate', rounds: 1 });
  const [board] = openBoards();
  await resignRated(playersOf(board)[0], board);
  expect(rowsIn(await overview()).map((row) => row.replace(/p\d/, 'p'))).toEqual([
    '**#1** p · 1 (0)',
    '**#1** p · 1 (0)',
    '**#3** p · 0 (0)',
  ]);
  expect(saying(/without a winner/)).toHaveLength(1);
});

test('people who are level share the title, and a note says why the holder of a bye does not have it', async () => {
  const { openBoards, playersOf, saying, pinged } = await startTournament(3, { rounds: 1 });
  const names = playersOf(openBoards()[0]).map(({ user }) => user.username);
  for (const _ of names) await pressAll(playersOf(openBoards()[0]), openBoards()[0], X_WINS);
  const [hail] = saying(/each of these wins the tournament.*To win, you must play a game/s);
  expect(pinged(hail).sort()).toEqual(names.sort());
});

test('resigning at once loses the game but no rating, and the next game follows', async () => {
  const { openBoards, playersOf, latest, overview, boardOf } = await startTournament(4);
  const [board] = openBoards();
  const [x, o] = playersOf(board);
  await resignRated(x, board);
  expect(textOf(latest(board))).toContain(
    `${o.mention} wins: ${x.mention} resigned.\nIt ended before both sides had moved`,
  );
  expect(rowsIn(await overview())[0]).toBe(`**#1** ${o.user.username} · 1 (0) ⏳`);
  expect(playersOf(boardOf(x)).map(({ id }) => id)).toEqual([o.id, x.id]);
});

test('someone who never moves forfeits the pairing, is told so, and is not paired again', async () => {
  const { world, openBoards, playersOf, play, boardOf, saying, pinged, overview } = await startTournament(4);
  const [board, other] = openBoards();
  const [x, o] = playersOf(board);
  await x.press(board, 0);
  await play(other);
  await play(openBoards().at(-1));
  await world.pass(300);
  expect(saying(/without having moved.*wins their remaining games/s).map(pinged)).toEqual([
    [o.user.username, x.user.username],
  ]);
  expect(await overview()).toContain(`~~${o.user.username}~~ · 0`);
  expect([openBoards().length, boardOf(o)]).toEqual([1, undefined]);
});

test('if nobody shows up, it still ends, and nobody wins', async () => {
  const { world, people, saying, overview, openBoards } = await startTournament(5, { rounds: 4 });
  while (openBoards().length > 0) await world.pass(300);
  expect(await overview()).toContain('without a winner');
  expect([saying(/without a winner/).length, ...(await Promise.all(people.map(titlesOf)))]).toEqual([1, 0, 0, 0, 0, 0]);
});

test('Leave asks, and then gives up the rest of the pairing', async () => {
  const { people, lobby, openBoards, playersOf, latest, saying, pinged, overview } = await startTournament(4);
  const leave = async ({ id }) => {
    const person = people.find((candidate) => candidate.id === id);
    return privately(person.press(await person.press(lobby, 'Leave'), 'Yes, leave'));
  };
  const [first, second] = openBoards();
  const [[x, o], [otherX, otherO]] = [playersOf(first), playersOf(second)];
  await pressAll([x, o], first, [0, 1]);
  expect(await leave(o)).toContain('You have left');
  expect(textOf(latest(first))).toMatch(/resigned.\nRatings:/);
  expect(saying(/has left the tournament/).map(pinged)).toEqual([[x.user.username]]);
  expect(await privately(o.press(lobby, 'Leave'))).toContain('already out');

  await leave(otherX);
  await leave(otherO);
  expect(rowsIn(await overview())[0]).toBe(`**#1** ${x.user.username} · 4 (0)`);
  expect(saying(/wins the tournament/).map(pinged)).toEqual([[x.user.username]]);
});

test('with too few left for a round, the leader wins early', async () => {
  const { people, lobby, openBoards, playersOf, saying, playOut } = await startTournament(3);
  const playing = playersOf(openBoards()[0]).map(({ id }) => id);
  const idle = people.find(({ id }) => !playing.includes(id));
  await idle.press(await idle.press(lobby, 'Leave'), 'Yes, leave');
  await playOut();
  expect(saying(/too few players were left.*wins the tournament/s)).toHaveLength(1);
});

test.each(['channel', 'thread'])('`end` in its %s calls it off, with the standings so far', async (place) => {
  const scene = await startTournament(4);
  const { mia, people, boards, openBoards, play, saying, pinged, overview } = scene;
  await play(openBoards()[0]);
  const manager = place === 'thread' ? mia.in(scene.thread()) : mia;
  expect(await privately(manager.type('tictactoe-admin end'))).toContain('tournament has been cancelled');
  expect(boards().map(isClosed)).toEqual([true, true, true]);
  expect(await overview()).toMatch(/was cancelled.*\n\*\*#1\*\* p\d · 1 /);
  expect(
    saying(/was cancelled/)
      .flatMap(pinged)
      .sort(),
  ).toEqual(['p0', 'p1', 'p2', 'p3']);
  expect(await Promise.all(people.map(titlesOf))).toEqual([0, 0, 0, 0]);
});

test("`end` for one person voids only that game, and their pairing's next one follows", async () => {
  const { mia, people, thread, boardOf, overview } = await startTournament(4);
  await mia.in(thread()).type('tictactoe-admin end', { user: people[0] });
  expect(textOf(boardOf(people[0]))).toContain('Game 2 of 2');
  expect(rowsIn(await overview()).filter((row) => row.endsWith('· 0 (0) ⏳'))).toHaveLength(4);
});

test.each([
  [true, [['event:tournamentEnd', 'cancelled']]],
  [false, []],
])('an ending is stored for the host only if it listens (%s)', async (listens, expected) => {
  const hooks = { ...NO_HOOKS, listensTo: (name) => listens && name === 'tournamentEnd' };
  const { world, mia } = await startTournament(3, {}, { hooks });
  await mia.type('tictactoe-admin end');
  const jobs = await world.database.all("SELECT kind, json FROM jobs WHERE kind LIKE 'event:%'");
  expect(jobs.map(({ kind, json }) => [kind, JSON.parse(json).reason])).toEqual(expected);
});
