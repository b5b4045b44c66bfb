// Practice puzzles, which follow the day's. Nothing about them is stored: each button holds the puzzle and the reader's
// moves in it, so they touch no streak, and work in any process and after any restart.

import { type Context, onClick, readerTheme } from '../discord/feature.js';
import { type Reply, type ReplyKind, refusal } from '../discord/reply.js';
import { argument, defineButton, NUMBER } from '../discord/screens/button.js';
import { small } from '../discord/screens/parts.js';
import { sidesOf } from '../opponents/bitboard.js';
import { seedFrom } from '../opponents/random.js';
import type { Cell } from '../rules/board.js';
import { outcomeOf, type Position, play, startPosition } from '../rules/position.js';
import { rulesOf } from '../rules/variants.js';
import { type Attempt, judgeMove, NEW_ATTEMPT } from './engine/attempt.js';
import { ForcedWins } from './engine/forced-wins.js';
import { dayAt, GENERATOR_URL, PRACTICE_LEVELS, type PracticeRequest, type Puzzle } from './engine/generator.js';
import { ANOTHER, anotherButton, attemptScreen, PRACTICE_LEVEL } from './screens.js';

interface Practice {
  readonly puzzle: Puzzle;
  /** The reader's moves, right and wrong, in order. The defence uses no chance, so it follows from them. */
  readonly tried: readonly Cell[];
}

const PRACTICE_PUZZLE_CELL = defineButton('drill', {
  level: PRACTICE_LEVEL,
  cell: NUMBER,
  practice: argument(parsePractice, writePractice),
});

const onAnother = onClick(ANOTHER, async (context, { level, after }) => {
  const { engine, random, clock, interaction } = context;
  const request: PracticeRequest = { level, seed: seedFrom(random), today: dayAt(clock.now()) };
  const puzzle = await engine.call<Puzzle>(GENERATOR_URL, 'generatePractice', request, interaction.userId);
  // The day's puzzle stays in view, so that its result can still be shared.
  return show(context, after === 'daily' ? 'ephemeral' : 'update', level, { puzzle, tried: [] });
});

const onCell = onClick(PRACTICE_PUZZLE_CELL, (context, { level, cell, practice: { puzzle, tried } }) =>
  show(context, 'update', level, { puzzle, tried: [...tried, cell] }),
);

export const practicePuzzleButtons = [onAnother, onCell];

async function show(context: Context, kind: ReplyKind, level: number, practice: Practice): Promise<Reply> {
  const { t } = context;
  const attempt = replay(practice);
  if (!attempt) return refusal(t('refusal.damagedButton'));
  const screen = attemptScreen(await readerTheme(context), practice.puzzle, attempt, {
    title: t('puzzle.practiceTitle', { level, levels: PRACTICE_LEVELS }),
    cellId: (cell) => PRACTICE_PUZZLE_CELL.id({ level, cell, practice }),
    closingLines: [small(t('puzzle.practiceNote'))],
    closingButtons: [anotherButton(t, 'practice', level, attempt)],
  });
  return { kind, screen };
}

/** Gives `undefined` if one of the moves is not legal. */
function replay({ puzzle, tried }: Practice): Attempt | undefined {
  let attempt = NEW_ATTEMPT;
  for (const cell of tried) {
    const judgement = judgeMove(puzzle, attempt, cell);
    if (typeof judgement === 'string') return undefined;
    attempt = judgement.attempt;
  }
  return attempt;
}

/** In a button, each cell is one of these letters. */
const CELL_LETTERS = 'abcdefghijklmnopqrstuvwxy';

const lettersOf = (cells: readonly Cell[]): string => cells.map((cell) => CELL_LETTERS[cell]).join('');

const cellsFrom = (letters: string): Cell[] => [...letters].map((letter) => CELL_LETTERS.indexOf(letter));

function writePractice({ puzzle: { position, winIn }, tried }: Practice): string {
  return [position.variant, winIn, lettersOf(position.moves), lettersOf(tried)].join('_');
}

/** Gives `undefined` unless the code holds a legal position with a forced win, which the rules of an attempt rely on. */
function parsePractice(code: string): Practice | undefined {
  const [, variant, digit, moves = '', tried = ''] = /^(4x4|5x5)_([2-4])_([a-y]{7,14})_([a-y]{0,6})$/.exec(code) ?? [];
  if (variant !== '4x4' && variant !== '5x5') return undefined;
  let position: Position = startPosition(variant);
  for (const cell of cellsFrom(moves)) {
    const next = play(position, cell);
    if (typeof next === 'string' || outcomeOf(next)) return undefined;
    position = next;
  }
  const winIn = Number(digit);
  const { mine, theirs } = sidesOf(position);
  const isWon = new ForcedWins(rulesOf(variant)).canWin(mine, theirs, winIn);
  return isWon ? { puzzle: { position, winIn }, tried: cellsFrom(tried) } : undefined;
}
