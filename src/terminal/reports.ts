import { positionOf, type Unreadable, type Verdict } from '../judge/judge.js';
import { describeUnreadable, describeVerdict, drawVerdict } from '../judge/wording.js';
import type { Translator } from '../language/translator.js';
import { type Analysis, analyse } from '../opponents/analysis.js';
import type { Mark } from '../rules/board.js';
import { toMove } from '../rules/position.js';

export interface ReportContext {
  readonly t: Translator;
  readonly digits: string;
}

/** A report is the text that is printed for one board. With `--each-line`, `number` is the board's line number. */
type Report = (context: ReportContext, result: Verdict | Unreadable, number?: number) => string;

export const textReport: Report = (context, result, number) => {
  if ('error' in result) return errorMessage(context, result, number);
  const { t } = context;
  const sentences = describeVerdict(t, result, bestPlay(result));
  if (number === undefined) return [drawVerdict(result), '', ...sentences].join('\n');
  return t('judge.line', { number, text: `${cellsOf(result)}  ${sentences.join(' ')}` });
};

export const jsonReport: Report = (context, result, number) => {
  if ('error' in result) return JSON.stringify({ error: errorMessage(context, result, number) });
  const { winner, finished, line, unreachable, digits, suggestedDigits } = result;
  return JSON.stringify({
    cells: cellsOf(result),
    winner,
    finished,
    line,
    reachable: !unreachable,
    ...bestPlay(result),
    digits,
    suggestedDigits,
  });
};

function errorMessage({ t, digits }: ReportContext, unreadable: Unreadable, number: number | undefined): string {
  const text = describeUnreadable(t, unreadable, digits);
  return number === undefined ? text : t('judge.line', { number, text });
}

function bestPlay(verdict: Verdict): ({ toMove: Mark } & Analysis) | undefined {
  const position = positionOf(verdict);
  return position && { toMove: toMove(position), ...analyse(position) };
}

const cellsOf = ({ board }: Verdict): string => board.map((mark) => mark ?? '.').join('');
