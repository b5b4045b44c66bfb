// This file plays one game in a terminal, and draws its board in the players' own signs.
import { styleText } from 'node:util';
import type { Translator } from '../language/translator.js';
import { hintFor, outlookFor } from '../opponents/analysis.js';
import { chooseMove } from '../opponents/choose.js';
import type { Level } from '../opponents/levels.js';
import { type Random, seededRandom } from '../opponents/random.js';
import { boxesInPlay, type Cell, cellAt, cellIn, coordinatesOf, type Mark, otherMark, sizeOf } from '../rules/board.js';
import { draw } from '../rules/drawing.js';
import {
  fadingCells,
  type Outcome,
  outcomeOf,
  type Position,
  play,
  positionAfter,
  startPosition,
  toMove,
} from '../rules/position.js';
import { rulesOf, type Variant } from '../rules/variants.js';
import { type Dialogue, isHelp, levelLabel, ruleOf } from './dialogue.js';

/** A sign is the character that is drawn for a mark. Players can choose their own with `--marks`. */
type Signs = Readonly<Record<Mark, string>>;

/** These are the player's sign and the opponent's, in place of X and O. */
export type OwnSigns = readonly [string, string];

export interface TerminalGame {
  readonly t: Translator;
  readonly dialogue: Dialogue;
  readonly variant: Variant;
  readonly signs: Signs;
  readonly inColour: boolean;
  /** There is no bot when two people play. */
  readonly bot?: { readonly mark: Mark; readonly level: Level; readonly random: Random };
}

/** Where the player goes from a game. */
type Exit = 'menu' | 'quit';

/** Plays one game, to its end or until the player leaves it. */
export async function playGame(game: TerminalGame): Promise<Exit> {
  const { t, dialogue, variant, signs, inColour, bot } = game;
  await dialogue.say('', ...introduction(game), t('terminal.words'));
  let position: Position | Exit = startPosition(variant);
  while (typeof position !== 'string') {
    await dialogue.say('', drawWithSigns(position, signs, inColour), '');
    const outcome = outcomeOf(position);
    if (outcome) {
      await dialogue.say(...ending(game, outcome), '');
      return 'menu';
    }
    position = toMove(position) === bot?.mark ? await botMoves(game, bot, position) : await personMoves(game, position);
  }
  await dialogue.say('');
  return position;
}

/** Reads `2 3`, `2,3`, `(2, 3)` or `23`, and returns that cell or the reason why there is none. */
export function parseMove(text: string, size: number): Cell | 'noMove' | 'offBoard' {
  const match = text.match(/^\(?(-?\d+) ?[ ,、] ?(-?\d+)\)?$/) ?? text.match(/^(\d)(\d)$/);
  if (!match) return 'noMove';
  return cellAt({ row: Number(match[1]), column: Number(match[2]) }, size) ?? 'offBoard';
}

async function personMoves(game: TerminalGame, position: Position): Promise<Position | Exit> {
  const { t, dialogue, signs, bot } = game;
  const size = sizeOf(position.board);
  await dialogue.say(...reminders(game, position));
  while (true) {
    const answer = await dialogue.ask(
      t(bot ? 'terminal.yourMove' : 'terminal.theirMove', { sign: signs[toMove(position)] }),
    );
    if (answer === undefined) return 'quit';
    if (answer === 'menu') return 'menu';
    if (answer === 'hint' || isHelp(answer)) {
      await dialogue.say(...(answer === 'hint' ? [hint(t, position)] : help(game, position)));
      continue;
    }
    const cell = parseMove(answer, size);
    const next = typeof cell === 'string' ? cell : play(position, cell);
    if (typeof next !== 'string') return next;
    await dialogue.say(t(`terminal.refused.${next}`, { size }));
  }
}

