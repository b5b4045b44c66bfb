import { destination, pino } from 'pino';
import { type Logger, redacting } from '../support/log.js';
import type { Terminal } from '../terminal/streams.js';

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
