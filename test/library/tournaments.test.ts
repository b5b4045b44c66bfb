import { expect, test } from 'vitest';
import { gridOf, textOf } from '../fake-discord/view.js';
import { playOut, startHost, X_WINS } from './host.js';

test('a host checks each Join, and is told how the tournament ended', async () => {
  const seats = [];
  const beforeSeat = (seat) => void seats.push(seat);
  const { discord, guild, channel, ann, bob, eve, listen } = await startHost({ beforeSeat });
  const [ends, gameEnds] = [listen('tournamentEnd'), listen('end')];
  const opening = ann.command('tictactoe tournament', { variant: 'classic', rounds: 1 });
  const lobby = await opening.reply();
  const people = [ann, bob, eve];
  for (const person of people) await person.press(lobby, 'Join');

  // X wins both games, so the player with the bye wins the tournament.
  const boards = [];
  discord.api.intercept((call, carryOut) => {
    if (!/^\/channels\/\d+\/messages$/.test(call.path) || gridOf(call.body).length === 0) return undefined;
    const reply = carryOut();
    boards.push(reply.body);
    discord.emit('board');
    return reply;
  });
  await ann.press(lobby, 'Start');
  let pair = [];
  for (const index of [0, 1]) {
    const board = await discord.until('board', () => boards[index]);
    const ids = textOf(board).match(/(?<=<@)\d+/g);
    pair = ids.slice(0, 2).map((id) => people.find((p) => p.id === id).in(discord.channels.get(board.channel_id)));
    await playOut(board, pair, X_WINS);
  }

  const winner = people.find(({ id }) => pair.every((player) => player.id !== id));
  const { id } = opening.payload;
  const level = { userId: expect.any(String), rank: 2, points: 1, opponentPoints: 1, droppedOut: false };
  expect(await ends.until()).toEqual({
    id,
    guildId: guild.id,
    channelId: channel.id,
    organiserId: ann.id,
    variant: 'classic',
    pace: 'normal',
    reason: 'finished',
    rounds: 1,
    winners: [winner.id],
    standings: [{ userId: winner.id, rank: 1, points: 2, opponentPoints: 0, droppedOut: false }, level, level],
  });
  expect(seats.map(({ userId, reason, game }) => [userId, reason, game.id])).toEqual(
    people.map((p) => [p.id, 'join', id]),
  );
  await gameEnds.until(() => gameEnds.all.length === 2);
});