async function botMoves(
  { t, dialogue }: TerminalGame,
  bot: Required<TerminalGame>['bot'],
  position: Position,
): Promise<Position> {
  const cell = chooseMove(position, bot.level, bot.random);
  await dialogue.say(t('terminal.botMoved', { cell: nameOf(t, position, cell) }));
  return positionAfter(position.variant, [...position.moves, cell]);
}

function introduction({ t, variant, signs, bot }: TerminalGame): string[] {
  const rule = ruleOf(t, variant);
  if (!bot) return [rule, t('terminal.twoPlayers', { first: signs.X, second: signs.O })];
  const level = levelLabel(t, variant, bot.level);
  return [rule, t('terminal.againstBot', { yours: signs[otherMark(bot.mark)], theirs: signs[bot.mark], level })];
}

const help = (game: TerminalGame, position: Position): string[] => [
  ...introduction(game),
  game.t('terminal.howToMove'),
  game.t('terminal.words'),
  ...reminders(game, position),
];

/** A hint has random numbers of its own, so that asking for one does not change how a seeded bot plays. */
function hint(t: Translator, position: Position): string {
  const { cell, evaluation } = hintFor(position, seededRandom(position.moves.length));
  return t(`hint.${outlookFor(toMove(position), evaluation)}`, { cell: nameOf(t, position, cell) });
}

/** Says what the drawing does not show clearly: the mark about to vanish, or the small board in play. */
function reminders({ t, signs }: TerminalGame, position: Position): string[] {
  const { variant, board, moves } = position;
  if (rulesOf(variant).nested) {
    const [box, ...others] = boxesInPlay(board, moves.at(-1));
    if (box === undefined || others.length > 0) return [t('terminal.anyBox')];
    const { row: top, column: left } = coordinatesOf(cellIn(box, 0), sizeOf(board));
    return [t('terminal.oneBox', { top, bottom: top + 2, left, right: left + 2 })];
  }
  const mark = toMove(position);
  return fadingCells(position)
    .filter((cell) => board[cell] === mark)
    .map((cell) => t('terminal.fading', { sign: signs[mark], cell: nameOf(t, position, cell) }));
}

function ending({ t, variant, signs, bot }: TerminalGame, { winner }: Outcome): string[] {
  if (!winner) return [t('terminal.draw')];
  const againstBot = winner === bot?.mark ? 'terminal.botWins' : 'terminal.youWin';
  const result = t(bot ? againstBot : 'terminal.wins', { sign: signs[winner] });
  return rulesOf(variant).lineLoses ? [t('terminal.madeLine', { sign: signs[otherMark(winner)] }), result] : [result];
}

const nameOf = (t: Translator, { board }: Position, cell: Cell): string =>
  t('cell.rowAndColumn', { ...coordinatesOf(cell, sizeOf(board)) });

export const signsFor = (mine: Mark, own: OwnSigns | undefined): Signs => ({
  X: 'X',
  O: 'O',
  ...(own && { [mine]: own[0], [otherMark(mine)]: own[1] }),
});

const COLOURS = { X: 'red', O: 'cyan' } as const;

/** Draws the ASCII board in the players' own signs. */
export function drawWithSigns(position: Position, signs: Signs, inColour: boolean): string {
  const paint = (mark: Mark, text: string): string =>
    inColour ? styleText(COLOURS[mark], text, { validateStream: false }) : text;
  // In ultimate, a won small board is filled with * for X or # for O. If a player's sign is one of those, that
  // could show the wrong winner, so the players' own signs are the filling instead.
  const filling = /[*#]/.test(signs.X + signs.O) ? signs : { X: '*', O: '#' };
  const replacements: Readonly<Record<string, string>> = {
    X: paint('X', signs.X),
    O: paint('O', signs.O),
    x: paint('X', signs.X.toLowerCase()),
    o: paint('O', signs.O.toLowerCase()),
    '*': paint('X', filling.X),
    '#': paint('O', filling.O),
  };
  return draw(position).replace(/./g, (character) => replacements[character] ?? character);
}
