import { expect, test } from 'vitest';
import { textOf } from '../fake-discord/view.js';
import { startHost } from './host.js';
import { playTournament } from './tournament.js';

test('a host checks each Join, and is told how the tournament ended', async () => {
  const seats = [];
  const beforeSeat = (seat) => void seats.push(seat);
  const { discord, guild, channel, ann, bob, eve, listen, ticTacToe } = await startHost({ beforeSeat });
  const [ends, gameEnds] = [listen('tournamentEnd'), listen('end')];
  const { id, people, winner } = await playTournament(discord, { ann, bob, eve });
  const other = { userId: expect.any(String), droppedOut: false };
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
    standings: expect.arrayContaining([
      { userId: winner.id, rank: 1, points: 2, opponentPoints: 0, tieBreak: 0, droppedOut: false },
      { ...other, rank: 1, points: 2, opponentPoints: 0, tieBreak: 0 },
      { ...other, rank: 3, points: 0, opponentPoints: 2, tieBreak: 2 },
    ]),
  });
  expect(seats.map(({ userId, reason, game }) => [userId, reason, game.id])).toEqual(
    people.map((p) => [p.id, 'join', id]),
  );
  await gameEnds.until(() => gameEnds.all.length === 2);
  const titlesOf = async (guildId, person) => (await ticTacToe.stats(guildId, person.id)).titles;
  expect(await Promise.all(people.map((p) => titlesOf(guild.id, p)))).toEqual(people.map((p) => Number(p === winner)));
  expect(await titlesOf(null, winner)).toBe(0);
});

test('a person whom the host forgets is taken off the list of a tournament', async () => {
  const { discord, ann, bob, ticTacToe } = await startHost();
  const lobby = await ann.type('tictactoe tournament');
  await bob.press(lobby, 'Join');
  const namesBob = (message) => new RegExp(`bob|${bob.id}`).test(textOf(message));
  await discord.messages.until(lobby, namesBob);
  expect(await ticTacToe.forget(bob.id)).toBe(true);
  await discord.messages.until(lobby, (message) => !namesBob(message));
});
