import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { Outage, SetupError } from '../support/errors.js';
import type { Terminal } from '../terminal/streams.js';
import { findStrayToken, saveToken } from './env-file.js';
import { HOW_TO_GET_A_TOKEN, parseToken } from './token.js';

export type PromptAnswer = { readonly token: string } | 'play' | 'leave';

type Check = (token: string) => Promise<unknown>;

const PROMPT = '\nToken (it stays hidden), or just Enter to play in this terminal: ';

/** There is no token yet. On a terminal, asks for one until `check` accepts it, and saves it. */
export async function askForToken(
  folder: string,
  { stdin, stdout, env }: Terminal,
  check: Check,
): Promise<PromptAnswer> {
  const stray = findStrayToken(folder, env);
  const steps = `The bot needs a token, and DISCORD_TOKEN is not set.${stray ? `\n${stray}` : ''}\n\n${HOW_TO_GET_A_TOKEN}`;
  if (!stdin.isTTY || !stdout.isTTY) {
    throw new SetupError(
      `${steps}\n  3. Put DISCORD_TOKEN=<the token> in a file named .env in ${folder}, or in the environment.\n\n` +
        'To play in the terminal instead, with no token: npm run play, or tictactoe-bot play.',
    );
  }

  // What is typed is echoed into nothing.
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const keyboard = createInterface({ input: stdin, output: nowhere, terminal: true, historySize: 0 });
  // After Ctrl-Z and fg the input stays paused. The process would end, and the shell would get the token.
  keyboard.on('SIGCONT', () => {
    keyboard.resume();
    stdout.write(PROMPT);
  });
  stdout.write(`${steps}\n  3. Paste it here. It is saved to .env, which only you can read.\n${PROMPT}`);
  try {
    for await (const line of keyboard) {
      stdout.write('\n');
      if (line.trim() === '') return 'play';
      const verdict = await examine(line, check);
      if ('token' in verdict) {
        saveToken(folder, verdict.token);
        stdout.write('The token works, and is saved to .env.\n\n');
        return verdict;
      }
      stdout.write(`${verdict.complaint}\n${PROMPT}`);
    }
    stdout.write('\n');
    return 'leave';
  } finally {
    keyboard.close();
  }
}

async function examine(pasted: string, check: Check): Promise<{ token: string } | { complaint: string }> {
  try {
    const token = parseToken(pasted);
    await check(token);
    return { token };
  } catch (error) {
    if (error instanceof SetupError) return { complaint: error.message };
    if (error instanceof Outage) return { complaint: `${error.message} Check the connection, then paste it again.` };
    throw error;
  }
}
