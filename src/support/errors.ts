// The kinds of fault, and how they reach the log without any secret.

/** Something that only the admin can mend. Its message names the cause and the fix, so it needs no stack trace. */
export class SetupError extends Error {
  override readonly name = 'SetupError';
}

/** A fault outside the program that is expected to pass, such as a locked database. */
export class Outage extends Error {
  override readonly name = 'Outage';
  /** How long the other side has asked the bot to wait. */
  readonly retryAfterMs: number;

  constructor(message: string, retryAfterMs = 0) {
    super(message);
    this.retryAfterMs = retryAfterMs;
  }
}

/**
 * One piece of work has met a fault that may pass, while the rest of the bot works. The scheduler runs a job again, and
 * the router asks a person to try again. Unlike an `Outage`, it stops nobody's clock.
 */
export class TryLater extends Error {
  override readonly name = 'TryLater';
  /** If this is given, the work was certainly not done, and may be tried again after this long. */
  readonly retryAfterMs: number | undefined;

  constructor(message: string, retryAfterMs?: number) {
    super(message);
    this.retryAfterMs = retryAfterMs;
  }
}

/** For `catch`, where the caller can go on without the result. */
export function ignoreTryLater(error: unknown): undefined {
  if (!(error instanceof TryLater)) throw error;
}

/** A query met a damaged part of the database. The driver logs the damage once, however many queries meet it. */
export class Damage extends SetupError {}

/** The code that Node.js or a database driver gave an error, such as `ENOENT`. */
export const codeOf = (error: unknown): string =>
  error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : '';

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message || codeOf(error) || error.name : String(error);

/** Describes an error for the log: in one line if it is an expected fault, and with its stack if it is a bug. */
export function describeError(error: unknown): string {
  const isBug = error instanceof Error && !(error instanceof SetupError || error instanceof Outage);
  return (isBug && error.stack) || messageOf(error);
}

export function logError(log: Logger, what: string, error: unknown): void {
  log[error instanceof Damage ? 'debug' : 'error'](`${what}: ${describeError(error)}`);
}

/** The methods that the bot logs through. `console`, pino and winston all have them. */
export interface Logger {
  debug(message: string): void;
  info(message: string): void;
  warn(message: string): void;
  error(message: string): void;
}

const SECRETS_BY_SHAPE = [
  /(?<=\/(?:webhooks|interactions)\/\d+\/)[\w.-]+/g,
  // Interaction tokens are base64 for "interaction:…".
  /aW50ZXJhY3Rpb246[\w.-]*/g,
  /\b[\w-]{23,28}\.[\w-]{6,7}\.[\w-]{27,}/g,
  /(?<=postgres(?:ql)?:\/\/[^:/\s]*:)\S+(?=@)/gi,
  /(?<=[?&]password=)[^&\s]+/gi,
];

/** Hides bot tokens, interaction tokens and database passwords. */
export const redact = (text: string): string =>
  SECRETS_BY_SHAPE.reduce((clean, secret) => clean.replace(secret, '[hidden]'), text);

export const redacting = (log: Logger): Logger => ({
  debug: (message) => log.debug(redact(message)),
  info: (message) => log.info(redact(message)),
  warn: (message) => log.warn(redact(message)),
  error: (message) => log.error(redact(message)),
});
