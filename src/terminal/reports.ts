import { positionOf, type Unreadable, type Verdict } from '../judge/judge.js';
import { describeUnreadable, describeVerdict, drawVerdict } from '../judge/wording.js';
import type { Translator } from '../language/translator.js';
import { type Analysis, analyse } from '../opponents/analysis.js';
import type { Mark } from '../rules/board.js';
import { toMove } from '../rules/position.js';

/** What the judge prints for one board. `number` is the board's line, where there is one board per line. */
export type Report = (t: Translator, result: Verdict | Unreadable, number?: number) => string;

export const textReport: Report = (t, result, number) => {
  if ('error' in result) return complaint(t, result, number);
  const sentences = describeVerdict(t, result, bestPlay(result));
  if (number === undefined) return [drawVerdict(result), '', ...sentences].join('\n');
  return t('judge.line', { number, text: `${cellsOf(result)}  ${sentences.join(' ')}` });
};

export const jsonReport: Report = (t, result, number) => {
  if ('error' in result) return JSON.stringify({ error: complaint(t, result, number) });
  const { winner, finished, line, unreachable } = result;
  return JSON.stringify({
    cells: cellsOf(result),
    winner,
    finished,
    line,
    reachable: !unreachable,
    ...bestPlay(result),
  });
};

function complaint(t: Translator, unreadable: Unreadable, number: number | undefined): string {
  const text = describeUnreadable(t, unreadable);
  return number === undefined ? text : t('judge.line', { number, text });
}

function bestPlay(verdict: Verdict): ({ toMove: Mark } & Analysis) | undefined {
  const position = positionOf(verdict);
  return position && { toMove: toMove(position), ...analyse(position) };
}

const cellsOf = ({ board }: Verdict): string => board.map((mark) => mark ?? '.').join('');
