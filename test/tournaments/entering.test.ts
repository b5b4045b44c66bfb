import { expect, test, vi } from 'vitest';
import { NO_HOOKS } from '../../src/games/service.js';
import { upTo } from '../../src/rules/board.js';
import { isCallback } from '../fake-discord/api.js';
import { UNKNOWN_INTERACTION } from '../fake-discord/errors.js';
import { controlsOf, isPrivate, textOf } from '../fake-discord/view.js';
import { configure, privately, publicly } from '../support/gestures.js';
import { startWorld } from '../support/world.js';
import { openTournament } from './support.js';

const OPEN = 'tictactoe tournament';

test('one command opens a tournament, which says what will be played', async () => {
  const { ann } = await startWorld();
  const lobby = await publicly(ann.type(OPEN));
  expect(controlsOf(lobby)).toEqual(['Join', 'Leave', 'Start', 'Cancel']);
  expect(textOf(lobby)).toMatch(/Tournament: Vanishing.*5 minutes.*can start it once 3 people have joined.*0\/64/s);
});

test('each refusal to open one names its cause', async () => {
  const { discord, world, ann, bob, mia } = await startWorld();
  const elsewhere = (traits) => privately(discord.table(traits).ann.type(OPEN));
  expect(await elsewhere({ guild: null })).toContain('not a DM');
  expect(await elsewhere({ isVisited: true })).toContain('not a member of this server');
  expect(await elsewhere({ denied: ['send'] })).toMatch(/: Send Messages$/);
  expect(await elsewhere({ type: 11, denied: ['sendInThreads'] })).toMatch(/: Send Messages in Threads$/);
  expect(await privately(ann.type(OPEN, { rounds: 11 }))).toContain('`rounds` must be a whole number from 1 to 10');
  expect(await privately(ann.type(OPEN, { 'starts-in': 10_081 }))).toContain('from 1 to 10080');

  await configure(mia, { 'cooldown-seconds': 60 });
  const lobby = await publicly(ann.type(OPEN));
  await world.pass(4);
  expect(await privately(bob.type(OPEN))).toMatch(new RegExp(`already has a tournament: \\S+/${lobby.id}\n`));
  expect(await privately(ann.in(discord.table().channel).type(OPEN))).toContain('asks for a pause');
});

test('of commands that arrive together, or twice, one opens a tournament', async () => {
  const { discord, channel, ann, bob } = await startWorld();
  const first = ann.command(OPEN);
  await Promise.all([first.reply(), discord.deliver(first), bob.type(OPEN)]);
  expect(first.callbacks).toHaveLength(1);
  expect(
    discord.messages
      .in(channel)
      .map((message) => controlsOf(message).length)
      .sort(),
  ).toEqual([0, 4]);
});

test('70 people who each click Join twice at once are all answered, 64 are counted, and two edits show it', async () => {
  const { discord, world, channel, ann, latest } = await startWorld();
  const lobby = await ann.type(OPEN);
  let edits = 0;
  discord.api.intercept(({ method }) => void (method === 'PATCH' && edits++));
  const crowd = upTo(70).map((index) => discord.person(`p${index}`, channel));
  const answers = await Promise.all([...crowd, ...crowd].map((person) => privately(person.press(lobby, 'Join'))));
  const count = (pattern) => answers.filter((answer) => pattern.test(answer)).length;
  expect([/You are in/, /already joined/, /is full/].map(count)).toEqual([64, 64, 12]);
  await world.pass(3);
  await world.pass(3);
  expect([textOf(latest(lobby)).match(/\bp\d+/g).length, edits]).toEqual([64, 2]);
});

test('people come and go until the organiser or a manager starts it with at least three', async () => {
  const { people, lobby, mia, eve, channel, overview, openBoards } = await openTournament(3);
  expect(await privately(eve.press(lobby, 'Leave'))).toContain('not joined');
  expect(await privately(people[2].press(lobby, 'Leave'))).toContain('You have left');
  expect(await overview()).toContain('2/64**\np0, p1\n');
  expect(await privately(people[0].press(lobby, 'Start'))).toContain('at least 3');
  await people[2].press(lobby, 'Join');
  for (const label of ['Start', 'Cancel'])
    expect(await privately(people[1].press(lobby, label))).toContain('organiser');
  channel.denied = ['send'];
  expect(await privately(mia.press(lobby, 'Start'))).toContain('Send Messages');
  channel.denied = [];

  const answers = await Promise.all([mia, people[0]].map((person) => privately(person.click(lobby, 'Start').reply())));
  expect(answers.map((answer) => answer.includes('already')).sort()).toEqual([false, true]);
  expect(openBoards()).toHaveLength(1);
});

