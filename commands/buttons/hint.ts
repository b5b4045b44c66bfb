import type { ButtonHandler } from '../../src/discord/commands/command.js';
import { ephemeral, updateBoard } from '../../src/discord/commands/reply.js';
import { hintScreen } from '../../src/discord/screens/learning.js';
import { takeHint } from '../../src/games/moves.js';
import { isRefusal } from '../../src/games/refusal.js';

export const hint: ButtonHandler = async ({ service, interaction, t }, { subject }) => {
  const result = await takeHint(service, interaction, subject);
  return !isRefusal(result) && result.hint ? ephemeral(hintScreen(t, result.game, result.hint)) : updateBoard(result);
};
