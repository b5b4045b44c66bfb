// This file plays the daily puzzle in a terminal, and the practice puzzles that follow it.
import { type Random, seedFrom } from '../opponents/random.js';
import {
  type Attempt,
  type Judgement,
  judgeMove,
  NEW_ATTEMPT,
  PuzzleWording,
  positionIn,
  stateOf,
} from '../puzzles/engine/attempt.js';
import {
  dateOf,
  dayAt,
  generatePractice,
  generatePuzzle,
  levelAfter,
  levelOn,
  PRACTICE_LEVELS,
  type Puzzle,
} from '../puzzles/engine/generator.js';
import { sizeOf } from '../rules/board.js';
import { toMove } from '../rules/position.js';
import { askNumber, isHelp, ruleOf } from './dialogue.js';
import { drawWithSigns, type OwnSigns, parseMove, signsFor, type TerminalGame } from './game.js';

interface PuzzleSession extends Pick<TerminalGame, 't' | 'dialogue' | 'inColour'> {
  readonly ownSigns: OwnSigns | undefined;
  readonly random: Random;
}

/** Plays today's puzzle, and then as many practice puzzles as the player asks for. Nothing is stored. */
export async function playPuzzles(session: PuzzleSession): Promise<void> {
  const { t, dialogue, random } = session;
  const day = dayAt(Date.now());
  let level = levelOn(day);
  let outcome = await playPuzzle(session, generatePuzzle(day), t('puzzle.title', { date: dateOf(day) }));
  while (outcome !== 'quit') {
    await dialogue.say('');
    if (!(await askNumber(t, dialogue, [t('button.anotherPuzzle')], t('terminal.menu.leave')))) return;
    await dialogue.say('');
    level = levelAfter(level, outcome === 'solved');
    const puzzle = generatePractice({ level, seed: seedFrom(random), today: dayAt(Date.now()) });
    outcome = await playPuzzle(session, puzzle, t('puzzle.practiceTitle', { level, levels: PRACTICE_LEVELS }));
  }
}

async function playPuzzle(
  session: PuzzleSession,
  puzzle: Puzzle,
  title: string,
): Promise<'solved' | 'failed' | 'quit'> {
  const { t, dialogue, inColour, ownSigns } = session;
  const mine = toMove(puzzle.position);
  const signs = signsFor(mine, ownSigns);
  const wording = new PuzzleWording(t, puzzle, signs);
  const board = ({ moves }: Attempt): string[] => ['', drawWithSigns(positionIn(puzzle, moves), signs, inColour), ''];

  let attempt = NEW_ATTEMPT;
  await dialogue.say(title, ruleOf(t, puzzle.position.variant), ...board(attempt));
  while (stateOf(attempt) === 'open') {
    await dialogue.say(wording.goal(attempt));
    const judgement = await askMove(session, puzzle, attempt, signs[mine]);
    if (!judgement) return 'quit';
    attempt = judgement.attempt;
    const reply = attempt.moves.at(-1);
    if (judgement.wrongMove) await dialogue.say(wording.refutation(attempt, judgement.wrongMove));
    else if (stateOf(attempt) === 'open' && reply !== undefined)
      await dialogue.say(wording.right(reply), ...board(attempt));
  }
  const isSolved = stateOf(attempt) === 'solved';
  await dialogue.say(...(isSolved ? [...board(attempt), wording.solved(attempt)] : wording.solution(attempt)));
  return isSolved ? 'solved' : 'failed';
}

/** Asks until a legal move is typed. Resolves to `undefined` if the player quits. */
async function askMove(
  { t, dialogue }: PuzzleSession,
  puzzle: Puzzle,
  attempt: Attempt,
  sign: string,
): Promise<Judgement | undefined> {
  const size = sizeOf(puzzle.position.board);
  while (true) {
    const answer = await dialogue.ask(t('terminal.yourMove', { sign }));
    if (answer === undefined) return undefined;
    const cell = parseMove(answer, size);
    const result = typeof cell === 'string' ? cell : judgeMove(puzzle, attempt, cell);
    if (typeof result !== 'string') return result;
    await dialogue.say(t(isHelp(answer) ? 'terminal.howToMove' : `terminal.refused.${result}`, { size }));
  }
}
