import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { freePort } from '../support/process.js';
import { startProgram } from '../support/program.js';
import { scratchFolder } from '../support/scratch.js';

/** Waits for the exit that a fault in the set-up causes, and resolves to its one message. */
export async function refusalOf(program) {
  expect(await program.exited).toBe(78);
  const lines = program.output.trim().split('\n');
  expect(program.output).not.toMatch(/^\s+at |Error:/m);
  return lines.filter((line) => !line.startsWith('{')).join('\n');
}

/**
 * Starts an HTTP replica on loopback, as a process unless `start` is `startBot`. The fake posts to it once its `url` is
 * among `discord.endpoints.urls`.
 */
export async function startReplica(discord, { env, start = startProgram, ...options } = {}) {
  const port = await freePort();
  const settings = { TRANSPORT: 'http', HOST: '127.0.0.1', PORT: port, ...env };
  const program = await start(discord, { ...options, env: settings });
  return Object.assign(program, { port, url: `http://127.0.0.1:${port}/interactions` });
}

/** A game between two people in which each has moved, so that a timeout is a loss. It is Ann's turn. */
export async function startDuel({ ann, bob }) {
  const invitation = await ann.type('tictactoe start', { opponent: bob, first: 'me' });
  const board = await bob.press(invitation, 'Accept');
  await ann.press(board, 0);
  return bob.press(board, 4);
}

export const TOKEN = `${Buffer.from('123456789012345678').toString('base64url')}.G00000.${'fake'.repeat(9)}00`;

/** A scratch folder that holds these files. */
export function folderWith(files = {}) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** The setting that turns metrics on, and the ways to read them. */
export async function monitor() {
  const port = await freePort();
  const get = (path) => fetch(`http://127.0.0.1:${port}${path}`);
  const health = () =>
    get('/healthz').then(async (response) => ({ status: response.status, ...(await response.json()) }));
  return {
    env: { METRICS_PORT: port },
    get,
    /** Health is polled by its nature, and the bot keeps an answer about Discord for a moment. */
    untilHealth: (expected) => expect.poll(health, { timeout: 30_000, interval: 100 }).toEqual(expected),
    async metrics() {
      const samples = (await (await get('/metrics')).text()).matchAll(/^([^#\s]+) (\S+)$/gm);
      return Object.fromEntries([...samples].map(([, name, value]) => [name, Number(value)]));
    },
  };
}
