import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { Outage, SetupError } from '../support/errors.js';
import { findStrayToken, saveToken } from './env-file.js';
import { HOW_TO_GET_A_TOKEN, parseToken } from './token.js';

export type Choice = { readonly token: string } | 'play' | 'leave';

/** There is no token yet. On a terminal, asks for one until `check` accepts it, and saves it. */
export async function askForToken(folder: string, check: (token: string) => Promise<unknown>): Promise<Choice> {
  const stray = findStrayToken(folder, process.env);
  const steps = `The bot needs a token, and DISCORD_TOKEN is not set.${stray ? `\n${stray}` : ''}\n\n${HOW_TO_GET_A_TOKEN}`;
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new SetupError(
      `${steps}\n  3. Put DISCORD_TOKEN=<the token> in a file named .env in ${folder}, or in the environment.\n\n` +
        'To play in the terminal instead, with no token: npm run play, or tictactoe-bot play.',
    );
  }

  // What is typed is echoed into nothing.
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const keyboard = createInterface({ input: process.stdin, output: nowhere, terminal: true, historySize: 0 });
  const ask = (): boolean =>
    process.stdout.write('\nToken (it stays hidden), or just Enter to play in this terminal: ');
  console.log(`${steps}\n  3. Paste it here. It is saved to .env, which only you can read.`);
  try {
    ask();
    for await (const line of keyboard) {
      console.log();
      if (line.trim() === '') return 'play';
      const token = await accepted(line, check);
      if (token) {
        saveToken(folder, token);
        console.log('The token works, and is saved to .env.\n');
        return { token };
      }
      ask();
    }
    console.log();
    return 'leave';
  } finally {
    keyboard.close();
  }
}

async function accepted(pasted: string, check: (token: string) => Promise<unknown>): Promise<string | undefined> {
  try {
    const token = parseToken(pasted);
    await check(token);
    return token;
  } catch (error) {
    if (!(error instanceof SetupError || error instanceof Outage)) throw error;
    console.log(
      error instanceof Outage ? `${error.message} Check the connection, then paste it again.` : error.message,
    );
    return undefined;
  }
}
