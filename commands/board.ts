import { subcommand } from '../src/discord/commands/command.js';
import { postBoard } from '../src/discord/commands/reply.js';
import { repost } from '../src/games/repost.js';

export const board = subcommand({
  name: 'board',
  description: 'command.board',
  run: async ({ service, interaction }) => postBoard(await repost(service, interaction)),
});
