import { subcommand } from '../src/discord/commands/command.js';
import { opponentIn, opponentOption } from '../src/discord/commands/opponent.js';
import { integer, required } from '../src/discord/commands/options.js';
import { postBoard } from '../src/discord/commands/reply.js';
import { findOwnGame } from '../src/games/load.js';
import { move as makeMove } from '../src/games/moves.js';
import { isRefusal } from '../src/games/refusal.js';

export const move = subcommand({
  name: 'move',
  description: 'command.move',
  options: {
    row: required(integer('option.row')),
    column: required(integer('option.column')),
    opponent: opponentOption,
  },
  async run({ service, interaction }, { row, column, opponent }) {
    const game = await findOwnGame(service, interaction, opponentIn(interaction, opponent), 'move');
    return isRefusal(game)
      ? game
      : postBoard(await makeMove(service, interaction, { row, column }, { gameId: game.id }));
  },
});
