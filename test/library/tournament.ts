import { gridOf, textOf } from '../fake-discord/view.js';
import { O_WINS } from '../support/gestures.js';
import { playOut, X_WINS } from './host.js';

/** Three people play a tournament of one round. */
export async function playTournament(discord, { ann, bob, eve }) {
  const opening = ann.command('tictactoe tournament', { variant: 'classic', rounds: 1 });
  const lobby = await opening.reply();
  const people = [ann, bob, eve];
  for (const person of people) await person.press(lobby, 'Join');

  // Whoever is X in the first game wins both, and so the tournament.
  const boards = [];
  discord.api.intercept((call, carryOut) => {
    if (!/^\/channels\/\d+\/messages$/.test(call.path) || gridOf(call.body).length === 0) return undefined;
    const reply = carryOut();
    boards.push(reply.body);
    discord.emit('board');
    return reply;
  });
  await ann.press(lobby, 'Start');
  let winner = ann;
  for (const index of [0, 1]) {
    const board = await discord.until('board', () => boards[index]);
    const ids = textOf(board).match(/(?<=<@)\d+/g);
    const pair = ids
      .slice(0, 2)
      .map((id) => people.find((p) => p.id === id).in(discord.channels.get(board.channel_id)));
    await playOut(board, pair, index === 0 ? X_WINS : O_WINS);
    winner = people.find(({ id }) => id === pair[index].id);
  }
  return { id: opening.payload.id, people, winner };
}
