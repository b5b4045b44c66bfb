// This is the command `judge`. It reads one board, or a stream with one on each line, and prints words or JSON.
import { createReadStream, existsSync } from 'node:fs';
import {
  describeUnreadable,
  describeVerdict,
  drawVerdict,
  judge,
  positionToPlay,
  type Verdict,
} from '../judge/judge.js';
import {
  isBlankLine,
  isBoard,
  isHeaderLine,
  looksLikeBoard,
  MAX_LENGTH,
  numberedBoard,
  type Unreadable,
} from '../judge/parser.js';
import { DEFAULT_DIGITS, parseDigits } from '../judge/signs.js';
import type { Translator } from '../language/translator.js';
import { type Analysis, analyse } from '../opponents/analysis.js';
import type { Mark } from '../rules/board.js';
import { toMove } from '../rules/position.js';
import { type Command, EXIT, type Invocation, runCommand, type UsageError, userPath } from './command.js';
import { batchesOfLines, decode, isSystemError, LINE_END, type Terminal, writeLines } from './streams.js';

const JUDGE: Command = {
  name: 'judge',
  options: {
    misere: { help: 'cli.judge.misere' },
    digits: { help: 'cli.judge.digits', takes: 'XOE' },
    'each-line': { help: 'cli.judge.eachLine' },
    json: { help: 'cli.judge.json' },
  },
  // A board that is typed without quotes reaches the command as several arguments.
  maxPositionals: Infinity,
  isPositional: (word) => /^-(?:1|[-xo012 ,/|]{2,}$)/i.test(word),
  run,
};

interface Settings {
  readonly t: Translator;
  readonly digits: string;
  readonly terminal: Terminal;
  readonly misere: boolean;
  readonly json: boolean;
}

/** Text in another encoding is decoded to NULs, or to the replacement character. */
const UNDECODED = /[\0\uFFFD]/;

type Chunks = AsyncIterable<string> | Iterable<string>;

/** Judges the board in a file, in the arguments or on standard input, and resolves to the exit code. */
export const judgeCommand = (args: string[], terminal: Terminal = process): Promise<number> =>
  runCommand(JUDGE, args, terminal);

async function run({ t, terminal, values, positionals }: Invocation): Promise<number | UsageError> {
  const digits = parseDigits(String(values.digits ?? DEFAULT_DIGITS));
  if (!digits) return { usageError: t('judge.badDigits') };
  const settings = { t, terminal, digits, misere: values.misere === true, json: values.json === true };
  const judgeInput = values['each-line'] ? judgeEachLine : judgeWhole;

  const [file = '-', surplus] = positionals;
  const typed = positionals.join(' ');
  if (looksLikeBoard(typed, digits) && !existsSync(userPath(typed))) return judgeInput([typed], settings);
  if (surplus !== undefined) return { usageError: t('cli.surplus', { argument: surplus }) };

  if (file === '-' && terminal.stdin.isTTY) await writeLines(terminal.stderr, [t('judge.typeBoard')]);
  try {
    return await judgeInput(decode(file === '-' ? terminal.stdin : createReadStream(userPath(file))), settings);
  } catch (error) {
    if (!isSystemError(error) || error.syscall === 'write') throw error;
    const key = error.code === 'ENOENT' ? 'judge.noFile' : 'judge.cannotRead';
    await writeLines(terminal.stderr, [t(key, { file: error.path ?? file, reason: error.message })]);
    return EXIT.usageError;
  }
}

