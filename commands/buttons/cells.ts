import type { ButtonHandler } from '../../src/discord/commands/command.js';
import { updateBoard } from '../../src/discord/commands/reply.js';
import { changeView, clickCell } from '../../src/games/moves.js';
import { isRefusal } from '../../src/games/refusal.js';

export const cell: ButtonHandler = async ({ service, interaction }, { subject, ply, argument }) =>
  updateBoard(await clickCell(service, interaction, { gameId: subject, ply }, Number(argument)));

/** Picks a small board in ultimate or, as Back, none. The choice lives only in the buttons that are drawn. */
export const box: ButtonHandler = async ({ service, interaction }, { subject, ply, argument }) => {
  const result = await changeView(service, interaction, { gameId: subject, ply });
  const isCurrent = !isRefusal(result) && result.game.moves.length === ply;
  return updateBoard(result, isCurrent && argument !== undefined ? Number(argument) : undefined);
};
