import type { ButtonHandler } from '../../src/discord/commands/command.js';
import { updateBoard } from '../../src/discord/commands/reply.js';
import * as invitations from '../../src/games/challenges.js';

export const accept: ButtonHandler = async ({ service, interaction }, { subject }) =>
  updateBoard(await invitations.accept(service, interaction, subject));

export const decline: ButtonHandler = async ({ service, interaction }, { subject }) =>
  updateBoard(await invitations.decline(service, interaction, subject));

export const cancel: ButtonHandler = async ({ service, interaction }, { subject }) =>
  updateBoard(await invitations.cancel(service, interaction, subject));
