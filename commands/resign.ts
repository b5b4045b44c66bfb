import { subcommand } from '../src/discord/commands/command.js';
import { opponentIn, opponentOption } from '../src/discord/commands/opponent.js';
import { postBoard } from '../src/discord/commands/reply.js';
import { findOwnGame } from '../src/games/load.js';
import { isRefusal } from '../src/games/refusal.js';
import { resignGame } from '../src/games/resign.js';

export const resign = subcommand({
  name: 'resign',
  description: 'command.resign',
  options: { opponent: opponentOption },
  async run({ service, interaction }, { opponent }) {
    const game = await findOwnGame(service, interaction, opponentIn(interaction, opponent));
    return isRefusal(game) ? game : postBoard(await resignGame(service, interaction, game.id));
  },
});
