// The buttons that act on a game. Each hands the click to `games/`, and answers with the board that results.
import type { ButtonHandler } from '../../src/discord/commands/command.js';
import { postBoard, updateBoard } from '../../src/discord/commands/reply.js';
import { acceptChallenge, closeChallenge } from '../../src/games/challenges.js';
import { changeView, move } from '../../src/games/moves.js';
import { isRefusal } from '../../src/games/refusal.js';
import { playRematch } from '../../src/games/rematch.js';

export const cell: ButtonHandler = async ({ service, interaction }, { subject, ply, argument }) =>
  updateBoard(await move(service, interaction, Number(argument), { gameId: subject, ply }));

/** Picks a small board in ultimate, or with Back undoes the pick. The pick is not stored: it is only in the buttons. */
export const box: ButtonHandler = async ({ service, interaction }, { subject, ply, argument }) => {
  const result = await changeView(service, interaction, { gameId: subject, ply });
  const isCurrent = !isRefusal(result) && result.game.moves.length === ply;
  return updateBoard(result, isCurrent && argument !== undefined ? Number(argument) : undefined);
};

export const accept: ButtonHandler = async ({ service, interaction }, { subject }) =>
  updateBoard(await acceptChallenge(service, interaction, subject));

export const decline: ButtonHandler = async ({ service, interaction }, { subject }) =>
  updateBoard(await closeChallenge(service, interaction, subject, 'declined'));

export const cancel: ButtonHandler = async ({ service, interaction }, { subject }) =>
  updateBoard(await closeChallenge(service, interaction, subject, 'cancelled'));

/** Handles Rematch, Harder and Easier. The next game is a new message, so the finished board stays. */
export const rematch: ButtonHandler = async ({ service, interaction }, { subject, action }) =>
  postBoard(
    await playRematch(service, interaction, subject, action === 'harder' || action === 'easier' ? action : 'rematch'),
  );
