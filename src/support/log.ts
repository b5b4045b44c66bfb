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
