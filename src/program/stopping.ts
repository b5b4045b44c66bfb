import { SECOND } from '../support/time.js';

/** `npm start` and `npx tictactoe-bot`, but no script that sends the bot to the background. */
const PLAIN_NPM_SCRIPT = /^(node bin\/tictactoe-bot\.cjs|["']?tictactoe-bot["']?)( start)?$/;

const parentAtStart = process.ppid;

/** Resolves when the bot is told to stop. */
export function untilStopped(): Promise<undefined> {
  return new Promise((resolve) => {
    const stop = (): void => resolve(undefined);
    // `npm start` passes on a signal that the terminal has sent us already, so a second one means nothing more.
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, stop);
    // npm signals only its shell. Debian's dies without passing that on, and we would play on beside our successor.
    if (PLAIN_NPM_SCRIPT.test(process.env.npm_lifecycle_script ?? '')) {
      setInterval(() => process.ppid !== parentAtStart && stop(), SECOND / 4).unref();
    }
  });
}
