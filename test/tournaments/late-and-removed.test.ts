import { expect, test } from 'vitest';
import { stopGame } from '../../src/games/play.js';
import { tournamentFeature } from '../../src/tournaments/feature.js';
import { controlsOf, isClosed, textOf } from '../fake-discord/view.js';
import { pressAll, privately } from '../support/gestures.js';
import { openTournament, rowsIn, startTournament } from './support.js';

const remove = (manager, user) => privately(manager.type('tictactoe-admin remove', { user }));

test('a latecomer has no points, waits for the next round, and is the last who may join', async () => {
  const scene = await startTournament(5, { rounds: 3 });
  const { people, lobby, latest, eve, dan, overview, openBoards, boardOf, play } = scene;
  people.push(eve);
  expect(await privately(eve.press(lobby, 'Join'))).toContain('You start in round 2, with 0 points.');
  expect(await overview()).toContain(' eve · 0 (0)\n');
  expect(await privately(eve.press(lobby, 'My status'))).toMatch(/You joined during this round.\nYou will be pinged/);

  const withJoin = structuredClone(latest(lobby));
  for (let game = 0; game < 4; game++) await play(openBoards()[0]);
  expect(textOf(boardOf(eve))).toContain('Round 2 of 3');
  expect(await privately(dan.click(withJoin, 'Join').reply())).toContain('too late');
  await overview();
  expect(controlsOf(latest(lobby))).toEqual(['My status', 'Leave', 'Cancel']);
});

test('someone who left after the start cannot come back', async () => {
  const { people, lobby } = await startTournament(6);
  await people[1].press(await people[1].press(lobby, 'Leave'), 'Yes, leave');
  expect(await privately(people[1].press(lobby, 'Join'))).toContain('cannot come back');
});

test('`forget` is no way back in after a removal', async () => {
  const { people, lobby, mia } = await startTournament(6);
  await remove(mia, people[1]);
  const question = await people[1].type('tictactoe forget');
  await people[1].press(question, controlsOf(question)[0]);
  expect(await privately(people[1].press(lobby, 'Join'))).toContain('cannot come back');
});

test('an organiser who cancels loses their own game, and the other games have no result', async () => {
  const { world, people, lobby, boards, boardOf, playersOf } = await startTournament(4);
  const own = boardOf(people[0]);
  const other = boards().find(({ id }) => id !== own.id);
  for (const board of [own, other]) await pressAll(playersOf(board), board, [0, 1]);
  const winner = playersOf(own)[0] === people[0] ? 'O' : 'X';
  await people[0].press(await people[0].press(lobby, 'Cancel'), 'Yes, cancel it');
  await world.pass(3);
  expect((await world.gameOn(own)).ending).toMatchObject({ reason: 'resignation', winner });
  expect((await world.gameOn(other)).ending).toMatchObject({ reason: 'aborted', winner: null });
});

test('people who are removed before the start are off the list for good', async () => {
  const { world, people, lobby, mia, eve, overview } = await openTournament(4);
  expect(await remove(eve, people[1])).toContain('Manage Server');
  expect(await remove(mia, eve)).toContain('is not in a tournament in this channel');
  for (const person of people.slice(2)) expect(await remove(mia, person)).toContain('has been removed');
  await eve.press(lobby, 'Join');
  for (const person of people.slice(2))
    expect(await privately(person.press(lobby, 'Join'))).toContain('cannot come back');
  expect(await overview()).toContain('3/64**\np0, p1, eve\n');

  const question = await people[2].type('tictactoe forget');
  await people[2].press(question, controlsOf(question)[0]);
  const rows = await world.database.all('SELECT * FROM tournaments, tournament_people');
  expect(JSON.stringify(rows)).not.toContain(people[2].id);
  expect(await privately(people[2].press(lobby, 'Join'))).toContain('cannot come back');
});

/** Stores a ban, and does nothing of what follows from it. */
const storeBan = ({ world, guild }, { id }) => world.database.run('INSERT INTO bans VALUES ($1, $2)', [guild.id, id]);
const takeOut = ({ world, guild }, { id }) => tournamentFeature.removePerson(world.app, guild.id, id);

const WAYS_OUT = {
  '`remove` in the channel': ({ mia }, person) => remove(mia, person),
  '`remove` in the thread': ({ mia, thread }, person) => remove(mia.in(thread()), person),
  '`ban`': ({ mia }, user) => mia.type('tictactoe-admin ban', { user }),
  async 'a ban that stops the game first'(scene, person, gameId) {
    await storeBan(scene, person);
    await stopGame(scene.world.app, gameId);
    await scene.world.idle();
    await takeOut(scene, person);
  },
  async 'a ban that stops the game last'(scene, person, gameId) {
    scene.world.app.uptime.interrupt('No job is to run.');
    await storeBan(scene, person);
    await takeOut(scene, person);
    await stopGame(scene.world.app, gameId);
  },
};

test.each(Object.keys(WAYS_OUT))('after %s, the opponent has both points, and no game counts', async (way) => {
  const scene = await startTournament(4);
  const { world, lobby, latest, boards, playersOf, overview, saying, pinged, playOut } = scene;
  const [board] = boards();
  const [x, o] = playersOf(board);
  await pressAll([x, o], board, [0, 1, 2]);
  const { id } = await world.gameOn(board);
  await WAYS_OUT[way](scene, o, id);
  await world.pass(3);

  expect([isClosed(latest(board)), (await world.gameOn(board)).ending]).toEqual([
    true,
    { reason: 'stopped', winner: null, at: expect.any(Number) },
  ]);
  expect(await world.database.all('SELECT * FROM player_records')).toEqual([]);
  expect(rowsIn(await overview())[0]).toBe(`**#1** ${x.user.username} · 2 (0)`);
  expect(saying(/has been removed.*wins their remaining games/s).map(pinged)).toEqual([[x.user.username]]);
  expect(await privately(o.press(lobby, 'My status'))).toContain('You have been removed');
  await playOut();
  expect(boards().filter((message) => textOf(message).includes(o.mention))).toHaveLength(1);
  expect(saying(/wins the tournament/)).toHaveLength(1);
});

test("a ban in one server leaves a person's tournament in another alone", async () => {
  const scene = await openTournament(3);
  await takeOut({ ...scene, guild: { id: '1' } }, scene.people[1]);
  expect(await scene.overview()).toContain('3/64');
});

test('a banned person can neither open, join nor start a tournament', async () => {
  const scene = await openTournament(4);
  const { discord, guild, people, lobby, eve, overview } = scene;
  for (const person of [eve, people[0]]) await storeBan(scene, person);
  const attempts = [
    eve.in(discord.channel(guild)).type('tictactoe tournament'),
    eve.press(lobby, 'Join'),
    people[0].press(lobby, 'Start'),
  ];
  for (const attempt of attempts) expect(await privately(attempt)).toMatch(/banned/);
  expect(await overview()).toContain('4/64');
});

test('a ban that comes while the host is asked about a Join wins, and the host is not asked again', async () => {
  const scene = await openTournament(1);
  const { world, eve, lobby, overview } = scene;
  const asked = [];
  world.app.hooks = {
    ...world.app.hooks,
    async admit(userId) {
      asked.push(userId);
      await storeBan(scene, eve);
    },
  };
  for (let click = 0; click < 2; click++) expect(await privately(eve.press(lobby, 'Join'))).toMatch(/banned/);
  expect([asked, await overview()]).toEqual([[eve.id], expect.stringContaining('1/64')]);
});
