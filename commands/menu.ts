import type { UserMenu } from '../src/discord/commands/command.js';
import { startGame } from './start.js';

export const menu: UserMenu = {
  name: 'command.menu',
  run: (context, opponent) => startGame(context, { opponent }),
};
