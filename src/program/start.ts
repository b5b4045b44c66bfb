// `tictactoe-bot start`: reads the settings, and asks for a token if there is none.

import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { setFlagsFromString } from 'node:v8';
import type { Registry } from '../discord/feature.js';
import { fetchApplication } from '../discord/rest/application.js';
import { Outage, SetupError } from '../support/errors.js';
import type { Terminal } from '../terminal/streams.js';
import { type Config, KEYS, loadConfig } from './config.js';
import {
  findMisspeltKeys,
  findOverriddenToken,
  findStrayToken,
  HOW_TO_GET_A_TOKEN,
  parseToken,
  saveToken,
} from './env-file.js';
import { apiOf, type ServeOptions, serve } from './serve.js';

const INTERRUPTED = 130;

const V8_FLAGS = [
  // On a large machine V8 lets garbage grow to three times what is alive. The bot keeps little, so collecting is cheap,
  // and under load it then needs a quarter less memory.
  '--heap-growing-percent=100',
  // undici's HTTP parser is WebAssembly. Optimising it takes 100 ms, and 30 MB of which a third is never given back.
  '--no-wasm-tier-up',
  '--no-wasm-dynamic-tiering',
];

// undici starts to compile its parser as it loads, so the flags cannot wait for a function's call. Bun has no V8.
if (!process.versions.bun) setFlagsFromString(V8_FLAGS.join(' '));

/** `tictactoe-bot start`. Resolves to the exit code. */
export async function startCommand(registry: Registry, replacesCommand: boolean): Promise<number> {
  const config = loadConfig(process.cwd(), process.env);
  const warnings = findMisspeltKeys(process.cwd(), process.env, KEYS);
  const overridden = findOverriddenToken(process.cwd(), process.env);
  try {
    return await run(registry, config, {
      replacesCommand,
      warnings: overridden ? [overridden, ...warnings] : warnings,
    });
  } catch (error) {
    const isAboutToken = error instanceof SetupError && error.message.includes('DISCORD_TOKEN');
    throw isAboutToken && overridden ? new SetupError(`${error.message}\n${overridden}`) : error;
  }
}

async function run(registry: Registry, config: Config, options: ServeOptions): Promise<number> {
  const choice = config.DISCORD_TOKEN
    ? { token: parseToken(config.DISCORD_TOKEN) }
    : await askForToken(process.cwd(), process, (token) => fetchApplication(apiOf(config, token)));
  if (choice === 'leave') return INTERRUPTED;
  if (choice === 'play') return (await import('../terminal/play.js')).playCommand([]);
  await serve(registry, config, choice.token, options);
  return 0;
}

type PromptAnswer = { readonly token: string } | 'play' | 'leave';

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
