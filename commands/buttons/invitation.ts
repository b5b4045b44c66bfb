import type { ButtonHandler } from '../../src/discord/command.js';
import { updateBoard } from '../../src/discord/reply.js';
import * as invitations from '../../src/games/invitations.js';

export const accept: ButtonHandler = async ({ venue, request }, { subject }) =>
  updateBoard(await invitations.accept(venue, request, subject));

export const decline: ButtonHandler = async ({ venue, request }, { subject }) =>
  updateBoard(await invitations.decline(venue, request, subject));

export const cancel: ButtonHandler = async ({ venue, request }, { subject }) =>
  updateBoard(await invitations.cancel(venue, request, subject));
