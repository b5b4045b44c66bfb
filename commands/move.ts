import { subcommand } from '../src/discord/command.js';
import { integer, required } from '../src/discord/options.js';
import { postBoard } from '../src/discord/reply.js';
import { typeMove } from '../src/games/playing.js';

export const move = subcommand({
  name: 'move',
  description: 'command.move',
  options: { row: required(integer('option.row')), column: required(integer('option.column')) },
  run: async ({ venue, request }, coordinates) => postBoard(await typeMove(venue, request, coordinates)),
});
