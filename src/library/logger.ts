import { type Logger, redacting } from '../support/log.js';

const QUIET_CONSOLE: Logger = {
  debug: () => undefined,
  info: () => undefined,
  warn: (message) => console.warn(`tictactoe-bot: ${message}`),
  error: (message) => console.error(`tictactoe-bot: ${message}`),
};

/** Wraps the host's logger so that it sees no secrets. Its own errors are ignored, as there is nowhere to log them. */
export function loggerOf(logger: Logger = QUIET_CONSOLE): Logger {
  const write = async (level: keyof Logger, message: string): Promise<void> => logger[level](message);
  const at = (level: keyof Logger) => (message: string) => void write(level, message).catch(() => undefined);
  return redacting({ debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') });
}
