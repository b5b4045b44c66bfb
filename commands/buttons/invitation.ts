import type { ButtonHandler } from '../../src/discord/commands/command.js';
import { updateBoard } from '../../src/discord/commands/reply.js';
import { accept as acceptChallenge, closeChallenge } from '../../src/games/challenges.js';

export const accept: ButtonHandler = async ({ service, interaction }, { subject }) =>
  updateBoard(await acceptChallenge(service, interaction, subject));

export const decline: ButtonHandler = async ({ service, interaction }, { subject }) =>
  updateBoard(await closeChallenge(service, interaction, subject, 'declined'));

export const cancel: ButtonHandler = async ({ service, interaction }, { subject }) =>
  updateBoard(await closeChallenge(service, interaction, subject, 'cancelled'));
