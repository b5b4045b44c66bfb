import { expect } from 'vitest';
import { freePort } from '../support/process.js';
import { startProgram } from '../support/program.js';

/** Waits for the exit that a fault in the set-up causes, and resolves to its one message. */
export async function refusalOf(program) {
  expect(await program.exited).toBe(78);
  const lines = program.output.trim().split('\n');
  expect(program.output).not.toMatch(/^\s+at |Error:/m);
  return lines.filter((line) => !line.startsWith('{')).join('\n');
}

/** Starts an HTTP replica on loopback. The fake posts to it once its `url` is among `discord.endpoints.urls`. */
export async function startReplica(discord, { env, ...options } = {}) {
  const port = await freePort();
  const settings = { TRANSPORT: 'http', HOST: '127.0.0.1', PORT: port, ...env };
  const program = await startProgram(discord, { ...options, env: settings });
  return Object.assign(program, { port, url: `http://127.0.0.1:${port}/interactions` });
}

/** A game between two people in which each has moved, so that a timeout is a loss. It is Ann's turn. */
export async function startDuel({ ann, bob }) {
  const invitation = await ann.type('tictactoe start', { opponent: bob, first: 'me' });
  const board = await bob.press(invitation, 'Accept');
  await ann.press(board, 0);
  return bob.press(board, 4);
}
