import type { ButtonHandler } from '../../src/discord/commands/command.js';
import { updateBoard } from '../../src/discord/commands/reply.js';
import { changeView, move } from '../../src/games/moves.js';
import { isRefusal } from '../../src/games/refusal.js';

export const cell: ButtonHandler = async ({ service, interaction }, { subject, ply, argument }) =>
  updateBoard(await move(service, interaction, Number(argument), { gameId: subject, ply }));

/** Picks a small board in ultimate, or with Back undoes the pick. The pick is not stored: it is only in the buttons. */
export const box: ButtonHandler = async ({ service, interaction }, { subject, ply, argument }) => {
  const result = await changeView(service, interaction, { gameId: subject, ply });
  const isCurrent = !isRefusal(result) && result.game.moves.length === ply;
  return updateBoard(result, isCurrent && argument !== undefined ? Number(argument) : undefined);
};
