import { SECOND } from '../support/time.js';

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
