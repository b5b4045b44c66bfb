import type { Translator } from '../language/translator.js';
import { hintFor } from '../opponents/analysis.js';
import { chooseMove } from '../opponents/choose.js';
import type { Level } from '../opponents/levels.js';
import { type Random, seededRandom } from '../opponents/random.js';
import { type Cell, type Coordinates, cellAt, coordinatesOf, type Mark, otherMark, sizeOf } from '../rules/board.js';
import { boxesInPlay, cellIn } from '../rules/nested.js';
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
import { type Dialogue, isHelp } from './dialogue.js';
import { levelName, ruleOf } from './menu.js';
import { drawWithSigns, type Signs } from './signs.js';

export interface Game {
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
export async function playGame(game: Game): Promise<Exit> {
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

/** Reads `2 3`, `2,3`, `(2, 3)` or `23`. Numbers off the board are returned too, as they get their own message. */
export function parseMove(text: string): Coordinates | undefined {
  const match = text.match(/^\(?(-?\d+) ?[ ,、] ?(-?\d+)\)?$/) ?? text.match(/^(\d)(\d)$/);
  return match ? { row: Number(match[1]), column: Number(match[2]) } : undefined;
}

async function personMoves(game: Game, position: Position): Promise<Position | Exit> {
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
    const coordinates = parseMove(answer);
    const cell = coordinates && cellAt(coordinates, size);
    const next = cell === undefined ? (coordinates ? 'offBoard' : 'noMove') : play(position, cell);
    if (typeof next !== 'string') return next;
    await dialogue.say(t(`terminal.refused.${next}`, { size }));
  }
}

async function botMoves({ t, dialogue }: Game, bot: Required<Game>['bot'], position: Position): Promise<Position> {
  const cell = chooseMove(position, bot.level, bot.random);
  await dialogue.say(t('terminal.botMoved', { cell: nameOf(t, position, cell) }));
  return positionAfter(position.variant, [...position.moves, cell]);
}

function introduction({ t, variant, signs, bot }: Game): string[] {
  const rule = ruleOf(t, variant);
  if (!bot) return [rule, t('terminal.twoPlayers', { first: signs.X, second: signs.O })];
  const level = levelName(t, variant, bot.level);
  return [rule, t('terminal.againstBot', { yours: signs[otherMark(bot.mark)], theirs: signs[bot.mark], level })];
}

const help = (game: Game, position: Position): string[] => [
  ...introduction(game),
  game.t('terminal.howToMove'),
  game.t('terminal.words'),
  ...reminders(game, position),
];

/** A hint has random numbers of its own, so that asking for one does not change how a seeded bot plays. */
function hint(t: Translator, position: Position): string {
  const { cell, value } = hintFor(position, seededRandom(position.moves.length));
  return t(`hint.${value ?? 'unsolved'}`, { cell: nameOf(t, position, cell) });
}

/** Says what the drawing does not show clearly: the mark about to vanish, or the small board in play. */
function reminders({ t, signs }: Game, position: Position): string[] {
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

function ending({ t, variant, signs, bot }: Game, { winner }: Outcome): string[] {
  if (!winner) return [t('terminal.draw')];
  const againstBot = winner === bot?.mark ? 'terminal.botWins' : 'terminal.youWin';
  const result = t(bot ? againstBot : 'terminal.wins', { sign: signs[winner] });
  return rulesOf(variant).lineLoses ? [t('terminal.madeLine', { sign: signs[otherMark(winner)] }), result] : [result];
}

const nameOf = (t: Translator, { board }: Position, cell: Cell): string =>
  t('cell.rowAndColumn', { ...coordinatesOf(cell, sizeOf(board)) });
