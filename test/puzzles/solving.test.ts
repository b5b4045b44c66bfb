import { expect, test, vi } from 'vitest';
import { puzzleOf } from '../../src/engine.js';
import { Languages } from '../../src/language/languages.js';
import { dayAt } from '../../src/puzzles/engine/generator.js';
import { readProgress } from '../../src/puzzles/solving.js';
import { addPuzzle, readPuzzle } from '../../src/puzzles/store.js';
import { TryLater } from '../../src/support/errors.js';
import {
  cellsOf,
  controlsOf,
  gridOf,
  isClosed,
  isPrivate,
  openCellsOf,
  pingedBy,
  textOf,
} from '../fake-discord/view.js';
import { newFile } from '../store/support.js';
import { configure, privately, publicly } from '../support/gestures.js';
import { startWorld } from '../support/world.js';
import { boardOn, open, rightCell, solve, startPuzzleWorld, wrongCells } from './gestures.js';
import { textOf as boardOf } from './plain-search.js';

test('a crowd waits for one search, whose puzzle is stored, and a busy engine is asked again', async () => {
  const { world, ann, bob, eve } = await startWorld();
  const call = vi.spyOn(world.app.engine, 'call').mockRejectedValueOnce(new TryLater('The queue is full.'));
  expect(await privately(open(ann))).toContain('try again in a moment');

  const boards = await Promise.all([ann, bob, eve].map(open));
  const puzzle = puzzleOf('2030-01-01');
  expect(boards.map(cellsOf)).toEqual(Array(3).fill(boardOf(puzzle.position)));
  expect(boards.every(isPrivate)).toBe(true);
  expect(call).toHaveBeenCalledTimes(2);
  expect(await readPuzzle(world.database, dayAt(world.time))).toEqual(puzzle);
});

test('the puzzle that another version stored for the day is the one that is played', async () => {
  const { world, ann } = await startWorld();
  const other = puzzleOf('2030-01-07');
  await addPuzzle(world.database, dayAt(world.time), other);
  expect(cellsOf(await open(ann))).toBe(boardOf(other.position));
});

test('a wrong move is refuted and taken back, and a right one is answered', async () => {
  const { ann } = await startPuzzleWorld();
  const first = await open(ann);
  expect(textOf(first)).toContain('You play **O**. Win in 2 moves. You have 3 tries left.');

  const [wrong] = wrongCells(first);
  const refuted = await ann.press(first, wrong);
  expect(textOf(refuted)).toMatch(
    /Not row 1, column \d: \*\*X\*\* would answer at row \d, column \d, and you could no longer/,
  );
  expect(textOf(refuted)).toContain('2 tries left');
  expect(cellsOf(refuted)).toBe(cellsOf(first));
  expect(openCellsOf(refuted)).not.toContain(wrong);

  const answered = await ann.press(first, rightCell(first));
  expect(textOf(answered)).toMatch(/Right! \*\*X\*\* answers at .*\n.*Win in 1 move\./);
  const solved = await solve(ann, answered);
  expect(textOf(solved)).toContain('Solved on try 2 of 3!\nStreak: 1');
  expect([solved.id, controlsOf(solved)]).toEqual([first.id, ['Share', 'Another puzzle']]);
});

test('the third mistake shows the solution, and no copy gives a fourth try', async () => {
  const { world, discord, ann } = await startPuzzleWorld();
  const copies = await Promise.all([ann, ann, ann, ann, ann.in(discord.channel(null))].map(open));
  const wrong = wrongCells(copies[0]);
  await Promise.all(copies.slice(0, 4).map((copy, index) => ann.press(copy, wrong[index])));

  const late = await ann.in(discord.channels.get(copies[4].channel_id)).press(copies[4], rightCell(copies[4]));
  expect((await readProgress(world.app, ann.id, dayAt(world.time))).attempt.wrongMoves).toHaveLength(3);
  expect(textOf(late).match(/❌/g)).toHaveLength(1);
  expect(textOf(late)).toMatch(/did not count.*This is the solution:\n1\. \*\*O\*\* at .*\n2\. \*\*X\*\* .*\n3\. /s);
  expect(gridOf(late)[rightCell(copies[0])].label).toBe('★');
  expect([isClosed(late), controlsOf(late)]).toEqual([true, ['Another puzzle']]);
});

test('a double click costs one try, makes one move, and counts one day', async () => {
  const { ann } = await startPuzzleWorld();
  const twice = async (message, cell) => {
    const answers = await Promise.all([ann.click(message, cell).reply(), ann.click(message, cell).reply()]);
    expect(answers[1].components).toEqual(answers[0].components);
    return answers[0];
  };
  const first = await open(ann);
  const refuted = await twice(first, wrongCells(first)[0]);
  const answered = await twice(refuted, rightCell(refuted));
  expect(textOf(await twice(answered, rightCell(answered)))).toContain('Solved on try 2 of 3!\nStreak: 1');
});

