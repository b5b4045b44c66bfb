import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { STYLES } from '../../src/games/settings.js';
import { exportOf } from '../../src/history/export.js';
import { generatePractice, generatePuzzle, PRACTICE_LEVELS, parseDate } from '../../src/puzzles/engine/generator.js';
import { buttonsOf, controlsOf, gridOf, isPrivate, textOf } from '../fake-discord/view.js';
import { times } from '../store/games.js';
import { newFile } from '../store/support.js';
import { configure, privately } from '../support/gestures.js';
import { boardOn, open, rightCell, solve, startPuzzleWorld, wrongCells } from './gestures.js';
import { textOf as boardOf, canonical } from './plain-search.js';
import { expectSound } from './soundness.js';

const TODAY = parseDate('2030-01-07');
const SEEDS = process.env.CHECK_ALL_PUZZLES ? 100 : 4;

test.each(times(PRACTICE_LEVELS, (index) => index + 1))(
  'level %i agrees with a plain search',
  (level) => {
    for (let seed = 0; seed < SEEDS; seed++) {
      const expected = { winIn: [2, 2, 3, 3, 4, 4][level - 1], isQuiet: [4, 6].includes(level) };
      expectSound(generatePractice({ level, seed, today: TODAY }), expected);
    }
  },
  300_000,
);

test("a seed that leads to a day's puzzle gives another one within a week of that day", () => {
  const day = TODAY + 7;
  const daily = canonical(boardOf(generatePuzzle(day).position));
  const isDaily = (today) => canonical(boardOf(generatePractice({ level: 1, seed: 1056, today }).position)) === daily;
  expect([-70, -7, -1, 0, 6, 7, 70].filter((days) => isDaily(day + days))).toEqual([-70, 70]);
});

const another = (person, message) => person.press(message, 'Another puzzle');

const levelOf = (message) => Number(/Practice puzzle, level (\d) of 6/.exec(textOf(message))[1]);

async function fail(person, opened) {
  let message = opened;
  for (const cell of wrongCells(opened).slice(0, 3)) message = await person.press(message, cell);
  return message;
}

test("the next is harder after a solution and easier after a failure, starting from the day's", async () => {
  const { ann, bob, latest } = await startPuzzleWorld();
  const daily = await open(ann);
  expect(controlsOf(daily)).toEqual([]);
  let puzzle = await another(ann, await solve(ann, daily));
  expect([isPrivate(puzzle), controlsOf(puzzle)]).toEqual([true, []]);
  expect(controlsOf(latest(daily))).toEqual(['Share', 'Another puzzle']);

  const levels = [levelOf(puzzle)];
  for (const finish of [solve, fail, fail, fail, fail, solve]) {
    const finished = await finish(ann, puzzle);
    expect(textOf(finished)).toContain(finish === solve ? 'Solved on try 1 of 3' : 'This is the solution');
    puzzle = await another(ann, finished);
    expect(puzzle.id).toBe(finished.id);
    levels.push(levelOf(puzzle));
  }
  expect(levels).toEqual([3, 4, 3, 2, 1, 1, 2]);
  expect(levelOf(await another(bob, await fail(bob, await open(bob))))).toBe(1);
});

test('practice stores nothing, and goes on after a restart and on another day', async () => {
  const { world, ann, passDays } = await startPuzzleWorld({ database: newFile() });
  const puzzle = await another(ann, await solve(ann));
  await world.pass(60);
  const { tables } = await exportOf(world.app, ann.id);
  const next = await another(ann, await solve(ann, puzzle));
  expect((await exportOf(world.app, ann.id)).tables).toEqual(tables);

  const tried = await ann.press(next, wrongCells(next)[0]);
  const begun = await ann.press(tried, rightCell(tried));
  await world.restart();
  await passDays(1);
  expect(textOf(await solve(ann, begun))).toContain('Solved on try 2 of 3');
  expect(textOf(await ann.type('tictactoe stats'))).toContain('solved: 1 · streak: 1');
});

test.each(STYLES)('it can be solved in the %s style', async (style) => {
  const { ann, mia } = await startPuzzleWorld();
  await configure(mia, { style });
  const puzzle = await another(ann, await solve(ann));
  expect(puzzle.attachments).toHaveLength(style === 'picture' ? 1 : 0);
  expect(gridOf(puzzle)[0].label.length > 3).toBe(style === 'spoken');
  expect(textOf(await solve(ann, puzzle))).toContain('Solved on try 1 of 3');
});

test('someone who asks for many at once gets only their share of the engine', async () => {
  const { world, ann, bob } = await startPuzzleWorld();
  const [hers, his] = [await solve(ann), await solve(bob)];
  // The searches are held back until all have been asked for, and then meet the engine's queue together.
  const { engine } = world.app;
  const call = engine.call.bind(engine);
  const held = [];
  vi.spyOn(engine, 'call').mockImplementation(async (...search) => {
    await new Promise((release) => held.push(release) === 6 && held.map((next) => next()));
    return call(...search);
  });
  const answers = await Promise.all([...times(5, () => another(ann, hers)), another(bob, his)]);
  expect(answers.slice(0, 5).filter((answer) => textOf(answer).includes('try again in a moment'))).toHaveLength(3);
  expect(levelOf(answers[5])).toBe(3);
});

test('a damaged button is refused, or shows a puzzle, and never fails', async () => {
  const { world, ann } = await startPuzzleWorld();
  const puzzle = await another(ann, await solve(ann));
  const id = buttonsOf(puzzle)[rightCell(puzzle)].custom_id;
  const taken = buttonsOf(puzzle)[boardOn(puzzle).indexOf('X')].custom_id;
  for (const custom_id of [taken, id.replace(':3:', ':7:'), id.replace('_3_', '_2_')]) {
    expect(await privately(ann.press(puzzle, { custom_id }))).toBe(
      world.app.languages.translator('en')('refusal.damagedButton'),
    );
  }

  const letter = fc.constantFrom(...'abcdefghijklmnopqrstuvwxyz2345_');
  const isAnswered = async (index, replacement) => {
    await privately(ann.press(puzzle, { custom_id: id.slice(0, index) + replacement + id.slice(index + 1) }));
  };
  const place = fc.integer({ min: id.indexOf('.') + 1, max: id.length });
  await fc.assert(fc.asyncProperty(place, letter, isAnswered), { seed: 1, numRuns: 40 });
});
