import { type Bitboard, bit, boardMask, cellsIn, lineMasks, popCount, sidesOf } from '../../opponents/bitboard.js';
import { ranked } from '../../opponents/ranking.js';
import { Threats } from '../../opponents/solvers/threats.js';
import type { Cell } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import { rulesOf } from '../../rules/variants.js';
import { ForcedWins } from './forced-wins.js';

export interface Defence {
  readonly cell: Cell;
  /** How many more moves the attacker then needs to win, or `Infinity` if there is no win within the horizon. */
  readonly winIn: number;
}

/**
 * The move with which the side to move holds out longest, looking `horizon` of the attacker's moves ahead. It uses no
 * chance, so everyone who makes the same move in a puzzle gets the same answer.
 */
export function longestDefence(position: Position, horizon: number): Defence {
  const rules = rulesOf(position.variant);
  const { mine: defender, theirs: attacker } = sidesOf(position);
  const scanner = new Threats(rules);
  const [winningCell] = cellsIn(scanner.scan(defender, attacker).wins);
  if (winningCell !== undefined) return { cell: winningCell, winIn: Infinity };

  // Of equally long defences the first is taken. This order makes it the one that spoils the attacker's lines most.
  const openLines = lineMasks(rules).filter((line) => !(line & defender));
  const candidates = scanner.scan(attacker, defender).wins || boardMask(rules) & ~(attacker | defender);
  const search = new ForcedWins(rules);
  let best: Defence | undefined;
  for (const cell of ranked(cellsIn(candidates), (cell) => weightOf(cell, openLines, attacker))) {
    let winIn = 1;
    while (winIn <= horizon && !search.canWin(attacker, defender | bit(cell), winIn)) winIn++;
    if (winIn > horizon) return { cell, winIn: Infinity };
    if (!best || winIn > best.winIn) best = { cell, winIn };
  }
  if (!best) throw new RangeError('There is no move to make.');
  return best;
}

const weightOf = (cell: Cell, lines: readonly Bitboard[], marks: Bitboard): number =>
  lines.reduce((weight, line) => (line & bit(cell) ? weight + 3 ** popCount(line & marks) : weight), 0);
