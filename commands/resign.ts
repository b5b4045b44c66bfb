import { subcommand } from '../src/discord/command.js';
import { postBoard } from '../src/discord/reply.js';
import { resign as resignGame } from '../src/games/playing.js';

export const resign = subcommand({
  name: 'resign',
  description: 'command.resign',
  run: async ({ venue, request }) => postBoard(await resignGame(venue, request)),
});
