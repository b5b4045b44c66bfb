import { expect, test } from 'vitest';
import { controlsOf, isPrivate, textOf } from '../fake-discord/view.js';
import {
  BEATS_FIRST_FREE,
  configure,
  DRAW,
  duel,
  firstFree,
  O_WINS,
  privately,
  publicly,
  resignRated,
  solo,
  start,
  X_WINS,
} from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const statsOf = async (person, options) => textOf(await person.type('tictactoe stats', options));
const leaderboardOf = async (person, options) => textOf(await person.type('tictactoe leaderboard', options));

test('stats show results by opponent, streaks, ratings and the score against the caller', async () => {
  const { ann, bob } = await startWorld({ random: firstFree });
  expect(await statsOf(ann)).toContain('No finished games yet.');
  await solo(ann, BEATS_FIRST_FREE);
  for (const cells of [X_WINS, X_WINS, DRAW, O_WINS, X_WINS]) await duel(ann, bob, cells);
  expect((await statsOf(bob, { user: ann })).split('\n')).toEqual([
    `### ${ann.mention} in this server`,
    '**People**: won 3 · drawn 1 · lost 1',
    '**Bot (random)**: won 1 · drawn 0 · lost 0',
    'Winning streak: 1 (best: 3)',
    'Last results, oldest first: ✅ ✅ ✅ ➖ ❌ ✅',
    expect.stringMatching(/^Ratings: Classic 15\d\d\?$/),
    `Head to head: ${bob.mention} 1 – 3 ${ann.mention} (drawn: 1)`,
  ]);
});

test("the final board shows both rating changes and the pair's lifetime score", async () => {
  const { ann, bob } = await startWorld();
  const text = textOf(await duel(ann, bob, X_WINS));
  expect(text).toContain(`Ratings: ${ann.mention} 1662? (+162) · ${bob.mention} 1338? (-162)`);
  expect(text).toContain(`All their games: ${ann.mention} 1 – 0 ${bob.mention} (drawn: 0)`);
  expect(textOf(await duel(bob, ann, DRAW))).toContain(`${bob.mention} 0 – 1 ${ann.mention} (drawn: 1)`);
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
  expect(await statsOf(ann)).toContain('Winning streak: 2');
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
  expect(await statsOf(ann)).toContain('won 2');
  expect(await leaderboardOf(ann)).toContain(`**#1** ${ann.mention} 1751? · 2 games`);
});

test("a server sees only its own games, and DM games are a person's own", async () => {
  const { discord, ann, bob } = await startWorld({ random: firstFree });
  const annAbroad = ann.in(discord.channel(discord.guild()));
  const [annInDm, bobInDm] = [ann, bob].map((person) => person.in(discord.channel(null)));
  await duel(ann, bob, X_WINS);
  await solo(annInDm, BEATS_FIRST_FREE);
  expect(await statsOf(annAbroad)).toContain('No finished games yet.');
  expect(await leaderboardOf(annAbroad)).toContain('Nobody has a rating yet');
  expect(await statsOf(ann)).not.toContain('Bot');
  expect(await privately(annInDm.type('tictactoe stats'))).toMatch(/in DMs\n\*\*Bot \(random\)\*\*: won 1/);
  expect(await privately(bobInDm.type('tictactoe stats', { user: ann }))).toContain('Only they can see');
  expect(await privately(annInDm.type('tictactoe leaderboard'))).toContain('kept per server');
});

test("the leaderboard is per variant, pages by buttons, and always shows the caller's place", async () => {
  const { discord, ann, bob, eve, channel } = await startWorld();
  for (let pair = 0; pair < 6; pair++) await duel(discord.person('x', channel), discord.person('o', channel), DRAW);
  await duel(ann, bob, X_WINS);
  const first = await publicly(bob.type('tictactoe leaderboard'));
  expect(textOf(first)).toContain(`**#1** ${ann.mention} 1662? · 1 game`);
  expect(textOf(first)).toContain(`Your place: **#14** ${bob.mention} 1338?`);
  expect(controlsOf(first)).toEqual(['Next']);

  const evesCopy = await eve.press(first, 'Next');
  expect(isPrivate(evesCopy)).toBe(true);
  expect(textOf(evesCopy)).toContain(`${eve.mention} has no rating`);
  const second = await bob.press(first, 'Next');
  expect([second.id, controlsOf(second)]).toEqual([first.id, ['Previous']]);
  expect(textOf(second)).toContain('Page 2 of 2');
  expect(await leaderboardOf(ann, { variant: '4x4' })).toContain('Nobody has a rating yet');
});

test('with ratings off, results are still kept', async () => {
  const { ann, bob, mia } = await startWorld();
  await configure(mia, { ratings: false });
  expect(textOf(await duel(ann, bob, X_WINS))).not.toContain('Ratings');
  expect(await statsOf(ann)).toContain('won 1');
  expect(await privately(ann.type('tictactoe leaderboard'))).toContain('turned off');
});

test("forget erases a person everywhere after a confirmation, and leaves their opponents' totals whole", async () => {
  const { world, discord, ann, bob } = await startWorld({ random: firstFree });
  const annAbroad = ann.in(discord.channel(discord.guild()));
  const finished = await duel(ann, bob, X_WINS);
  await solo(annAbroad, BEATS_FIRST_FREE);
  const bobsStats = await statsOf(bob);

  expect(await privately(ann.press(await ann.type('tictactoe forget'), 'Cancel'))).toContain('Nothing was changed');
  const live = await start(annAbroad);
  const question = await ann.type('tictactoe forget');
  expect(await privately(ann.press(question, 'Yes, erase my records'))).toContain('You are in a game');
  expect(await statsOf(ann)).toContain('won 1');

  await annAbroad.press(live, 'Resign');
  expect(await privately(ann.press(question, 'Yes, erase my records'))).toContain('have been erased');
  for (const person of [ann, annAbroad]) expect(await statsOf(person)).toContain('No finished games yet.');
  expect(await statsOf(bob)).toBe(bobsStats);
  expect(await leaderboardOf(bob)).not.toContain(ann.id);
  expect(JSON.stringify(await world.gameOn(finished))).not.toContain(ann.id);
  expect(await privately(bob.press(finished, 'Review'))).toContain('A former player');
  expect(await privately(bob.press(finished, 'Rematch'))).toContain('cannot be played again');
});
