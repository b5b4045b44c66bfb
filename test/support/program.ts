// The built program, or any other, as a process of its own against the fake Discord. All ends with the test.
import { expect, onTestFinished } from 'vitest';
import { FakeDiscord, TOKEN_PREFIX } from '../fake-discord/discord.js';
import { BIN, Process } from './process.js';
import { scratchFolder } from './scratch.js';

/** Fails the test if Discord would have refused a payload. */
export async function startDiscord(options) {
  const discord = await FakeDiscord.start(options);
  onTestFinished(() => {
    discord.stop();
    expect(discord.violations).toEqual([]);
  });
  return discord;
}

/** Fails the test if a token reaches the output. Pass the same `cwd` again to restart on the same database. */
export function spawnProgram(discord, { args = [BIN, 'start'], cwd = scratchFolder(), env, command } = {}) {
  const settings = { DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.url, ...env };
  const program = Object.assign(new Process(args, { command, cwd, env: settings }), { cwd });
  onTestFinished(async () => {
    await program.stop();
    expect(program.output).not.toContain(discord.token);
    expect(program.output).not.toContain(TOKEN_PREFIX);
  });
  return program;
}

/** Resolves once the program takes interactions. */
export async function startProgram(discord, options) {
  const program = spawnProgram(discord, options);
  await program.prints(/[Cc]onnected to Discord|Serving \/interactions/);
  return program;
}
