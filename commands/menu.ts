import type { UserMenu } from '../src/discord/commands/command.js';
import { challenge } from './start.js';

export const menu: UserMenu = {
  name: 'command.menu',
  run: (context, opponent) => challenge(context, { opponent }),
};
