import { expect } from 'vitest';
import { SECOND, within } from '../../src/support/time.js';
import { textOf } from '../fake-discord/view.js';
import { registered } from '../library/host.js';
import { playOut, start } from '../support/gestures.js';
import { startDiscord, startProgram } from '../support/program.js';

/** Needs the locales, the database, the opening book, and a worker for each of the bot's moves. */
export async function loseToPerfect(discord) {
  const { ann } = discord.table();
  const board = await playOut(ann, await start(ann, { variant: '5x5', difficulty: 'perfect' }));
  expect(textOf(board)).toMatch(/🏆 .* wins!/);
}

/** Starts a program or a host on a Discord of its own, plays a game there, and stops it. */
export async function playWith(options) {
  const discord = await startDiscord();
  const program = await startProgram(discord, options);
  try {
    await registered(discord);
    await loseToPerfect(discord);
    // A worker loads the puzzle's generator from a file of its own.
    expect(textOf(await discord.table().ann.type('tictactoe puzzle'))).toMatch(/win in \d/i);
  } finally {
    // A launcher such as ts-node passes this signal on to the bot, which it could not do with SIGKILL.
    program.child.kill('SIGTERM');
    await within(10 * SECOND, program.exited);
  }
}
