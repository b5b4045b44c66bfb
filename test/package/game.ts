import { expect } from 'vitest';
import { textOf } from '../fake-discord/view.js';
import { playOut, start } from '../support/gestures.js';

/** Needs the locales, the database, the opening book, and a worker for each of the bot's moves. */
export async function loseToPerfect(discord) {
  const { ann } = discord.table();
  const board = await playOut(ann, await start(ann, { variant: '5x5', difficulty: 'perfect' }));
  expect(textOf(board)).toMatch(/🏆 .* wins!/);
}
