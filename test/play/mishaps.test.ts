import { expect, test } from 'vitest';
import { RATED_GAMES_A_DAY } from '../../src/records/records.js';
import { isClosed, textOf } from '../fake-discord/view.js';
import { put, times, won } from '../store/games.js';
import { configure, duel, pressAll, privately, publicly, resignRated, start, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

test('Resign asks first in a rated game, and yes closes the board where it is', async () => {
  const { latest, ann, bob, eve } = await startWorld();
  const board = await duel(ann, bob, [0, 1]);
  expect(await privately(eve.press(board, 'Resign'))).toContain("someone else's");
  await privately(bob.press(await bob.press(board, 'Resign'), 'Cancel'));
  const lateQuestion = await ann.press(board, 'Resign');
  expect(isClosed(latest(board))).toBe(false);

  expect(await privately(resignRated(bob, board))).toBe('You have resigned.');
  expect(await privately(ann.press(lateQuestion, 'Yes, resign'))).toBe('That game is already over.');
  expect(textOf(latest(board))).toContain(`${bob.mention} resigned`);
});

test('if no token of the board is left, yes posts the result', async () => {
  const { world, ann, bob, mia } = await startWorld();
  await configure(mia, { 'turn-seconds': 3600 });
  const board = await duel(ann, bob, [0, 1]);
  await world.pass(16 * 60);
  expect(textOf(await publicly(resignRated(ann, board)))).toContain(`${ann.mention} resigned`);
});

test('Resign takes one tap in a casual game', async () => {
  const { ann, bob } = await startWorld();
  expect(isClosed(await bob.press(await duel(ann, bob, [0, 1], { rated: false }), 'Resign'))).toBe(true);
});

test("past a pair's daily limit a game says from the start that it is unrated, and stays so", async () => {
  const { world, channel, ann, bob } = await startWorld();
  const almostADayAgo = world.time - 24 * 3_600_000 + 10_000;
  for (const id of times(RATED_GAMES_A_DAY, String)) {
    await put(
      world.store,
      won(id, ann.id, bob.id, { guildId: channel.guild_id, message: { id: null } }, almostADayAgo),
    );
  }
  const invitation = await start(ann, { opponent: bob });
  expect(textOf(invitation)).toContain('Unrated');
  expect(textOf(invitation)).not.toContain('Rated');
  await ann.press(invitation, 'Cancel');

  const board = await bob.press(await start(ann, { open: true }), 'Accept');
  expect(textOf(board)).toContain('Unrated');
  await world.pass(20);
  // Ann has had X in all those games.
  const finished = await pressAll([bob, ann], board, X_WINS);
  expect(textOf(finished)).toContain('Unrated');
  expect(textOf(await ann.press(finished, 'Rematch'))).toContain('Rated');
});

test("a command in the wrong channel links to the person's games in that server, and to no others", async () => {
  const { discord } = await startWorld();
  const { ann, bob, guild } = discord.table();
  const board = await duel(ann, bob);
  const nextDoor = discord.channel(guild);
  for (const [name, options] of [['board'], ['resign'], ['move', { row: 1, column: 1 }]]) {
    const said = await privately(ann.in(nextDoor).type(`tictactoe ${name}`, options));
    expect(said).toMatch(new RegExp(`no game in this channel.*your move against <@${bob.id}>.*/${board.id}$`, 's'));
  }
  for (const farAway of [discord.channel(discord.guild()), discord.channel(null)]) {
    expect(await privately(ann.in(farAway).type('tictactoe board'))).not.toContain(board.id);
  }
});
