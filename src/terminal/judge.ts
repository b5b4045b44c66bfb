import { createReadStream, existsSync } from 'node:fs';
import { DEFAULT_DIGITS, parseDigits } from '../judge/digits.js';
import { judge } from '../judge/judge.js';
import { isBlankLine, isBoard, isHeaderLine, looksLikeBoard } from '../judge/recognize.js';
import { MAX_LENGTH } from '../judge/unreadable.js';
import { type Command, EXIT, type Invocation, runCommand, type UsageError } from './command.js';
import { decode } from './decoding.js';
import { batchesOfLines } from './lines.js';
import { userPath } from './paths.js';
import { jsonReport, type ReportContext, textReport } from './reports.js';
import { isSystemError, type Terminal, writeLines } from './streams.js';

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
  isPositional: (word) => /^-[-xo012 ,/|]{2,}$/i.test(word),
  run,
};

interface Settings extends ReportContext {
  readonly terminal: Terminal;
  readonly misere: boolean;
  readonly json: boolean;
}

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
  if (json) {
    await writeLines(terminal.stdout, [jsonReport(settings, result)]);
  } else if ('error' in result) {
    const mayBeMany = result.error === 'tooLong' || text.split('\n').filter((line) => isBoard(line, digits)).length > 1;
    await writeLines(terminal.stderr, [textReport(settings, result), ...(mayBeMany ? [t('judge.tryEachLine')] : [])]);
  } else {
    await writeLines(terminal.stdout, [textReport(settings, result)]);
  }
  return 'error' in result ? EXIT.unreadable : EXIT.done;
}

async function judgeEachLine(chunks: Chunks, settings: Settings): Promise<number> {
  const report = settings.json ? jsonReport : textReport;
  let exitCode: number = EXIT.done;
  for await (const lines of boardLines(chunks, settings.digits)) {
    const reports = lines.map(({ text, number }) => {
      const result = judge(text, settings);
      if ('error' in result) exitCode = EXIT.unreadable;
      return report(settings, result, number);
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
  let hasBegun = false;
  let number = 0;
  // One character over the limit is enough for the judge to refuse a line.
  for await (const texts of batchesOfLines(chunks, MAX_LENGTH + 1)) {
    const lines: NumberedLine[] = [];
    for (const text of texts) {
      number += 1;
      if (isBlankLine(text)) continue;
      hasBegun ||= !isHeaderLine(text, digits);
      if (hasBegun) lines.push({ text, number });
      else firstHeader ??= { text, number };
    }
    yield lines;
  }
  // A file of nothing but words holds no boards, and must not pass as a success.
  if (firstHeader && !hasBegun) yield [firstHeader];
}
