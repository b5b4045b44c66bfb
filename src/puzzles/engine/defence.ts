import { type Bitboard, bit, boardMask, cellsIn, lineMasks, popCount, sidesOf } from '../../opponents/bitboard.js';
import { ranked } from '../../opponents/ranking.js';
import { Threats } from '../../opponents/solvers/threats.js';
import type { Cell } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import { rulesOf } from '../../rules/variants.js';
import { ForcedWins } from './forced-wins.js';

/**
 * The move with which the side to move holds out longest, looking `horizon` of the attacker's moves ahead. It uses no
 * chance, so everyone who makes the same move in a puzzle gets the same answer. It takes one of the `secret`
 * cells only if no other holds out as long.
 */
export function longestDefence(position: Position, horizon: number, secret: readonly Cell[] = []): Cell {
  const rules = rulesOf(position.variant);
  const { mine: defender, theirs: attacker } = sidesOf(position);
  const scanner = new Threats(rules);
  const [winningCell] = cellsIn(scanner.scan(defender, attacker).wins);
  if (winningCell !== undefined) return winningCell;

  // Of equally long defences the first is taken. This order makes it the one that spoils the attacker's lines most.
  const openLines = lineMasks(rules).filter((line) => !(line & defender));
  const candidates = scanner.scan(attacker, defender).wins || boardMask(rules) & ~(attacker | defender);
  const priorityOf = (cell: Cell): number => (secret.includes(cell) ? -1 : weightOf(cell, openLines, attacker));
  const search = new ForcedWins(rules);
  let best: { cell: Cell; winIn: number } | undefined;
  for (const cell of ranked(cellsIn(candidates), priorityOf)) {
    let winIn = 1;
    while (winIn <= horizon && !search.canWin(attacker, defender | bit(cell), winIn)) winIn++;
    if (winIn > horizon) return cell;
    if (!best || winIn > best.winIn) best = { cell, winIn };
  }
  if (!best) throw new RangeError('There is no move to make.');
  return best.cell;
}

const weightOf = (cell: Cell, lines: readonly Bitboard[], marks: Bitboard): number =>
  lines.reduce((weight, line) => (line & bit(cell) ? weight + 3 ** popCount(line & marks) : weight), 0);
