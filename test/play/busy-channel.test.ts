import { expect, test } from 'vitest';
import { NO_HOOKS } from '../../src/games/service.js';
import { isChannelRoute } from '../fake-discord/api.js';
import { BAD_GATEWAY, DROPPED } from '../fake-discord/errors.js';
import {
  buttonsOf,
  cellsOf,
  controlsOf,
  gridOf,
  isClosed,
  isPrivate,
  openCellsOf,
  pingedBy,
  textOf,
} from '../fake-discord/view.js';
import { configure, duel, privately, publicly, solo, start, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const refused = (person, options) => person.type('tictactoe start', options);
const threadsOf = (discord) => [...discord.channels.values()].filter((channel) => channel.parent_id);

test.each([
  ['the bot', {}, () => ({}), ['Play privately', 'Play in a thread']],
  ['a person', {}, (eve) => ({ opponent: eve }), ['Play in a thread']],
  [
    'a person, where the bot may open no thread',
    { denied: ['threads'] },
    (eve) => ({ opponent: eve }),
    ['Play privately'],
  ],
  ['the bot, where members may open no thread', { deniedToMembers: ['threads'] }, () => ({}), ['Play privately']],
  ['the bot, in a thread', { type: 11 }, () => ({}), ['Play privately']],
  ['the bot, in a user install', { isVisited: true }, () => ({}), ['Play privately']],
])('a busy channel offers what will work to someone who asks for %s', async (_, traits, optionsFor, offers) => {
  const { world, discord } = await startWorld();
  const { ann, bob, eve } = discord.table(traits);
  await start(ann);
  const busy = await refused(bob, optionsFor(eve));
  expect(controlsOf(busy)).toEqual(offers);
  await bob.press(busy, offers[0]);
  const [game] = await world.store.games.ofPlayer(bob.id);
  expect([game.message.id, discord.api.invalidRequests]).toEqual([expect.any(String), []]);
});

test('a private game has the typed options, takes no place, and stays private to its rematch', async () => {
  const { world, ann, bob, eve } = await startWorld();
  const first = await start(ann);
  const busy = await refused(bob, { variant: '4x4', difficulty: 'hard', first: 'opponent', pace: 'blitz' });
  const board = await bob.press(busy, 'Play privately');
  expect([isPrivate(board), gridOf(board).length]).toEqual([true, 16]);
  expect(await world.gameOn(board)).toMatchObject({ level: 'hard', players: { O: bob.id }, turnMs: 15_000 });
  expect(await privately(bob.press(busy, 'Play privately'))).toContain('a game of yours');

  await ann.press(first, 'Resign');
  expect(await privately(eve.type('tictactoe board'))).toContain('no game in this channel');
  await start(eve);
  const again = await bob.type('tictactoe board');
  const closed = await bob.press(again, 'Resign');
  const rematch = await bob.press(closed, 'Rematch');
  expect([again, closed, rematch].map(isPrivate)).toEqual([true, true, true]);
  expect(openCellsOf(rematch)).toHaveLength(16);
});

test('a private board that runs out of time is closed through its token alone', async () => {
  const { world, discord, latest, ann, bob } = await startWorld();
  await duel(ann, discord.person('cat', ann.channel), [], { pace: 'normal' });
  const board = await bob.press(await refused(bob, { pace: 'blitz' }), 'Play privately');
  discord.api.intercept((call) => void (isChannelRoute(call) && discord.violations.push(call.path)));
  await world.pass(16);
  expect(isClosed(latest(board))).toBe(true);
});

test('a double tap opens one public thread, where the challenge pings and can be played', async () => {
  const { discord, ann, bob, eve } = await startWorld();
  await start(ann);
  const busy = await refused(bob, { opponent: eve, first: 'me', rated: false });
  const answers = await Promise.all([0, 1].map(() => bob.click(busy, 'Play in a thread').reply()));

  const [thread, ...others] = threadsOf(discord);
  expect([thread.type, thread.name, others]).toEqual([11, 'Tic-tac-toe: bob', []]);
  expect(answers.map(textOf).join()).toContain(`/${thread.id}`);
  const [invitation] = discord.messages.in(thread);
  expect([pingedBy(invitation), textOf(invitation)]).toEqual([[eve.id], expect.stringContaining('Casual')]);
  await eve.in(thread).press(invitation, 'Accept');
  expect(cellsOf(await bob.in(thread).press(invitation, 4))).toBe('....X....');
});

test('no thread is opened for a game that the host or the cooldown refuses, and one that fails costs nothing', async () => {
  let verdict = null;
  const { discord, ann, bob, mia } = await startWorld({
    hooks: { ...NO_HOOKS, admit: async () => verdict ?? undefined },
  });
  await configure(mia, { 'cooldown-seconds': 600 });
  await start(ann);
  const busy = await refused(bob);
  verdict = { refused: 'byHost', message: 'No coins.' };
  expect(await privately(bob.press(busy, 'Play in a thread'))).toBe('No coins.');
  verdict = null;
  discord.api.fail(isChannelRoute, { status: 400, body: { code: 160006, message: 'Too many threads' } });
  expect(await privately(bob.press(busy, 'Play in a thread'))).toContain('could not be opened');
  expect(await privately(bob.press(busy, 'Play in a thread'))).toContain('in a new thread');

  expect(await privately(bob.press(await refused(bob), 'Play in a thread'))).toContain('a pause between games');
  expect(threadsOf(discord)).toHaveLength(1);
});

test('a game against the bot gives up its place after a minute without a move, and a game between people never', async () => {
  const { world, discord, ann, bob, eve } = await startWorld();
  const idle = await solo(ann, [4]);
  await world.pass(59);
  await privately(refused(bob));
  await world.pass(1);
  await duel(bob, eve);
  await publicly(ann.press(idle, openCellsOf(idle)[0]));
  await world.pass(120);
  expect(await privately(refused(discord.person('cat', ann.channel)))).toContain('busy');
});

test('for a minute, a rematch between people is allowed although someone has slipped in', async () => {
  const { world, discord, ann, bob, eve } = await startWorld();
  const finished = await duel(ann, bob, X_WINS);
  await duel(eve, discord.person('cat', ann.channel));
  await world.pass(60);
  const offer = await publicly(ann.press(finished, 'Rematch'));
  await ann.press(offer, 'Cancel');
  await world.pass(1);
  expect(await privately(ann.press(finished, 'Rematch'))).toContain('busy');
});

test.each([
  [{}, {}, true],
  [{ first: 'me' }, { first: 'opponent' }, true],
  [{ first: 'me' }, { first: 'random' }, true],
  [{ pace: 'slow' }, { pace: 'slow' }, true],
  [{ first: 'me' }, { first: 'me' }, false],
  [{}, { variant: '4x4' }, false],
  [{}, { pace: 'blitz' }, false],
  [{}, { rated: false }, false],
])('a challenge with %j that is crossed by one with %j is accepted: %s', async (hers, his, isAccepted) => {
  const { world, ann, bob } = await startWorld();
  const invitation = await start(ann, { opponent: bob, ...hers });
  const answer = await refused(bob, { opponent: ann, ...his });
  expect([isPrivate(answer), gridOf(answer).length > 0]).toEqual([!isAccepted, isAccepted]);
  const games = await world.liveGames(ann.channel);
  expect(games).toMatchObject([{ state: isAccepted ? 'playing' : 'invited' }]);
  expect(games[0].message.id).toBe(isAccepted ? answer.id : invitation.id);
});

test('two people who challenge each other at the same moment get one game', async () => {
  const { world, ann, bob } = await startWorld();
  await Promise.all([start(ann, { opponent: bob }), start(bob, { opponent: ann })]);
  expect(await world.liveGames(ann.channel)).toMatchObject([{ state: 'playing' }]);
});

test("accepting withdraws one's own challenge, unless either is slow", async () => {
  const { latest, ann, bob, eve } = await startWorld({ defaults: { gamesPerChannel: 3 } });
  const [normal, slow] = [await start(bob, { open: true }), await start(bob, { open: true, pace: 'slow' })];
  await publicly(bob.press(await start(eve, { open: true, pace: 'slow' }), 'Accept'));
  expect(controlsOf(latest(normal))).toContain('Accept');
  await publicly(bob.press(await start(ann, { open: true }), 'Accept'));
  expect(textOf(latest(normal))).toContain('cancelled');
  expect(controlsOf(latest(slow))).toContain('Accept');
});

test('one tap gives up a game against the bot for a challenge, but only if the challenge is still there', async () => {
  const { latest, ann, bob } = await startWorld({ defaults: { gamesPerChannel: 2 } });
  const own = await solo(bob, [4]);
  const withdrawn = await start(ann, { opponent: bob });
  const late = await bob.press(withdrawn, 'Accept');
  await ann.press(withdrawn, 'Cancel');
  await bob.press(late, 'Give it up and go on');
  expect(isClosed(latest(own))).toBe(false);

  const seated = await bob.press(await start(ann, { opponent: bob }), 'Accept');
  expect(openCellsOf(await publicly(bob.press(seated, 'Give it up and go on')))).toHaveLength(9);
  expect(textOf(latest(own))).toContain('resigned');
});

test('the same tap starts the game that was typed, and an old one gives up no later game', async () => {
  const { latest, ann } = await startWorld();
  const own = await solo(ann, [4]);
  const seated = await refused(ann, { variant: '5x5' });
  const next = await publicly(ann.press(seated, 'Give it up and go on'));
  expect([gridOf(next).length, isClosed(latest(own))]).toEqual([25, true]);
  const again = await ann.press(seated, 'Give it up and go on');
  expect([isPrivate(again), isClosed(latest(next))]).toEqual([true, false]);
  expect(gridOf(await publicly(ann.press(again, 'Show my game')))).toHaveLength(25);
});

test('a game between people is never given up by that tap', async () => {
  const { ann, bob } = await startWorld();
  await duel(ann, bob);
  expect(controlsOf(await refused(ann))).toEqual(['Show my game', 'Play in a thread']);
});

test('a spectator gets a private copy that cannot be pressed, and the board stays where it is', async () => {
  const { world, ann, bob, eve } = await startWorld();
  const board = await duel(ann, bob, [0, 4]);
  const before = await world.gameOn(board);
  for (const options of [{}, { opponent: bob }]) {
    const copy = await eve.type('tictactoe board', options);
    expect([isPrivate(copy), cellsOf(copy), textOf(copy)]).toEqual([
      true,
      'X...O....',
      expect.stringContaining(board.id),
    ]);
    expect(buttonsOf(copy).filter(({ disabled }) => !disabled)).toEqual([]);
  }
  expect(await world.gameOn(board)).toEqual(before);
});

test('a refusal names its next step as a command that can be tapped', async () => {
  const { discord, ann } = await startWorld();
  const { id } = discord.commands.named('tictactoe');
  expect(await privately(ann.type('tictactoe board'))).toContain(`</tictactoe start:${id}>`);
  expect(await privately(ann.press(await ann.type('tictactoe help'), 'Ways to play'))).toContain(
    `</tictactoe games:${id}>`,
  );
});

test('the settings say which permissions are missing here, what that costs, and how to add them', async () => {
  const { discord, mia } = await startWorld();
  expect(await configure(mia)).not.toContain('permissions');
  const settings = await configure(discord.table({ denied: ['send', 'threads'] }).mia);
  expect(settings.match(/^- \*\*.*?\*\*/gm)).toEqual(['- **Send Messages**', '- **Create Public Threads**']);
  expect(settings).toMatch(/ping only within 15 minutes.*permissions=309237746688/s);
});

test('an old button under a refusal does not post a game that has ended', async () => {
  const { ann } = await startWorld();
  const own = await start(ann);
  const seated = await refused(ann);
  await ann.press(own, 'Resign');
  expect(await privately(ann.press(seated, 'Show my game'))).toContain('already over');
});

test('the offers work in a channel that is over its cap, also for someone whose own idle game is in the way', async () => {
  const { world, latest, ann, bob, eve, dan, mia } = await startWorld();
  const idle = await start(mia);
  await world.pass(60);
  const finished = await duel(ann, bob, X_WINS);
  await start(eve, { opponent: dan });
  await ann.press(finished, 'Rematch');
  expect(await privately(refused(dan))).toContain('busy');
  expect(await privately(refused(bob))).toContain(`${ann.mention} has challenged you`);

  const busy = await mia.press(await refused(mia), 'Give it up and go on');
  expect(controlsOf(busy)).toContain('Allow 3 games per channel');
  expect([gridOf(await mia.press(busy, 'Play privately')).length, isClosed(latest(idle))]).toEqual([9, true]);
});

test('a second delivery of the tap for a thread gets no answer, and a challenge there waits until it is posted', async () => {
  const { world, discord, ann, bob, eve } = await startWorld();
  await duel(ann, discord.person('cat', ann.channel));
  const isBoard = (call) => isChannelRoute(call) && call.path.endsWith('/messages');
  const mend = discord.api.fail(isBoard, { status: 503, body: { code: 0 } }, { times: Infinity });
  const tap = bob.click(await refused(bob, { opponent: eve }), 'Play in a thread');
  await discord.deliver(tap);
  expect([tap.callbacks.length, textOf(tap.shown)]).toEqual([1, expect.stringContaining('in a new thread')]);
  await world.pass(130);
  mend();
  await world.pass(10);
  expect(controlsOf(discord.messages.in(threadsOf(discord)[0])[0])).toContain('Accept');
});

test.each([
  ['text', 0, 11],
  ['announcement', 5, 10],
])('a thread in a %s channel has its type, its requester and a clean name', async (_, type, threadType) => {
  const { discord } = await startWorld();
  const { guild, channel, ann } = discord.table({ type });
  const bob = discord.person('b\u202Eo\nb', channel);
  await start(ann);
  await bob.press(await bob.type('tictactoe start'), 'Play in a thread');
  expect(guild.channels.at(-1)).toMatchObject({
    type: threadType,
    memberIds: [bob.id],
    name: expect.stringContaining('bob'),
  });
});

test.each([BAD_GATEWAY, DROPPED])('a thread whose response was lost is not opened again', async (fault) => {
  const { discord, guild, ann, bob } = await startWorld();
  await start(ann);
  discord.api.fail(({ path }) => path.endsWith('/threads'), fault, { isApplied: true });
  await privately(bob.press(await bob.type('tictactoe start'), 'Play in a thread'));
  expect(guild.channels.filter(({ parent_id }) => parent_id)).toHaveLength(1);
});
