import { expect, test } from 'vitest';
import { cellsOf, controlsOf, isClosed, textOf } from '../fake-discord/view.js';
import { configure, duel, privately, publicly, start, X_WINS } from '../support/gestures.js';
import { scratchFolder } from '../support/scratch.js';
import { startWorld } from '../support/world.js';

const SLOW = { pace: 'slow' };
const HOUR = 3600;

const onFile = () => ({ database: `${scratchFolder()}/games.db` });

test.each([
  ['normal', 'The pace is normal: 5 minutes a move.', 120, 300],
  ['blitz', 'This is blitz: 15 seconds a move.', 120, 15],
  ['slow', 'This is a slow game: 1 day a move.', 24 * HOUR, 24 * HOUR],
])('the pace %s is stated, sets the clocks, and is kept by a rematch', async (pace, line, toAccept, toMove) => {
  const { world, ann, bob } = await startWorld();
  const secondsLeft = async (message) => ((await world.gameOn(message)).deadline - world.time) / 1000;
  const offer = await ann.press(await duel(ann, bob, X_WINS, { pace }), 'Rematch');
  expect([textOf(offer), await secondsLeft(offer)]).toEqual([expect.stringContaining(line), toAccept]);
  expect(await secondsLeft(await bob.press(offer, 'Accept'))).toBe(toMove);
});

test('a slow game takes no place and no seat, and is never against the bot', async () => {
  const { ann, bob, eve } = await startWorld();
  await duel(ann, bob, [], SLOW);
  await duel(ann, bob);
  await duel(ann, eve, [], SLOW);
  expect(await privately(eve.type('tictactoe start', SLOW))).toContain('only between people');
});

test('in a channel, a person has one slow game with each opponent and one open challenge', async () => {
  const { discord, guild, ann, bob } = await startWorld();
  const [open, named] = [await start(ann, { open: true, ...SLOW }), await start(ann, { opponent: bob, ...SLOW })];
  expect(await privately(ann.type('tictactoe start', { open: true, ...SLOW }))).toContain('one open slow challenge');
  expect(await privately(ann.type('tictactoe start', { opponent: bob, ...SLOW }))).toContain(named.id);
  await publicly(bob.press(open, 'Accept'));
  expect(await privately(bob.press(named, 'Accept'))).toContain(open.id);
  await start(ann.in(discord.channel(guild)), { opponent: bob, ...SLOW });
});

test('a person has at most 20 slow games, also when asking twice at once, and challenges to them do not count', async () => {
  const { world, discord, guild, ann, bob } = await startWorld();
  const challenge = (person) => person.in(discord.channel(guild)).type('tictactoe start', { open: true, ...SLOW });
  const fromBob = await start(bob, { opponent: ann, ...SLOW });
  for (let count = 0; count < 19; count++) {
    await publicly(challenge(ann));
    await world.pass(1, { runsJobs: false });
  }
  const answers = await Promise.all([challenge(ann), challenge(ann)]);
  expect(answers.filter((answer) => textOf(answer).includes('at most 20 slow games'))).toHaveLength(1);
  expect(await privately(ann.press(fromBob, 'Accept'))).toContain('at most 20');

  const list = await ann.type('tictactoe games');
  expect(textOf(list).split('\n').slice(1, 3)).toEqual([
    '-# Page 1 of 3',
    expect.stringContaining('has challenged you'),
  ]);
  await ann.press(await ann.press(list, 'Next'), 'Cancel');
  await publicly(ann.press(fromBob, 'Accept'));
});

test('a typed command that fits several games asks which, and takes the opponent option', async () => {
  const { discord, ann, bob, eve, mia } = await startWorld();
  await duel(ann, bob, [], SLOW);
  await duel(ann, eve, [0, 4], SLOW);
  await start(ann, { variant: '4x4' });
  const move = (options) => ann.type('tictactoe move', { row: 1, column: 3, ...options });

  for (const reply of [move, () => ann.type('tictactoe resign'), () => ann.type('tictactoe board')]) {
    expect(await privately(reply())).toContain('several games');
  }
  expect(cellsOf(await publicly(ann.press(await move(), '2')))).toBe('X...O....');
  expect(cellsOf(await publicly(move({ opponent: bob })))).toBe('..X......');
  expect(await privately(move({ opponent: mia }))).toContain('no game with that opponent');
  expect(cellsOf(await ann.type('tictactoe resign', { opponent: discord.bot }))).toHaveLength(16);
});

test('the list has the games of this server, those that wait for the person first, with deadlines and links', async () => {
  const { world, discord, ann, bob, eve } = await startWorld();
  expect(await privately(ann.type('tictactoe games'))).toContain('no game or challenge here');
  const theirs = await duel(ann, bob, [0], SLOW);
  await world.pass(10);
  const hers = await duel(ann, eve, [], SLOW);
  const abroad = await start(ann.in(discord.channel(null)));

  const list = await ann.type('tictactoe games');
  const idsIn = (message) => textOf(message).match(/(?<=\/)\d+$/gm);
  expect(idsIn(list)).toEqual([hers.id, theirs.id]);
  expect(textOf(list)).toContain(`<t:${world.time / 1000 + 24 * HOUR}:R>`);
  expect(idsIn(await ann.press(list, 'Show 1 more from elsewhere'))).toEqual([abroad.id, hers.id, theirs.id]);
});

