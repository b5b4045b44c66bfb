import { expect, test } from 'vitest';
import { textOf } from '../fake-discord/view.js';
import {
  BEATS_FIRST_FREE,
  configure,
  DRAW,
  duel,
  firstFree,
  O_WINS,
  privately,
  resignRated,
  solo,
  X_WINS,
} from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const statsOf = async (person, options) => textOf(await person.type('tictactoe stats', options));
const leaderboardOf = async (person, options) => textOf(await person.type('tictactoe leaderboard', options));

test('stats show results by variant and opponent, streaks, ratings and the score against the caller', async () => {
  const { ann, bob } = await startWorld({ random: firstFree });
  expect(await statsOf(ann)).toContain('No finished games yet.');
  await solo(ann, BEATS_FIRST_FREE);
  await duel(ann, bob, X_WINS, { variant: 'misere', rated: false });
  for (const cells of [X_WINS, X_WINS, DRAW, O_WINS, X_WINS]) await duel(ann, bob, cells);
  expect((await statsOf(bob, { user: ann })).split('\n')).toEqual([
    `### ${ann.mention} in this server`,
    expect.stringMatching(/^\*\*Classic\*\* · Rating: 15\d\d\?$/),
    'Against people: 3 wins, 1 draw, 1 loss',
    'Against the bot: 1 win, 0 draws, 0 losses',
    'Highest level beaten: random',
    '**Misère**',
    'Against people: 0 wins, 0 draws, 1 loss',
    '',
    'Last results, oldest first: ✅ ❌ ✅ ✅ ➖ ❌ ✅',
    'Winning streak against people: 1 (best: 2)',
    `Head to head: ${bob.mention} 2 – 3 ${ann.mention} (1 draw)`,
  ]);
});

test("the final board shows both rating changes and the pair's lifetime score", async () => {
  const { ann, bob } = await startWorld();
  const text = textOf(await duel(ann, bob, X_WINS));
  expect(text).toContain(`Ratings: ${ann.mention} 1662? (+162) · ${bob.mention} 1338? (-162)`);
  expect(text).toContain(`All their games: ${ann.mention} 1 – 0 ${bob.mention}`);
  expect(textOf(await duel(bob, ann, DRAW))).toContain(`${bob.mention} 0 – 1 ${ann.mention} (1 draw)`);
});

test('resigning and running out of time lose rating', async () => {
  const { world, ann, bob, eve, dan, latest } = await startWorld();
  await duel(ann, bob, [0, 1]);
  expect(textOf(await bob.type('tictactoe resign'))).toContain(`${bob.mention} 1338?`);
  const board = await duel(eve, dan, [0, 1]);
  await world.pass(300);
  expect(textOf(latest(board))).toContain(`${eve.mention} 1338?`);
});

test('aborted, casual and bot games are unrated', async () => {
  const { ann, bob } = await startWorld({ random: firstFree });
  await resignRated(bob, await duel(ann, bob, [0]));
  expect(await statsOf(ann)).toContain('No finished games yet.');
  await duel(ann, bob, X_WINS, { rated: false });
  await solo(ann, BEATS_FIRST_FREE);
  expect(await statsOf(ann)).toContain('Last results, oldest first: ✅ ✅');
  expect(await leaderboardOf(ann)).toContain('Nobody has a rating yet');
});

test('a pair plays ten rated games a day', async () => {
  const { world, ann, bob, eve } = await startWorld();
  for (let game = 0; game < 10; game++) expect(textOf(await duel(ann, bob, X_WINS))).toContain('Ratings:');
  expect(textOf(await duel(bob, ann, X_WINS))).toContain('at most 10 rated games a day');
  expect(textOf(await duel(ann, eve, X_WINS))).toContain('Ratings:');
  await world.pass(86_400);
  expect(textOf(await duel(bob, ann, X_WINS))).toContain('Ratings:');
});

