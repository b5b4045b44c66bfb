import type { ButtonHandler } from '../../src/discord/command.js';
import { postBoard } from '../../src/discord/reply.js';
import { rematch as playAgain } from '../../src/games/rematch.js';

/** Rematch and Harder. The next game is a new message, so the finished board stays. */
export const rematch: ButtonHandler = async ({ venue, request }, { subject, action }) =>
  postBoard(await playAgain(venue, request, subject, action === 'harder' ? 'harder' : 'rematch'));
