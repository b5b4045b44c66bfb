import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { NEW_ATTEMPT, solutionOf } from '../../src/puzzles/engine/attempt.js';
import { generatePractice, parseDate, puzzleOf } from '../../src/puzzles/engine/generator.js';
import { legalMoves } from '../../src/rules/position.js';
import { playCommand } from '../../src/terminal/play.js';
import { run } from '../terminal/fake.js';

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2030, 0, 1, 23, 59) }));
afterEach(() => void vi.useRealTimers());

const PUZZLE = puzzleOf('2030-01-01');
const [FIRST, , LAST] = solutionOf(PUZZLE, NEW_ATTEMPT);
const WRONG = legalMoves(PUZZLE.position).filter((cell) => cell !== FIRST);

const typed = (cell) => (typeof cell === 'number' ? `${Math.floor(cell / 5) + 1} ${(cell % 5) + 1}` : cell);
const play = (moves, ...args) => run(playCommand, ['--puzzle', ...args], `${moves.map(typed).join('\n')}\n`);

test('only a new wrong move costs a try, and the right ones solve the puzzle of the UTC day', async () => {
  const { out } = await play(['what', '9 9', PUZZLE.position.moves[0], WRONG[0], WRONG[0], FIRST, LAST]);
  expect(out).toMatch(
    /2030-01-01.*not a move.*off the board.*taken.*Not row.*Right!.*Solved on try 2 of 3!\n\n +1 +Another puzzle/s,
  );
});

test('three wrong moves show the solution', async () => {
  const { out } = await play([...WRONG.slice(0, 3), FIRST]);
  expect(out).toMatch(/This is the solution:\n1\. O at .*\n2\. X at .*\n3\. O at .*\n\n +1 +Another puzzle/);
});

test('another puzzle is harder after a solution and easier after a failure, until the player leaves', async () => {
  const random = vi.spyOn(Math, 'random').mockReturnValue(0);
  onTestFinished(() => random.mockRestore());
  const practiceAt = (level) => generatePractice({ level, seed: 0, today: parseDate('2030-01-01') });
  const solving = (puzzle) => solutionOf(puzzle, NEW_ATTEMPT).filter((_, ply) => ply % 2 === 0);
  const failing = (puzzle) =>
    legalMoves(puzzle.position)
      .filter((cell) => cell !== solving(puzzle)[0])
      .slice(0, 3);

  const { out } = await play([
    FIRST,
    LAST,
    '1',
    ...solving(practiceAt(3)),
    '1',
    ...failing(practiceAt(4)),
    '1',
    ...solving(practiceAt(3)),
    '0',
    '1',
  ]);
  expect(out.match(/level \d of 6|Solved|the solution/g).join()).toBe(
    'Solved,level 3 of 6,Solved,level 4 of 6,the solution,level 3 of 6,Solved',
  );
});

test('quitting spoils nothing, and an option that would change the puzzle is refused', async () => {
  expect((await play(['q'])).out).not.toContain('solution');
  expect((await play([], '--variant', 'classic')).err).toContain('--variant does not go with --puzzle');
});
