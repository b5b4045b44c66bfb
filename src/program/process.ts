// What the standalone bot takes from its process: the order to stop, and a place to log.

import { destination, pino } from 'pino';
import { type Logger, redacting } from '../support/errors.js';
import { SECOND } from '../support/time.js';
import type { Terminal } from '../terminal/streams.js';

/** Matches `npm start` and `npx tictactoe-bot`, but no script that sends the bot to the background. */
const PLAIN_NPM_SCRIPT = /^(node bin\/tictactoe-bot\.cjs|["']?tictactoe-bot["']?)( start)?$/;

const parentAtStart = process.ppid;

/** Resolves when the bot is told to stop. */
export function untilStopped(): Promise<undefined> {
  return new Promise((resolve) => {
    const stop = (): void => resolve(undefined);
    // Under `npm start` a signal arrives twice, from the terminal and from npm, so a second signal must not force an exit.
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, stop);
    // npm signals only the shell that it started. Debian's shell dies without passing the signal on, and the bot would
    // keep running beside its replacement, so the bot also stops when its parent process is gone.
    if (PLAIN_NPM_SCRIPT.test(process.env.npm_lifecycle_script ?? '')) {
      setInterval(() => process.ppid !== parentAtStart && stop(), SECOND / 4).unref();
    }
  });
}

/** Readable lines on a terminal, and JSON lines for anything else. */
export function createLogger(level: string, stdout: Terminal['stdout'] = process.stdout): Logger {
  const options = { level, base: undefined, formatters: { level: (label: string) => ({ level: label }) } };
  // Written at once, so that the last lines are out when the process exits.
  const out = stdout.isTTY ? { write: (line: string) => stdout.write(readable(line)) } : destination({ sync: true });
  return redacting(pino({ ...options, timestamp: pino.stdTimeFunctions.isoTime }, out));
}

function readable(line: string): string {
  const { level, time, msg }: Record<string, string> = JSON.parse(line);
  const label = level === 'info' ? '' : `${level?.toUpperCase()}: `;
  return `${new Date(time ?? 0).toTimeString().slice(0, 8)} ${label}${msg}\n`;
}
