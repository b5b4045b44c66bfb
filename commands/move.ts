import { subcommand } from '../src/discord/commands/command.js';
import { integer, required } from '../src/discord/commands/options.js';
import { postBoard } from '../src/discord/commands/reply.js';
import { move as makeMove } from '../src/games/moves.js';

export const move = subcommand({
  name: 'move',
  description: 'command.move',
  options: { row: required(integer('option.row')), column: required(integer('option.column')) },
  run: async ({ service, interaction }, coordinates) => postBoard(await makeMove(service, interaction, coordinates)),
});
