import { destination, pino } from 'pino';
import { type Logger, redacting } from '../support/log.js';

/** Readable lines on a terminal, and JSON lines for anything else. */
export function createLogger(level: string): Logger {
  const options = { level, base: undefined, formatters: { level: (label: string) => ({ level: label }) } };
  const out = process.stdout.isTTY ? { write: writeReadably } : destination({ sync: true });
  return redacting(pino({ ...options, timestamp: pino.stdTimeFunctions.isoTime }, out));
}

function writeReadably(line: string): void {
  const { level, time, msg }: Record<string, string> = JSON.parse(line);
  const label = level === 'info' ? '' : `${level?.toUpperCase()}: `;
  process.stdout.write(`${new Date(time ?? 0).toTimeString().slice(0, 8)} ${label}${msg}\n`);
}
