// What `tictactoe-bot start` runs, but inside the test's process, which spares most of a second of loading modules.
// Use a real process for signals, exit codes and metrics, and for a test that ends while the bot is still retrying:
// the program leaves those timers and servers to `process.exit`.
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { registry } from '../../commands/index.js';
import { loadConfig } from '../../src/program/config.js';
import * as ownProcess from '../../src/program/process.js';
import { serve } from '../../src/program/serve.js';

import { SetupError } from '../../src/support/errors.js';
import { TOKEN_PREFIX } from '../fake-discord/discord.js';
import { Output } from '../support/process.js';
import { IS_SERVING } from '../support/program.js';
import { scratchFolder } from '../support/scratch.js';

const { createLogger } = ownProcess;

/** Its log has the terminal's plain format. Fails the test if a token reaches the log or an error. */
class InProcessBot extends Output {
  #signal;
  /** Resolves to the error that ended the bot, or to `undefined` after `stop`. */
  #ended;

  constructor(cwd, env) {
    super();
    this.cwd = cwd;
    this.#ended = this.#serve(env)
      .catch((error) => error)
      .finally(() => this.end());
  }

  async #serve(env) {
    const config = loadConfig(this.cwd, env);
    const signalled = new Promise((resolve) => {
      this.#signal = resolve;
    });
    const terminal = { isTTY: true, write: (text) => this.write(text) };
    const spies = [
      vi.spyOn(ownProcess, 'createLogger').mockImplementation((level) => createLogger(level, terminal)),
      vi.spyOn(ownProcess, 'untilStopped').mockReturnValue(signalled),
    ];
    // `serve` calls both of these before its first `await`.
    const serving = serve(registry, config, config.DISCORD_TOKEN);
    for (const spy of spies) spy.mockRestore();
    await serving;
  }

  /** Stops the bot as a signal would. Resolves to the error that ended it, if one did. */
  stop() {
    this.#signal?.();
    return this.#ended;
  }

  /** Resolves to the message of the set-up error that must end the bot. */
  async refusal() {
    const error = await this.#ended;
    expect(error).toBeInstanceOf(SetupError);
    this.write(error.message);
    return error.message;
  }
}

/** Takes the options of `spawnProgram`, and uses the same database file in `cwd`. */
export function launchBot(discord, { cwd = scratchFolder(), env } = {}) {
  const DATABASE_URL = join(cwd, 'data', 'tictactoe.db');
  const settings = { DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.url, DATABASE_URL, ...env };
  const bot = new InProcessBot(
    cwd,
    Object.fromEntries(Object.entries(settings).map(([key, value]) => [key, `${value}`])),
  );
  onTestFinished(async () => {
    const error = await bot.stop();
    // Any error must be one that the test has taken with `refusal`.
    if (error) expect(bot.output).toContain(error.message);
    expect(bot.output).not.toContain(settings.DISCORD_TOKEN);
    expect(bot.output).not.toContain(TOKEN_PREFIX);
  });
  return bot;
}

/** Resolves once the bot takes interactions. */
export async function startBot(discord, options) {
  const bot = launchBot(discord, options);
  await bot.prints(IS_SERVING);
  return bot;
}
