// A rating can be won only by playing well, and a rank kept only by playing on.
import { expect, test } from 'vitest';
import { channelAccess } from '../../src/discord/messages/access.js';
import { transact } from '../../src/games/save.js';
import { arrangeGame } from '../../src/games/start.js';
import { isProvisional, UNRATED } from '../../src/records/records.js';
import { textOf } from '../fake-discord/view.js';
import { duel, pressAll, privately, start, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const DAY = 86_400;
const isX = (person, board) => /<@\d+>/.exec(textOf(board))[0] === person.mention;
const leaderboardOf = async (person, options) => textOf(await person.type('tictactoe leaderboard', options));

test.each([
  [{ open: true, first: 'me' }, 'Casual, as a side was chosen'],
  [{ variant: 'vanishing', first: 'me' }, 'Casual, as a side was chosen'],
  [{ variant: 'vanishing', first: 'opponent' }, 'Casual, as a side was chosen'],
  [{ first: 'me' }, 'Rated'],
  [{ open: true, variant: 'vanishing', first: 'random' }, 'Rated'],
  [{ open: true, first: 'me', rated: false }, '· Casual ·'],
])('the challenge %j is: %s', async (options, terms) => {
  const { ann, bob } = await startWorld();
  expect(textOf(await start(ann, { ...(!options.open && { opponent: bob }), ...options }))).toContain(terms);
});

test('X goes to whoever has had it less, and aborting as O changes nothing', async () => {
  const { discord, ann } = await startWorld();
  const sides = [];
  for (let game = 0; game < 12; game++) {
    const { channel, bob } = discord.table();
    const [here, invitation] = [ann.in(channel), await start(ann.in(channel), { open: true, variant: 'vanishing' })];
    expect(textOf(invitation)).toContain('whoever has had it less');
    const board = await bob.press(invitation, 'Accept');
    sides.push(isX(ann, board) ? 'X' : 'O');
    if (isX(ann, board)) await pressAll([here, bob], board, X_WINS);
    // She aborts every game as O but the tenth.
    else if (game === 9) await pressAll([bob, here], board, X_WINS);
    else await here.type('tictactoe resign');
  }
  expect(sides.slice(0, 10).join('')).toMatch(/^O*XO+$/);
  expect(sides.slice(10).join('')).not.toBe('XX');
});

test('level players get their sides by lot', async () => {
  const { discord } = await startWorld();
  const sides = new Set();
  for (let game = 0; game < 12; game++) {
    const { ann, bob } = discord.table();
    sides.add(isX(ann, await bob.press(await start(ann, { opponent: bob }), 'Accept')));
  }
  expect(sides.size).toBe(2);
});

test('a rematch swaps the sides and stays rated, but aborting it does not swap them back', async () => {
  const { world, ann, bob } = await startWorld();
  const rematchOf = async (board) => bob.press(await ann.press(board, 'Rematch'), 'Accept');
  let board = await bob.press(await start(ann, { opponent: bob, variant: 'vanishing' }), 'Accept');
  const [x, o] = isX(ann, board) ? [ann, bob] : [bob, ann];
  await pressAll([x, o], board, X_WINS);
  for (let abort = 0; abort < 4; abort++) {
    board = await rematchOf(board);
    expect(await world.gameOn(board)).toMatchObject({ rated: true, players: { X: o.id }, series: { X: 0, O: 1 } });
    board = await x.type('tictactoe resign');
  }
});

test('someone without a rank is told what they lack, and the leaderboard opens where there are ratings', async () => {
  const { ann, bob, eve, dan } = await startWorld();
  expect(await privately(ann.type('tictactoe leaderboard'))).toContain('Nobody has a rating');
  expect(await privately(ann.type('tictactoe stats'))).toContain('No finished games');
  for (const opponent of [bob, eve, bob, eve]) await duel(ann, opponent, X_WINS, { variant: 'misere' });
  expect(await leaderboardOf(ann)).toMatch(/Misère.*For a rank: 1 more rated game and 1 more opponent\./s);
  expect(await leaderboardOf(bob)).toContain('3 more rated games and 2 more opponents');
  await duel(ann, dan, X_WINS, { variant: 'misere' });
  expect(await leaderboardOf(ann)).not.toContain('For a rank');
});

test('a rank lapses after 90 idle days, and returns with the next rated game', async () => {
  const { world, ann, bob, eve, dan } = await startWorld();
  for (const opponent of [bob, eve, dan, bob, eve]) await duel(ann, opponent, X_WINS);
  const jump = (days) => Object.assign(world, { time: world.time + days * DAY * 1000 }).tick();
  await jump(89);
  expect(await leaderboardOf(ann)).toContain('**#1** ann');
  await jump(1);
  expect(await leaderboardOf(ann)).toMatch(/ann has no rank yet.*After 90 days/s);
  expect(await leaderboardOf(bob)).not.toContain('#1');
  await duel(ann, bob, X_WINS);
  expect(await leaderboardOf(ann)).toContain('**#1** ann');
});

test('a certain rating becomes provisional again while it is not used', () => {
  const rating = { ...UNRATED, deviation: 60, playedAt: 0 };
  expect([0, 300, 3 * 365].map((days) => isProvisional(rating, days * DAY * 1000))).toEqual([false, false, true]);
});

test('the judge says who has won, and gives no advice on an unfinished board', async () => {
  const { ann } = await startWorld();
  expect(textOf(await ann.type('tictactoe judge', { board: 'XXX/OO./...' }))).toContain('X wins');
  expect(textOf(await ann.type('tictactoe judge', { board: 'XX./OO./...' }))).not.toMatch(
    /force|best|row 1, column 3/i,
  );
});

test('many challenges at once bring no more games as X', async () => {
  const { discord, ann } = await startWorld();
  const boards = [];
  for (let game = 0; game < 10; game++) {
    const { channel, bob } = discord.table();
    boards.push(
      await bob.press(await start(ann.in(channel), { open: true, variant: 'vanishing', pace: 'slow' }), 'Accept'),
    );
  }
  expect(boards.filter((board) => isX(ann, board))).toHaveLength(1);
});

test('an arranged game of vanishing is casual for someone who keeps playing only as X', async () => {
  const { world, discord, guild, channel, ann, bob } = await startWorld();
  world.app.scheduler.register({ kind: 'over', run: async () => undefined });
  const rated = [];
  for (let game = 0; game < 4; game++) {
    const place = { channelId: channel.id, guildId: guild.id, channelLocale: 'en-US', messageId: null };
    const sender = { ...place, id: discord.snowflake(), access: channelAccess(true) };
    const match = { players: { X: ann.id, O: bob.id }, variant: 'vanishing', pace: 'normal', endJob: 'over', tag: 1 };
    const arranged = await arrangeGame(world.app, sender, match);
    await transact(world.app, (tx) => tx.save(undefined, arranged, sender));
    await world.idle();
    await pressAll([ann, bob], discord.messages.in(channel).at(-1), X_WINS);
    rated.push(arranged.rated);
  }
  expect(rated).toEqual([true, true, false, false]);
});
