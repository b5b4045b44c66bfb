import type { ButtonHandler } from '../../src/discord/commands/command.js';
import { postBoard } from '../../src/discord/commands/reply.js';
import { rematch as playAgain } from '../../src/games/rematch.js';

/** Handles Rematch and Harder. The next game is a new message, so the finished board stays. */
export const rematch: ButtonHandler = async ({ service, interaction }, { subject, action }) =>
  postBoard(await playAgain(service, interaction, subject, action === 'harder'));
