// The built program, or any other, as a process of its own against the fake Discord. All ends with the test.
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { FakeDiscord, TOKEN_PREFIX } from '../fake-discord/discord.js';
import { BIN, Process, ROOT } from './process.js';
import { scratchFolder } from './scratch.js';

/** A child lives for about a second, too briefly for optimised code or early garbage collection to pay off. */
const SHORT_LIFE_FLAGS = ['--no-opt', '--min-semi-space-size=16'];

const CLOCK_AHEAD = join(ROOT, 'test/support/clock-ahead.cjs');

/** How far the clock of each fake Discord is ahead of the real one. */
const aheadMsOf = new WeakMap();

/** Fails the test if Discord would have refused a payload. */
export async function startDiscord(options) {
  const discord = await FakeDiscord.start(options);
  onTestFinished(() => {
    discord.stop();
    expect(discord.violations).toEqual([]);
  });
  return discord;
}

/**
 * Skips time between two runs of a program: `discord.now` jumps forward, and so does `Date.now` in every Node.js
 * process that is started against this Discord afterwards. A process that is running already keeps its clock.
 */
export function putClockForward(discord, ms) {
  const aheadMs = (aheadMsOf.get(discord) ?? 0) + ms;
  aheadMsOf.set(discord, aheadMs);
  discord.now = () => Date.now() + aheadMs;
}

/** Fails the test if a token reaches the output. Pass the same `cwd` again to restart on the same database. */
export function spawnProgram(discord, { args = [BIN, 'start'], cwd = scratchFolder(), env, command } = {}) {
  const CLOCK_AHEAD_MS = aheadMsOf.get(discord);
  const settings = { DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.url, CLOCK_AHEAD_MS, ...env };
  const nodeFlags = [...SHORT_LIFE_FLAGS, ...(CLOCK_AHEAD_MS ? ['--require', CLOCK_AHEAD] : [])];
  const program = Object.assign(
    new Process(command ? args : [...nodeFlags, ...args], { command, cwd, env: settings }),
    { cwd },
  );
  onTestFinished(async () => {
    await program.stop();
    expect(program.output).not.toContain(discord.token);
    expect(program.output).not.toContain(TOKEN_PREFIX);
  });
  return program;
}

export const IS_SERVING = /[Cc]onnected to Discord|Serving \/interactions/;

/** Resolves once the program takes interactions. */
export async function startProgram(discord, options) {
  const program = spawnProgram(discord, options);
  await program.prints(IS_SERVING);
  return program;
}
