import type { UserMenu } from '../src/discord/command.js';
import { challenge } from './start.js';

export const menu: UserMenu = {
  name: 'command.menu',
  run: (call, opponent) => challenge(call, { opponent }),
};
