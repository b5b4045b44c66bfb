import { createReadStream } from 'node:fs';
import { judge } from '../judge/judge.js';
import { MAX_LENGTH } from '../judge/unreadable.js';
import { type Command, EXIT, type Invocation, runCommand } from './command.js';
import { decodeStream } from './encoding.js';
import { batchesOfLines } from './lines.js';
import { userPath } from './paths.js';
import { jsonReport, textReport } from './reports.js';
import { isSystemError, type Terminal, writeLines } from './streams.js';

const JUDGE: Command = {
  name: 'judge',
  takesFile: true,
  options: {
    misere: { help: 'judge.help.misere' },
    'each-line': { help: 'judge.help.eachLine' },
    json: { help: 'judge.help.json' },
  },
  run,
};

/** Judges the board in a file or on standard input, and resolves to the exit code. */
export const judgeCommand = (args: string[], terminal: Terminal = process): Promise<number> =>
  runCommand(JUDGE, args, terminal);

async function run(invocation: Invocation): Promise<number> {
  const { t, terminal, values, file = '-' } = invocation;
  const input = file === '-' ? terminal.stdin : createReadStream(userPath(file));
  if (file === '-' && terminal.stdin.isTTY) await writeLines(terminal.stderr, [t('judge.typeBoard')]);
  try {
    return await (values['each-line'] ? judgeEachLine : judgeWhole)(decodeStream(input), invocation);
  } catch (error) {
    if (!isSystemError(error) || error.syscall === 'write') throw error;
    const key = error.code === 'ENOENT' ? 'judge.noFile' : 'judge.cannotRead';
    await writeLines(terminal.stderr, [t(key, { file: error.path ?? file, reason: error.message })]);
    return EXIT.misuse;
  }
}

async function judgeWhole(pieces: AsyncIterable<string>, { t, terminal, values }: Invocation): Promise<number> {
  let text = '';
  for await (const piece of pieces) {
    text += piece;
    if (text.length > MAX_LENGTH) break;
  }
  const result = judge(text, { misere: values.misere === true });
  if (values.json) {
    await writeLines(terminal.stdout, [jsonReport(t, result)]);
  } else if ('error' in result) {
    const mayBeMany = result.error === 'tooLong' || text.split('\n').filter(isBoard).length > 1;
    await writeLines(terminal.stderr, [textReport(t, result), ...(mayBeMany ? [t('judge.tryEachLine')] : [])]);
  } else {
    await writeLines(terminal.stdout, [textReport(t, result)]);
  }
  return 'error' in result ? EXIT.unreadable : EXIT.done;
}

async function judgeEachLine(pieces: AsyncIterable<string>, { t, terminal, values }: Invocation): Promise<number> {
  const report = values.json ? jsonReport : textReport;
  const options = { misere: values.misere === true };
  let exitCode: number = EXIT.done;
  let number = 0;
  // One character over the limit is enough for the judge to refuse a line.
  for await (const lines of batchesOfLines(pieces, MAX_LENGTH + 1)) {
    const reports: string[] = [];
    for (const line of lines) {
      number += 1;
      if (line.length <= MAX_LENGTH && line.trim() === '') continue;
      const result = judge(line, options);
      if ('error' in result) exitCode = EXIT.unreadable;
      reports.push(report(t, result, number));
    }
    await writeLines(terminal.stdout, reports);
  }
  return exitCode;
}

const isBoard = (text: string): boolean => !('error' in judge(text));
