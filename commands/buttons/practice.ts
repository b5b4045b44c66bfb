import type { ButtonHandler } from '../../src/discord/commands/command.js';
import { readerTheme } from '../../src/discord/commands/reader.js';
import { ephemeral, refusal, update } from '../../src/discord/commands/reply.js';
import { parsePosition } from '../../src/discord/screens/position-code.js';
import { practiceScreen } from '../../src/discord/screens/practice.js';
import { botReply } from '../../src/games/moves.js';
import { isRefusal } from '../../src/games/refusal.js';
import { play, positionAfter, toMove } from '../../src/rules/position.js';

/**
 * Handles Try again and the buttons of its board. Each holds a position with the reader to move, and in `ply` its cell
 * or small board. The bot plays its best, so that a move which works here is really a good one.
 */
export const practice: ButtonHandler = async (context, { action, ply, argument = '' }) => {
  const position = parsePosition(argument);
  if (!position) return refusal(context.t('refusal.damagedButton'));
  const theme = await readerTheme(context);
  const mark = toMove(position);
  // Practice opens in a message of its own, so that the review stays in view.
  if (action === 'practice') return ephemeral(practiceScreen(theme, position, mark));
  if (action === 'practiceback') return update(practiceScreen(theme, position, mark));
  if (action === 'practicebox') return update(practiceScreen(theme, position, mark, ply));

  const moved = play(position, ply);
  if (typeof moved === 'string') return refusal(context.t('refusal.damagedButton'));
  const replied = await botReply(context.service, moved, 'perfect');
  if (isRefusal(replied)) return replied;
  return update(practiceScreen(theme, positionAfter(position.variant, replied.moves), mark));
};
