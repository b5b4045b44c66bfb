import type { ButtonHandler } from '../../src/discord/command.js';
import { updateBoard } from '../../src/discord/reply.js';
import { resign as resignGame } from '../../src/games/playing.js';

export const resign: ButtonHandler = async ({ venue, request }, { subject }) =>
  updateBoard(await resignGame(venue, request, subject));