test("Join runs the host's check of a seat", async () => {
  const asked = [];
  const admit = async (userId, game, reason) => {
    asked.push([game.players.X === userId, game.variant, reason]);
    return asked.length === 2 ? { refused: 'byHost', message: 'Members only.' } : undefined;
  };
  const { eve, lobby, overview } = await openTournament(1, {}, { hooks: { ...NO_HOOKS, admit } });
  expect(await privately(eve.press(lobby, 'Join'))).toBe('Members only.');
  expect(await overview()).toContain('1/64');
  expect(asked[1]).toEqual([true, 'classic', 'join']);
});

test('with starts-in it starts by itself, or tells those who joined that they were too few', async () => {
  const enough = await openTournament(4, { 'starts-in': 2 });
  await enough.world.pass(119);
  expect(enough.boards()).toEqual([]);
  await enough.world.pass(1);
  expect(enough.openBoards()).toHaveLength(2);

  const { world, saying, pinged, overview } = await openTournament(2, { 'starts-in': 1 });
  await world.pass(60);
  expect(saying(/fewer than 3 people had joined/).map(pinged)).toEqual([['p0', 'p1']]);
  expect(await overview()).toContain('did not take place');
});

test('without starts-in it lapses after an hour, quietly, and frees the channel', async () => {
  const { world, ann, lobby, latest, posts, overview } = await openTournament(3);
  await world.pass(3600);
  expect(await overview()).toContain('lapsed');
  expect([controlsOf(latest(lobby)), posts().length]).toEqual([[], 1]);
  await publicly(ann.type(OPEN));
});

test('Cancel asks first once others have joined', async () => {
  const { people, lobby, saying, overview } = await openTournament(2);
  const question = await people[0].press(lobby, 'Cancel');
  expect(await overview()).toContain('2/64');
  expect(await privately(people[0].press(question, 'Yes, cancel it'))).toContain('has been cancelled');
  expect([await overview(), saying(/cancelled/).length]).toEqual([expect.stringContaining('was cancelled'), 1]);

  const alone = await openTournament(1);
  expect(await privately(alone.people[0].press(alone.lobby, 'Cancel'))).toContain('has been cancelled');
});

test('a message that never arrived, or was deleted, is posted again', async () => {
  const { discord, world, channel, ann, bob } = await startWorld();
  const lobbies = () => discord.messages.in(channel).filter((message) => controlsOf(message).includes('Join'));
  discord.api.fail(isCallback, UNKNOWN_INTERACTION);
  await ann.type(OPEN);
  await world.pass(4);
  await bob.press(lobbies()[0], 'Join');

  discord.messages.delete(lobbies()[0]);
  await privately(ann.type(OPEN));
  await world.pass(3);
  expect(lobbies().map(textOf)).toEqual([expect.stringContaining('1/64**\nbob')]);
});

test('an answer that is still "thinking…" when the bot looks for it stays the only message', async () => {
  const { discord, world, channel, ann, bob } = await startWorld();
  const { settings, scheduler } = world.app;
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  settings.current = (guildId) => {
    delete settings.current;
    vi.advanceTimersByTime(1800);
    vi.useRealTimers();
    return settings.current(guildId);
  };
  const held = discord.api.hold(({ method }) => method === 'PATCH');
  const answer = ann.type(OPEN);
  const release = await held;
  await world.pass(4, { runsJobs: false });
  scheduler.tick();
  await scheduler.tasks.finish();
  release();

  await bob.press(await answer, 'Join');
  await world.pass(3);
  expect(
    discord.messages
      .in(channel)
      .filter((m) => !isPrivate(m))
      .map(textOf),
  ).toEqual([expect.stringContaining('1/64**\nbob')]);
});

test('Cancel is refused if the tournament has ended just before it', async () => {
  const { people, lobby, mia } = await openTournament(2);
  const questions = [await people[0].press(lobby, 'Cancel'), await mia.press(lobby, 'Cancel')];
  const answers = await Promise.all(
    [people[0], mia].map((person, index) => privately(person.press(questions[index], 'Yes, cancel it'))),
  );
  expect(answers.map((answer) => answer.includes('is over')).sort()).toEqual([false, true]);
});
