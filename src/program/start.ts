import { setFlagsFromString } from 'node:v8';
import type { Registry } from '../discord/commands/command.js';
import { DiscordApi } from '../discord/rest/api.js';
import { fetchApplication } from '../discord/rest/application.js';
import { SetupError } from '../support/errors.js';
import { type Config, KEYS, loadConfig } from './config.js';
import { findMisspeltKeys, findOverriddenToken } from './env-file.js';
import { askForToken } from './first-start.js';
import { restOf, serve } from './serve.js';
import { parseToken } from './token.js';

const INTERRUPTED = 130;

const V8_FLAGS = [
  // On a large machine V8 lets garbage grow to three times what is alive. The bot keeps little, so collecting is cheap.
  '--heap-growing-percent=100',
  // undici's HTTP parser is WebAssembly. Optimising it takes 100 ms, and 30 MB of which a third is never given back.
  '--no-wasm-tier-up',
  '--no-wasm-dynamic-tiering',
];

// undici starts to compile its parser as it loads, so the flags cannot wait for a function's call. Bun has no V8.
if (!process.versions.bun) setFlagsFromString(V8_FLAGS.join(' '));

/** `tictactoe-bot start`. Resolves to the exit code. */
export async function startCommand(registry: Registry): Promise<number> {
  const config = loadConfig(process.cwd(), process.env);
  const warnings = findMisspeltKeys(process.cwd(), process.env, KEYS);
  const overridden = findOverriddenToken(process.cwd(), process.env);
  try {
    return await run(registry, config, overridden ? [overridden, ...warnings] : warnings);
  } catch (error) {
    const isAboutToken = error instanceof SetupError && error.message.includes('DISCORD_TOKEN');
    throw isAboutToken && overridden ? new SetupError(`${error.message}\n${overridden}`) : error;
  }
}

async function run(registry: Registry, config: Config, warnings: readonly string[]): Promise<number> {
  const choice = config.DISCORD_TOKEN
    ? { token: parseToken(config.DISCORD_TOKEN) }
    : await askForToken(process.cwd(), process, (token) => fetchApplication(new DiscordApi(restOf(config, token))));
  if (choice === 'leave') return INTERRUPTED;
  if (choice === 'play') return (await import('../terminal/play.js')).playCommand([]);
  await serve(registry, config, choice.token, warnings);
  return 0;
}
