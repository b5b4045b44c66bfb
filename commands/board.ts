import { subcommand } from '../src/discord/command.js';
import { postBoard } from '../src/discord/reply.js';
import { repost } from '../src/games/playing.js';

export const board = subcommand({
  name: 'board',
  description: 'command.board',
  run: async ({ venue, request }) => postBoard(await repost(venue, request)),
});
