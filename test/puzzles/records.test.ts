import { expect, test } from 'vitest';
import { textOf } from '../fake-discord/view.js';
import { newFile } from '../store/support.js';
import { privately } from '../support/gestures.js';
import { open, solve, startPuzzleWorld } from './gestures.js';

const rowsFor = async (person) =>
  textOf(await person.type('tictactoe leaderboard', { kind: 'puzzle' })).match(/^\*\*#.*/gm) ?? [];

const statsLine = async (person, options) =>
  /Daily puzzles.*/.exec(textOf(await person.type('tictactoe stats', options)))?.[0];

test('a streak lasts through the next day, and ends when a day is missed', async () => {
  const { ann, passDays } = await startPuzzleWorld();
  expect(await statsLine(ann)).toBeUndefined();
  await solve(ann);
  await passDays(1);
  expect(textOf(await solve(ann))).toContain('Streak: 2');
  await passDays(1);
  expect(await rowsFor(ann)).toEqual(['**#1** ann · 2 days']);
  await passDays(1);
  expect(await rowsFor(ann)).toEqual([]);
  expect(await statsLine(ann)).toBe('Daily puzzles solved: 2 · streak: 0 (best: 2)');
  expect(textOf(await solve(ann))).toContain('Streak: 1');
  expect(await statsLine(ann)).toBe('Daily puzzles solved: 3 · streak: 1 (best: 2)');
});

test('a streak is the same everywhere, and others see it only where its person has opened the puzzle', async () => {
  const { world, discord, ann, bob, eve, passDays } = await startPuzzleWorld();
  const dm = discord.channel(null);
  await solve(ann.in(dm));
  await solve(bob);
  expect(await statsLine(bob, { user: ann })).toBeUndefined();
  expect(await statsLine(bob.in(dm), { user: ann })).toBeUndefined();
  expect(await statsLine(ann.in(dm))).toContain('streak: 1');
  expect(await rowsFor(bob)).toEqual(['**#1** bob · 1 day']);

  expect(await privately(open(ann))).toContain('Streak: 1');
  await world.pass(5);
  await passDays(1);
  await solve(ann.in(dm));
  await solve(eve);
  expect(await rowsFor(bob)).toEqual(['**#1** ann · 2 days', '**#2** bob · 1 day', '**#2** eve · 1 day']);
  expect(await statsLine(bob, { user: ann })).toContain('streak: 2');
});

test("forget erases a person's puzzle records, but does not renew today's puzzle", async () => {
  const { world, ann, bob } = await startPuzzleWorld();
  await solve(ann);
  await solve(bob);
  await world.pass(5);
  await ann.press(await ann.type('tictactoe forget'), 'Yes, erase my records');

  const tables = await world.database.all("SELECT name FROM sqlite_schema WHERE type = 'table'");
  const everything = JSON.stringify(
    await Promise.all(tables.map(({ name }) => world.database.all(`SELECT * FROM ${name}`))),
  );
  expect([everything.includes(ann.id), everything.includes(bob.id)]).toEqual([false, true]);
  expect(await privately(open(ann))).toContain('Streak: 0');
  expect(await rowsFor(bob)).toEqual(['**#1** bob · 1 day']);
  expect(await statsLine(ann)).toBeUndefined();
});

test("clearing a server's records empties its leaderboard, and leaves each person's own streak", async () => {
  const { ann, mia } = await startPuzzleWorld();
  await solve(ann);
  await mia.press(await mia.type('tictactoe-admin clear-records'), 'Yes, clear the records');
  expect(await rowsFor(mia)).toEqual([]);
  expect(await statsLine(ann)).toContain('streak: 1');
});

test('attempts are deleted once they can no longer be finished', async () => {
  const { world, ann, passDays } = await startPuzzleWorld();
  const attempts = () => world.database.all('SELECT hash FROM puzzle_attempts');
  await solve(ann);
  await passDays(1.04);
  expect(await attempts()).toHaveLength(1);
  await passDays(0.02);
  expect(await attempts()).toEqual([]);
});

test('a puzzle that was opened before midnight can be finished after it, and counts for its own day', async () => {
  const { world, ann, bob, passDays } = await startPuzzleWorld();
  for (const person of [ann, bob]) await solve(person);
  await passDays(2 - 5 / 1440);
  const opened = [await open(ann), await open(bob)];
  await world.pass(600);

  expect(textOf(await solve(ann, opened[0]))).toMatch(/2030-01-02.*Streak: 2/s);
  expect(textOf(await solve(ann))).toMatch(/2030-01-03.*Streak: 3/s);
  // The other order gives the same streak.
  await solve(bob);
  await solve(bob, opened[1]);
  expect(await rowsFor(ann)).toEqual(['**#1** ann · 3 days', '**#1** bob · 3 days']);
});

test('a day on which the bot was never up breaks no streak', async () => {
  const { world, ann, bob, passDays } = await startPuzzleWorld({ database: newFile() });
  for (const person of [ann, bob]) await solve(person);
  await world.restart({ downSeconds: 3 * 86_400 });
  await world.tick();
  expect(await rowsFor(ann)).toHaveLength(2);
  expect(textOf(await solve(ann))).toContain('Streak: 2');
  await passDays(1);
  expect(await rowsFor(ann)).toEqual(['**#1** ann · 2 days']);
});
