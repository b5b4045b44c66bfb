import type { ButtonHandler } from '../../src/discord/command.js';
import { note, updateBoard } from '../../src/discord/reply.js';
import { hintScreen } from '../../src/discord/screens/learning.js';
import { takeHint } from '../../src/games/playing.js';
import { isRefusal } from '../../src/games/refusal.js';

export const hint: ButtonHandler = async ({ venue, request, t }, { subject }) => {
  const result = await takeHint(venue, request, subject);
  return !isRefusal(result) && result.hint ? note(hintScreen(t, result.game, result.hint)) : updateBoard(result);
};