test.each([
  ['its board was deleted', ({ discord, board }) => discord.messages.delete(board), 'timeout'],
  ['its thread is locked', ({ channel }) => Object.assign(channel, { isArchived: true, isLocked: true }), 'aborted'],
  ['its channel was deleted', ({ channel }) => Object.assign(channel, { isDeleted: true }), 'aborted'],
  ['the bot was removed', ({ channel }) => Object.assign(channel, { isHidden: true }), 'aborted'],
])('if %s, a slow game can be resigned from elsewhere or runs out, and leaves no job', async (_, harm, reason) => {
  const { world, discord } = await startWorld({ defaults: { slowTurnSeconds: HOUR } });
  const { channel, ann, bob, eve } = discord.table({ type: 11 });
  const boards = [await duel(ann, bob, [0, 4], SLOW), await duel(eve, bob, [0, 4], SLOW)];
  await world.pass(1000, { runsJobs: false });
  for (const board of boards) harm({ discord, channel, board });
  await world.tick();

  const inDm = ann.in(discord.channel(null));
  const list = await inDm.press(await inDm.type('tictactoe games'), 'Show 1 more from elsewhere');
  expect(await privately(inDm.press(await inDm.press(list, 'Resign'), 'Yes, resign'))).toBe('You have resigned.');
  for (const seconds of [2100, 600]) await world.pass(seconds);
  const endings = await Promise.all(boards.map(async (board) => (await world.gameOn(board)).ending.reason));
  expect([endings, await world.database.all('SELECT * FROM jobs')]).toEqual([['resignation', reason], []]);
  expect(discord.api.invalidRequests.length).toBeLessThanOrEqual(7);
});

test('forget offers to resign every live game, and then erases', async () => {
  const { latest, ann, bob, eve, mia } = await startWorld();
  const boards = [
    await duel(ann, bob, [0, 4], SLOW),
    await start(ann, { opponent: eve, ...SLOW }),
    await start(mia, { opponent: ann }),
  ];
  const question = await ann.type('tictactoe forget');
  expect(textOf(question)).toContain('2 games or challenges');
  expect(await privately(ann.press(question, 'Yes, resign and erase'))).toContain('have been erased');
  expect(boards.map((board) => /resigned|cancelled|declined/.exec(textOf(latest(board)))?.[0])).toEqual([
    'resigned',
    'cancelled',
    'declined',
  ]);
  expect(textOf(await bob.type('tictactoe stats'))).toContain('1 win');
});

test('a game that began after the question is not resigned without asking', async () => {
  const { latest, ann } = await startWorld();
  const question = await ann.type('tictactoe forget');
  const board = await start(ann);
  expect(controlsOf(await ann.press(question, 'Yes, erase my records'))).toContain('Yes, resign and erase');
  expect(isClosed(latest(board))).toBe(false);
});

test.each([
  [0.5, 300],
  [1.5, 1000],
])('after %f hours of downtime, a slow game that ran out has %i seconds more', async (hours, grace) => {
  const { world, latest, ann, bob } = await startWorld({ ...onFile(), defaults: { slowTurnSeconds: 1000 } });
  const board = await duel(ann, bob, [0, 4], SLOW);
  await world.tick();
  await world.restart({ downSeconds: hours * HOUR });
  await world.tick();
  // A second, short restart must not make the bot forget the long outage.
  await world.restart();
  await world.tick();
  await world.pass(grace - 1);
  expect(isClosed(latest(board))).toBe(false);
  await world.pass(1);
  expect(textOf(latest(board))).toContain('ran out of time');
});

test('the invitation to a slow game says when no late ping can come', async () => {
  const { discord, ann, bob, mia } = await startWorld();
  const invite = async (table) => textOf(await start(table.ann, { open: true, ...SLOW }));
  expect(await invite({ ann })).not.toMatch(/ping/i);
  for (const traits of [
    { denied: ['send'] },
    { type: 11, denied: ['sendInThreads'] },
    { isVisited: true, guild_id: undefined },
  ]) {
    expect(await invite(discord.table(traits))).toContain('may not post here');
  }
  await configure(mia, { pings: false });
  expect(await invite({ ann: bob })).toContain('Pings are turned off');
});

test('a typed move passes over a challenge, and between games with one opponent goes where it is the turn', async () => {
  const { ann, bob } = await startWorld();
  await duel(ann, bob, [0, 4], SLOW);
  await start(ann, { open: true, ...SLOW });
  expect(cellsOf(await ann.type('tictactoe move', { row: 3, column: 3 }))).toBe('X...O...X');
  await duel(ann, bob);
  expect(await privately(ann.type('tictactoe resign', { opponent: bob }))).toContain('with that opponent');
  expect(cellsOf(await ann.type('tictactoe move', { row: 1, column: 2, opponent: bob }))).toBe('.X.......');
});

test('forget asks again if there is a game more, and leaves no challenge that names the person', async () => {
  const { world, latest, ann, bob, eve } = await startWorld();
  await duel(ann, bob, [], SLOW);
  const question = await ann.type('tictactoe forget');
  const later = await duel(ann, eve, [0, 4], SLOW);
  expect(await privately(ann.press(question, 'Yes, resign and erase'))).toContain('2 games');
  expect(isClosed(latest(later))).toBe(false);

  const { mia } = world.discord.table();
  const challenge = await start(bob, { opponent: mia, ...SLOW });
  await mia.press(await mia.type('tictactoe forget'), 'Yes, erase my records');
  expect(JSON.stringify(await world.gameOn(challenge))).not.toContain(mia.id);
});