async function judgeWhole(chunks: Chunks, settings: Settings): Promise<number> {
  const { t, terminal, digits, json } = settings;
  let text = '';
  for await (const chunk of chunks) {
    text += chunk;
    if (text.length > MAX_LENGTH) break;
  }
  const result = judge(text, settings);
  if (!('error' in result)) {
    await writeLines(
      terminal.stdout,
      json ? [verdictAsJson(result)] : [drawVerdict(result), '', ...sentencesOn(t, result)],
    );
    return EXIT.done;
  }

  const undecoded = text.split(LINE_END).findIndex((line) => UNDECODED.test(line));
  const error =
    undecoded < 0
      ? describeUnreadable(t, result, digits)
      : t('judge.line', { number: undecoded + 1, text: t('judge.notUtf8') });
  if (json) {
    await writeLines(terminal.stdout, [JSON.stringify({ error })]);
  } else {
    const mayBeMany = result.error === 'tooLong' || text.split('\n').filter((line) => isBoard(line, digits)).length > 1;
    await writeLines(terminal.stderr, mayBeMany ? [error, t('judge.tryEachLine')] : [error]);
  }
  return EXIT.unreadable;
}

async function judgeEachLine(chunks: Chunks, settings: Settings): Promise<number> {
  let exitCode: number = EXIT.done;
  for await (const lines of boardLines(chunks, settings.digits)) {
    const reports = lines.map((line) => {
      const result = judge(line.text, settings);
      if ('error' in result) exitCode = EXIT.unreadable;
      return reportOnLine(settings, line, result);
    });
    await writeLines(settings.terminal.stdout, reports);
  }
  return exitCode;
}

interface NumberedLine {
  readonly text: string;
  readonly number: number;
}

/** Yields the lines to judge in batches, leaving out blank lines and any headers above the first board. */
async function* boardLines(chunks: Chunks, digits: string): AsyncGenerator<NumberedLine[]> {
  let firstHeader: NumberedLine | undefined;
  let lastHeader: NumberedLine | undefined;
  let hasBegun = false;
  let number = 0;
  // One character over the limit is enough for the judge to refuse a line.
  for await (const texts of batchesOfLines(chunks, MAX_LENGTH + 1)) {
    const lines: NumberedLine[] = [];
    for (const text of texts) {
      number += 1;
      if (isBlankLine(text)) continue;
      if (!hasBegun && isHeaderLine(text, digits)) {
        lastHeader = { text, number };
        firstHeader ??= lastHeader;
        continue;
      }
      // Above boards with numbered cells, `1,2,3,4,5,6,7,8,9` was no header but the empty board.
      if (!hasBegun && lastHeader && numberedBoard(lastHeader.text, digits) && numberedBoard(text, digits))
        lines.push(lastHeader);
      hasBegun = true;
      lines.push({ text, number });
    }
    yield lines;
  }
  // A file of nothing but words holds no boards, and must not pass as a success.
  if (firstHeader && !hasBegun) yield [firstHeader];
}

function reportOnLine({ t, digits, json }: Settings, line: NumberedLine, result: Verdict | Unreadable): string {
  const numbered = (text: string): string => t('judge.line', { number: line.number, text });
  if ('error' in result) {
    const error = numbered(UNDECODED.test(line.text) ? t('judge.notUtf8') : describeUnreadable(t, result, digits));
    return json ? JSON.stringify({ error }) : error;
  }
  return json ? verdictAsJson(result) : numbered(`${cellsAsText(result)}  ${sentencesOn(t, result).join(' ')}`);
}

const sentencesOn = (t: Translator, verdict: Verdict): string[] => describeVerdict(t, verdict, bestPlay(verdict));

function verdictAsJson(verdict: Verdict): string {
  const { winner, finished, line, unreachable, digits, suggestedDigits } = verdict;
  return JSON.stringify({
    cells: cellsAsText(verdict),
    winner,
    finished,
    line,
    reachable: !unreachable,
    ...bestPlay(verdict),
    digits,
    suggestedDigits,
  });
}

function bestPlay(verdict: Verdict): ({ toMove: Mark } & Analysis) | undefined {
  const position = positionToPlay(verdict);
  return position && { toMove: toMove(position), ...analyse(position) };
}

const cellsAsText = ({ board }: Verdict): string => board.map((mark) => mark ?? '.').join('');
