import type { ButtonHandler } from '../../src/discord/command.js';
import { updateBoard } from '../../src/discord/reply.js';
import { changeView, clickCell } from '../../src/games/playing.js';
import { isRefusal } from '../../src/games/refusal.js';

export const cell: ButtonHandler = async ({ venue, request }, { subject, ply, argument }) =>
  updateBoard(await clickCell(venue, request, { gameId: subject, ply }, Number(argument)));

/** Picks a small board in ultimate or, as Back, none. The choice lives only in the buttons that are drawn. */
export const box: ButtonHandler = async ({ venue, request }, { subject, ply, argument }) => {
  const result = await changeView(venue, request, { gameId: subject, ply });
  const isCurrent = !isRefusal(result) && result.game.moves.length === ply;
  return updateBoard(result, isCurrent && argument !== undefined ? Number(argument) : undefined);
};
