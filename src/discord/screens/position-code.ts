// A position as a short text, so that a button's id can hold all of it.
//
// The moves are the digits of one large number, first move lowest. A move's digit is its place among the free cells,
// counted from 1. The longest game, 81 moves of ultimate, gives a number below 82!, which is 68 characters of base 64.
import { freeCells } from '../../rules/board.js';
import { type Position, play, positionAfter, startPosition } from '../../rules/position.js';
import { VARIANTS } from '../../rules/variants.js';

export const POSITION_CODE = new RegExp(`^(${VARIANTS.join('|')})_([\\w-]{2,68})$`);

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
