import type { ButtonHandler } from '../../src/discord/commands/command.js';
import { updateBoard } from '../../src/discord/commands/reply.js';
import { resign as resignGame } from '../../src/games/resign.js';

export const resign: ButtonHandler = async ({ service, interaction }, { subject }) =>
  updateBoard(await resignGame(service, interaction, subject));