test('a click on a copy that shows an earlier position costs nothing, and brings the copy up to date', async () => {
  const { ann } = await startPuzzleWorld();
  const [one, other] = [await open(ann), await open(ann)];
  const answered = await ann.press(one, rightCell(one));
  const refreshed = await ann.press(other, wrongCells(other)[0]);
  expect(cellsOf(refreshed)).toBe(cellsOf(answered));
  expect(textOf(refreshed)).toMatch(/out of date.*3 tries left/s);
});

test('the same buttons work after a restart', async () => {
  const { world, ann } = await startPuzzleWorld({ database: newFile() });
  const first = await open(ann);
  const answered = await ann.press(first, rightCell(first));
  await world.restart({ downSeconds: 3600 });
  expect(textOf(await solve(ann, answered))).toContain('Streak: 1');
});

test("yesterday's buttons say that the day is over, and offer today's", async () => {
  const { ann, bob, eve, passDays, latest } = await startPuzzleWorld();
  const [solved, unsolved] = [await solve(ann), await open(bob)];
  const shared = await ann.press(solved, 'Share');
  await passDays(1 + 1 / 24);
  for (const [person, message, button] of [
    [ann, solved, 'Share'],
    [bob, unsolved, rightCell(unsolved)],
    [eve, shared, 'Solve'],
  ]) {
    const offer = await person.press(message, button);
    expect(await privately(offer)).toContain('day is over');
    expect(await privately(person.press(offer, 'Solve'))).toMatch(/2030-01-02.*3 tries left/s);
  }
  expect(latest(shared)).toBe(shared);
});

test('Share posts the date, tries and streak once, and its Solve gives each reader a private puzzle', async () => {
  const { world, ann, bob } = await startPuzzleWorld();
  const first = await open(ann);
  const solved = await solve(ann, await ann.press(first, wrongCells(first)[0]));
  const answers = await Promise.all([ann.press(solved, 'Share'), ann.press(solved, 'Share')]);
  const [shared, ...others] = answers.filter((answer) => !isPrivate(answer));
  expect(textOf(shared)).toBe(
    `### Daily puzzle, 2030-01-01\n${ann.mention} solved it on try 2 of 3.\n❌✅ · Streak: 1`,
  );
  expect([others, pingedBy(shared), gridOf(shared)]).toEqual([[], [], []]);
  expect(textOf(answers.find(isPrivate))).toContain('just shared');

  const bobs = await bob.press(shared, 'Solve');
  expect([isPrivate(bobs), cellsOf(bobs)]).toEqual([true, cellsOf(first)]);
  // Nobody can share a puzzle that they have not solved.
  const share = { custom_id: `ttt1:${dayAt(world.time)}:3:share` };
  expect(await privately(bob.press(bobs, share))).toContain('3 tries left');
  await world.pass(600);
  await publicly(ann.press(solved, 'Share'));
});

test('it works in a DM and through a user install, and says where a result cannot be shared', async () => {
  const { discord } = await startPuzzleWorld();
  for (const place of [{ guild: null }, { guild: null, isVisited: true }]) {
    const { ann } = discord.table(place);
    await publicly(ann.press(await solve(ann), 'Share'));
  }
  const { ann } = discord.table({ guild: discord.guild(), isVisited: true, forcesPrivate: true });
  expect(await privately(ann.press(await solve(ann), 'Share'))).toContain('somewhere else to share');
});

test("the board follows the person's style, or else the server's", async () => {
  const { world, ann, bob, mia } = await startPuzzleWorld();
  const board = boardOn(await open(mia));
  await configure(mia, { style: 'emoji' });
  await world.store.styles.set(bob.id, 'spoken');
  const [emoji, spoken] = [await open(ann), await open(bob)];
  expect([cellsOf(emoji), boardOn(emoji), boardOn(spoken)]).toEqual([undefined, board, board]);
  expect(textOf(spoken)).toContain('Row 5: ');
  expect(gridOf(spoken)[0].label).toMatch(/^Row 1, column 1: /);
  for (const person of [ann, bob]) expect(textOf(await solve(person))).toContain('Streak: 1');
});

// The fake Discord checks each screen against the limits. The spoken style has the longest texts.
test('every language has its own puzzle screens', async () => {
  const { world, discord } = await startPuzzleWorld();
  const languages = new Languages();
  for (const locale of languages.codes) {
    const t = languages.translator(locale);
    const channel = discord.channel(discord.guild(), { locale });
    const [ann, bob] = ['ann', 'bob'].map((name) => discord.person(name, channel, { locale }));
    const shared = await ann.press(await solve(ann), t('button.share'));
    expect(textOf(shared)).toContain(t('puzzle.streak', { streak: 1 }));

    await world.store.styles.set(bob.id, 'spoken');
    let board = await bob.press(shared, t('button.solve'));
    for (const cell of wrongCells(board).slice(0, 3)) board = await bob.press(board, cell);
    expect(textOf(board)).toContain(t('puzzle.failed'));
  }
});
