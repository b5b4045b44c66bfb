import { subcommand } from '../src/discord/commands/command.js';
import { postBoard } from '../src/discord/commands/reply.js';
import { resignGame } from '../src/games/resign.js';

export const resign = subcommand({
  name: 'resign',
  description: 'command.resign',
  run: async ({ service, interaction }) => postBoard(await resignGame(service, interaction)),
});
