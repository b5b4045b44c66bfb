// Practice is play against the bot from a move of a review. It is no stored game: each of its buttons holds the whole
// position, with the reader to move. The bot plays its best, so that a move which works here is really a good one.

import { type Context, onClick, readerTheme } from '../src/discord/feature.js';
import { type Reply, type ReplyKind, refusal, update } from '../src/discord/reply.js';
import { argument, defineButton, NUMBER } from '../src/discord/screens/button.js';
import { grid } from '../src/discord/screens/grid.js';
import { blocks, bold, button, card, row, type Screen } from '../src/discord/screens/parts.js';
import { drawingAboveGrid, lastMoveCaption, zoomLine } from '../src/discord/screens/styles.js';
import { ruleLine, type Theme } from '../src/discord/screens/theme.js';
import { viewOf } from '../src/discord/screens/view.js';
import { withBotReply } from '../src/games/play.js';
import { freeCells, type Mark } from '../src/rules/board.js';
import type { Box } from '../src/rules/nested.js';
import { outcomeOf, type Position, play, positionAfter, startPosition, toMove } from '../src/rules/position.js';
import { VARIANTS } from '../src/rules/variants.js';

const POSITION = argument(parsePosition, writePosition);

export const PRACTICE = defineButton('practice', { position: POSITION });
export const PRACTICE_CELL = defineButton('practicecell', { position: POSITION, cell: NUMBER });
const PRACTICE_BOX = defineButton('practicebox', { position: POSITION, box: NUMBER });
const PRACTICE_BACK = defineButton('practiceback', { position: POSITION });

async function show(context: Context, kind: ReplyKind, position: Position, box?: Box): Promise<Reply> {
  return { kind, screen: practiceScreen(await readerTheme(context), position, toMove(position), box) };
}

const onCell = onClick(PRACTICE_CELL, async (context, { position, cell }) => {
  const moved = play(position, cell);
  if (typeof moved === 'string') return refusal(context.t('refusal.damagedButton'));
  const moves = await withBotReply(context, context.interaction, moved, 'perfect');
  return update(practiceScreen(await readerTheme(context), positionAfter(position.variant, moves), toMove(position)));
});

export const practiceButtons = [
  // Practice opens in a message of its own, so that the review stays in view.
  onClick(PRACTICE, (context, { position }) => show(context, 'ephemeral', position)),
  onClick(PRACTICE_BOX, (context, { position, box }) => show(context, 'update', position, box)),
  onClick(PRACTICE_BACK, (context, { position }) => show(context, 'update', position)),
  onCell,
];

/** `mark` is the reader's side, and `box` the small board that they picked, in ultimate. */
export function practiceScreen(theme: Theme, position: Position, mark: Mark, box?: Box): Screen {
  const { t } = theme;
  const view = viewOf(position, { box });
  const winner = outcomeOf(position)?.winner;
  const result = winner === null ? 'board.draw' : winner === mark ? 'practice.won' : 'practice.lost';
  const body = blocks(
    t('practice.title', { mark: bold(mark) }),
    !view.isClosed && ruleLine(t, position.variant),
    drawingAboveGrid(theme, view, lastMoveCaption(theme, view)),
    view.isClosed ? t(result) : zoomLine(theme, view),
  );
  const back = PRACTICE_BACK.id({ position });
  const rows = grid(theme, view, (kind, index) =>
    kind === 'cell' ? PRACTICE_CELL.id({ position, cell: index }) : PRACTICE_BOX.id({ position, box: index }),
  );
  return [card(theme.color, ...body), ...rows, ...(view.zoom?.isChosen ? [row(button(t('button.back'), back))] : [])];
}

export const POSITION_CODE = new RegExp(`^(${VARIANTS.join('|')})_([\\w-]{2,68})$`);

/**
 * The moves are the digits of one large number, first move lowest. A move's digit is its place among the free cells,
 * counted from 1. The longest game, 81 moves of ultimate, gives a number below 82!, which is 68 characters of base 64.
 */
export function writePosition({ variant, moves }: Position): string {
  const number = moves.reduceRight((higher, cell, ply) => {
    const free = freeCells(positionAfter(variant, moves.slice(0, ply)).board);
    return higher * BigInt(free.length + 1) + BigInt(free.indexOf(cell) + 1);
  }, 0n);
  const hex = number.toString(16);
  return `${variant}_${Buffer.from(hex.length % 2 === 0 ? hex : `0${hex}`, 'hex').toString('base64url')}`;
}

/** Returns `undefined` unless the code holds a series of legal moves. */
export function parsePosition(code: string): Position | undefined {
  const [, name, digits] = POSITION_CODE.exec(code) ?? [];
  const variant = VARIANTS.find((known) => known === name);
  if (!variant || !digits) return undefined;
  let position = startPosition(variant);
  for (let rest = BigInt(`0x${Buffer.from(digits, 'base64url').toString('hex')}`); rest > 0n; ) {
    const free = freeCells(position.board);
    const base = BigInt(free.length + 1);
    const next = play(position, free[Number(rest % base) - 1] ?? -1);
    if (typeof next === 'string') return undefined;
    position = next;
    rest /= base;
  }
  return position;
}
