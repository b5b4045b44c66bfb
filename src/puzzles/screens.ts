import { ButtonStyle } from 'discord-api-types/v10';
import { defineButton, type Field, indexBelow, NUMBER, wordFrom } from '../discord/screens/button.js';
import { grid } from '../discord/screens/grid.js';
import {
  type Button,
  blocks,
  bold,
  button,
  card,
  countdown,
  type Lines,
  mention,
  row,
  type Screen,
  small,
  text,
} from '../discord/screens/parts.js';
import { drawing, drawingAboveGrid } from '../discord/screens/styles.js';
import { ruleLine, signOf, type Theme } from '../discord/screens/theme.js';
import { viewOf } from '../discord/screens/view.js';
import type { Translator } from '../language/translator.js';
import type { Cell } from '../rules/board.js';
import { toMove } from '../rules/position.js';
import {
  type Attempt,
  MAX_TRIES,
  PuzzleWording,
  positionIn,
  solutionOf,
  stateOf,
  tryOf,
  type WrongMove,
} from './engine/attempt.js';
import { type Day, dateOf, levelAfter, levelOn, PRACTICE_LEVELS, type Puzzle, startOf } from './engine/generator.js';
import type { Progress } from './solving.js';

/** The puzzle's buttons hold its day, and no person: whoever presses one gets their own progress. */
const DAY_SUBJECT = { ...NUMBER, slot: 'subject' } as const;

export const SOLVE = defineButton('solve', { day: DAY_SUBJECT });
export const PUZZLE_CELL = defineButton('puzzle', { day: DAY_SUBJECT, ply: NUMBER, cell: indexBelow(25) });
export const SHARE = defineButton('share', { day: DAY_SUBJECT });

/** The level of a practice puzzle. */
export const PRACTICE_LEVEL: Field<number> = {
  slot: 'subject',
  read: (text) => (Number(text) >= 1 && Number(text) <= PRACTICE_LEVELS ? Number(text) : undefined),
  write: String,
};

export const ANOTHER = defineButton('another', { level: PRACTICE_LEVEL, after: wordFrom(['daily', 'practice']) });

/** The button under a puzzle of this level, once it is solved or failed. */
export function anotherButton(t: Translator, after: 'daily' | 'practice', level: number, attempt: Attempt): Button {
  const next = levelAfter(level, stateOf(attempt) === 'solved');
  return button(t('button.anotherPuzzle'), ANOTHER.id({ level: next, after }));
}

/** Apart from the `note`, the screen depends only on what is stored, so every open copy comes to show the same. */
export function puzzleScreen(theme: Theme, { day, puzzle, attempt, streak }: Progress, note?: string): Screen {
  const { t } = theme;
  const isSolved = stateOf(attempt) === 'solved';
  return attemptScreen(theme, puzzle, attempt, {
    title: t('puzzle.title', { date: dateOf(day) }),
    note,
    cellId: (cell) => PUZZLE_CELL.id({ day, ply: attempt.moves.length, cell }),
    closingLines: [
      isSolved && t('puzzle.streak', { streak }),
      small(t('puzzle.next', { time: countdown(startOf(day + 1)) })),
    ],
    closingButtons: [
      isSolved && button(t('button.share'), SHARE.id({ day }), ButtonStyle.Primary),
      anotherButton(t, 'daily', levelOn(day), attempt),
    ],
  });
}

/** The parts in which the day's puzzle and a practice puzzle differ. */
interface PuzzleFrame {
  readonly title: string;
  readonly note?: string;
  cellId(cell: Cell): string;
  /** These are shown once the puzzle is solved or failed. */
  readonly closingLines: Lines;
  readonly closingButtons: readonly (Button | false)[];
}

export function attemptScreen(theme: Theme, puzzle: Puzzle, attempt: Attempt, frame: PuzzleFrame): Screen {
  const state = stateOf(attempt);
  const isClosed = state !== 'open';
  const suggested = state === 'failed' ? solutionOf(puzzle, attempt)[attempt.moves.length] : undefined;
  const view = viewOf(positionIn(puzzle, attempt.moves), { isClosed, suggested });
  const body = blocks(
    `### ${frame.title}`,
    !isClosed && ruleLine(theme.t, puzzle.position.variant),
    drawingAboveGrid(theme, view),
    frame.note,
    ...stateLines(theme, puzzle, attempt),
    ...(isClosed ? frame.closingLines : []),
  );

  const rows = grid(theme, view, (_, cell) => frame.cellId(cell));
  const cellButtons = rows.flatMap(({ components }) => components);
  for (const { cell } of wrongMovesHere(attempt)) (cellButtons[cell] as Button).disabled = true;
  if (isClosed) rows.push(row(...frame.closingButtons));
  return [card(theme.color, ...body), ...rows];
}

function stateLines(theme: Theme, puzzle: Puzzle, attempt: Attempt): Lines {
  const wording = new PuzzleWording(theme.t, puzzle, { X: signOf(theme, 'X'), O: signOf(theme, 'O') });
  const state = stateOf(attempt);
  if (state === 'solved') return [`🏆 ${wording.solved(attempt)}`];

  // Earlier wrong moves have been explained already, and their buttons are disabled.
  const wrongMove = wrongMovesHere(attempt).at(-1);
  const refutation = wrongMove && `❌ ${wording.refutation(attempt, wrongMove)}`;
  if (state === 'failed') return [refutation, ...wording.solution(attempt)];
  if (refutation) return [refutation, wording.goal(attempt)];
  const reply = attempt.moves.at(-1);
  return [reply !== undefined && `✅ ${wording.right(reply)}`, wording.goal(attempt)];
}

/** The wrong moves that were tried in the position that the attempt has reached. */
const wrongMovesHere = ({ moves, wrongMoves }: Attempt): WrongMove[] =>
  wrongMoves.filter(({ ply }) => ply === moves.length);

/** A result for others to read. It shows neither the position nor any move. */
export function sharedScreen(t: Translator, color: number, userId: string, { day, attempt, streak }: Progress): Screen {
  const body = text(
    title(t, day),
    t('puzzle.shared', { player: mention(userId), attempt: tryOf(attempt), tries: MAX_TRIES }),
    `${'❌'.repeat(attempt.wrongMoves.length)}✅ · ${t('puzzle.streak', { streak })}`,
  );
  return [card(color, body, row(solveButton(t, day)))];
}

/** Unless the server's style is a picture, the post leaves the board to each reader's private copy, in their own style. */
export function dailyPostScreen(theme: Theme, day: Day, { position, winIn }: Puzzle, solvers: number): Screen {
  const { t, color, style } = theme;
  const task =
    style === 'picture'
      ? [
          ruleLine(t, position.variant),
          drawing(theme, viewOf(position)),
          t('puzzle.goal', { mark: bold(toMove(position)), count: winIn }),
        ]
      : [t('puzzle.post', { variant: t(`variant.${position.variant}`), count: winIn })];
  const body = blocks(title(t, day), ...task, solvers > 0 && small(t('puzzle.solvers', { count: solvers })));
  return [card(color, ...body, row(solveButton(t, day)))];
}

export const dayOverScreen = (t: Translator, today: Day): Screen => [
  text(t('puzzle.dayOver')),
  row(solveButton(t, today)),
];

const title = (t: Translator, day: Day): string => `### ${t('puzzle.title', { date: dateOf(day) })}`;

const solveButton = (t: Translator, day: Day): Button =>
  button(t('button.solve'), SOLVE.id({ day }), ButtonStyle.Primary);