test('two games of one player that end together both count', async () => {
  const { discord, ann, bob } = await startWorld();
  const other = discord.table();
  const annThere = ann.in(other.channel);
  const boards = [await duel(ann, bob, [0, 3, 1, 4]), await duel(annThere, other.bob, [0, 3, 1, 4])];
  await Promise.all([ann.press(boards[0], 2), annThere.press(boards[1], 2)]);
  expect(await statsOf(ann)).toContain('2 wins');
  expect(await leaderboardOf(ann)).toContain('ann · 1751? · 2 games');
});

test("a server sees only its own games, and DM games are a person's own", async () => {
  const { discord, ann, bob } = await startWorld({ random: firstFree });
  const annAbroad = ann.in(discord.channel(discord.guild()));
  const [annInDm, bobInDm] = [ann, bob].map((person) => person.in(discord.channel(null)));
  await duel(ann, bob, X_WINS);
  await solo(annInDm, BEATS_FIRST_FREE);
  expect(await statsOf(annAbroad)).toContain('No finished games yet.');
  expect(await leaderboardOf(annAbroad)).toContain('Nobody has a rating yet');
  expect(await statsOf(ann)).not.toContain('bot');
  expect(await privately(annInDm.type('tictactoe stats'))).toMatch(/in DMs\n\*\*Classic\*\*\nAgainst the bot: 1 win/);
  expect(await privately(bobInDm.type('tictactoe stats', { user: ann }))).toContain('Only they can see');
  expect(await privately(annInDm.type('tictactoe leaderboard'))).toContain('its own leaderboards');
});

test('with ratings off, results are still kept', async () => {
  const { ann, bob, mia } = await startWorld();
  await configure(mia, { ratings: false });
  expect(textOf(await duel(ann, bob, X_WINS))).not.toContain('Ratings');
  expect(await statsOf(ann)).toContain('1 win,');
  expect(await privately(ann.type('tictactoe leaderboard'))).toContain('turned off');
});

test("forget erases a person everywhere after a confirmation, and leaves their opponents' totals whole", async () => {
  const { world, discord, ann, bob } = await startWorld({ random: firstFree });
  const annAbroad = ann.in(discord.channel(discord.guild()));
  const finished = await duel(ann, bob, X_WINS);
  await solo(annAbroad, BEATS_FIRST_FREE);
  const bobsStats = await statsOf(bob);

  expect(await privately(ann.press(await ann.type('tictactoe forget'), 'Cancel'))).toContain('Nothing was changed');
  expect(await statsOf(ann)).toContain('1 win,');
  const question = await ann.type('tictactoe forget');
  expect(await privately(ann.press(question, 'Yes, erase my records'))).toContain('have been erased');
  for (const person of [ann, annAbroad]) expect(await statsOf(person)).toContain('No finished games yet.');
  expect(await statsOf(bob)).toBe(bobsStats);
  expect(await leaderboardOf(bob)).not.toMatch(new RegExp(`ann|${ann.id}`));
  expect(JSON.stringify(await world.gameOn(finished))).not.toContain(ann.id);
  expect(await privately(bob.press(await bob.press(finished, 'Review'), 'Previous'))).toContain('A former player');
  expect(await privately(bob.press(finished, 'Rematch'))).toContain('cannot be played again');
});

test('an expired game refuses its buttons, gets no second rematch, and leaves the records whole', async () => {
  const { world, ann, bob } = await startWorld({ keepGamesDays: 1 });
  const first = await duel(ann, bob, X_WINS);
  await world.pass(3600);
  const second = await bob.press(await ann.press(first, 'Rematch'), 'Accept');
  await resignRated(bob, second);
  const stats = await statsOf(ann);

  await world.pass(84_000);
  for (const label of ['Rematch', 'Review']) expect(await privately(ann.press(first, label))).toContain('not known');
  expect(await world.store.games.countFinished()).toBe(1);
  await world.pass(3600);
  expect(await world.store.games.countFinished()).toBe(0);
  expect(await statsOf(ann)).toBe(stats);
});
