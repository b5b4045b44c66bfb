import { expect, test, vi } from 'vitest';
import { Languages } from '../../src/language/languages.js';
import { LEVELS } from '../../src/opponents/levels.js';
import { VARIANTS } from '../../src/rules/variants.js';
import { controlsOf, isPrivate, textOf } from '../fake-discord/view.js';
import { putAll, times, won } from '../store/games.js';
import { newFile } from '../store/support.js';
import { configure, duel, privately, publicly, start, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const linesOf = async (person, options) => textOf(await person.type('tictactoe leaderboard', options)).split('\n');

/** Stores results without playing them. Each is a winner, a loser and any changes to the game. */
function record({ world, guild }, ...results) {
  const game = ([winner, loser, changes]) =>
    won(world.discord.snowflake(), winner.id, loser?.id ?? null, { guildId: guild.id, ...changes }, world.time);
  return putAll(world.store, results.map(game));
}

test('regulars are ranked, newcomers follow without a number, and someone not seen yet is a mention', async () => {
  const table = await startWorld();
  const { ann, bob, eve, dan, mia } = table;
  await record(table, [ann, bob], [ann, bob], [eve, ann], [ann, dan], [bob, ann]);
  for (const person of [eve, dan]) await person.type('tictactoe help');
  // Someone who is ranked on the page is not told their place a second time.
  expect((await linesOf(ann)).filter((line) => line.includes('ann'))).toEqual([
    expect.stringMatching(/^\*\*#1\*\* ann · 1\d+\? · 5 games$/),
  ]);
  expect((await linesOf(mia))[7]).toBe('mia has no rating in this variant yet.');
  expect((await linesOf(eve)).map((line) => line.replace(/ 1\d{3}\?/, ' R'))).toEqual([
    '### Leaderboard: Classic',
    '**#1** ann · R · 5 games',
    '**Not ranked yet**',
    '• eve · R · 1 game',
    `• ${bob.mention} · R · 3 games`,
    '• dan · R · 1 game',
    '',
    'eve has no rank yet: R · 1 game',
    'For a rank: 4 more rated games and 2 more opponents.',
    '-# A rank takes 5 rated games against at least 3 different people. A rating with ? is still provisional.',
  ]);
});

test.each(['rating', 'month'])('%s pages by buttons, and anyone else gets a copy of their own', async (kind) => {
  const table = await startWorld();
  const { discord, ann, bob, eve, channel } = table;
  await record(table, ...times(12, () => [discord.person('x', channel), ann]));
  const first = await publicly(bob.type('tictactoe leaderboard', { kind }));
  expect(controlsOf(first)).toEqual(['Next']);
  const evesCopy = await eve.press(first, 'Next');
  expect([isPrivate(evesCopy), textOf(evesCopy)]).toEqual([true, expect.stringContaining('eve has no')]);
  const second = await bob.press(first, 'Next');
  expect([second.id, controlsOf(second)]).toEqual([first.id, ['Previous']]);
  expect(textOf(second)).toContain('Page 2 of 2');
  expect(textOf(second).split('\n')[0]).toBe(textOf(first).split('\n')[0]);
  expect(await privately(bob.press(first, { custom_id: `ttt1:${bob.id}:1:page.constructor` }))).toContain('damaged');
});

test("the month needs no ratings, starts afresh, and names last month's leaders", async () => {
  const table = await startWorld();
  const { world, ann, bob, eve, mia } = table;
  await configure(mia, { ratings: false });
  await duel(ann, bob, X_WINS);
  expect((await linesOf(bob, { kind: 'month' })).slice(0, 4)).toEqual([
    '### Leaderboard of the month',
    '**#1** ann · 2 points',
    '',
    'bob has no points this month yet.',
  ]);
  world.time = Date.UTC(2030, 1);
  expect((await linesOf(bob, { kind: 'month' })).slice(1, 3)).toEqual([
    "🏆 Last month's leader was ann, with 2 points.",
    expect.stringContaining('Nobody has points this month yet.'),
  ]);
  await record(table, [bob, ann], [eve, ann]);
  world.time = Date.UTC(2030, 2);
  expect((await linesOf(eve, { kind: 'month' }))[1]).toBe("🏆 Last month's leaders, with 2 points each: bob, eve");
});

test('a name costs a click no write, follows a change, outlives a restart and is forgotten', async () => {
  const { world, ann, bob } = await startWorld({ database: newFile() });
  await duel(ann, bob, X_WINS);
  const board = await start(ann);
  await world.pass(5);
  ann.user.nick = '**@everyone**\u202e';
  const writes = vi.spyOn(world.database, 'transaction');
  await ann.press(board, 4);
  expect(writes).toHaveBeenCalledTimes(1);
  await world.restart();
  expect((await linesOf(bob))[2]).toBe('• \\*\\*\\@everyone\\*\\* · 1662? · 1 game');

  await ann.type('tictactoe resign');
  await ann.press(await ann.type('tictactoe forget'), 'Yes, erase my records');
  await ann.type('tictactoe stats');
  await world.pass(5);
  expect(await world.database.all('SELECT name FROM display_names')).toEqual([{ name: 'bob' }]);
});

test("the fullest stats and leaderboards stay within Discord's limits in every language", async () => {
  const table = await startWorld();
  const { world, discord, guild, channel, ann, bob } = table;
  const crowd = times(11, () => discord.person('*'.repeat(32), channel));
  for (const person of crowd) await person.type('tictactoe help');
  await record(table, ...crowd.map((person) => [person, bob]));
  world.time = Date.UTC(2030, 1);
  const hinted = { level: LEVELS.at(-1), rated: false, hinted: true };
  const inVariant = (variant) => [
    [ann, bob, { variant }],
    [ann, null, { ...hinted, variant }],
    [ann, null, { ...hinted, variant, hinted: false }],
  ];
  await record(table, ...crowd.map((person) => [person, bob]), ...VARIANTS.flatMap(inVariant));
  for (const locale of new Languages().codes) {
    const reader = crowd[0].in(discord.channel(guild, { locale }));
    const screens = [
      await reader.type('tictactoe stats', { user: ann }),
      await reader.type('tictactoe leaderboard'),
      await reader.type('tictactoe leaderboard', { kind: 'month' }),
    ];
    for (const screen of screens) expect(textOf(screen)).toMatch(/^### [^{}]+$/);
  }
});
