import { expect, test } from 'vitest';
import { channelAccess } from '../../src/discord/messages/access.js';
import { transact } from '../../src/games/save.js';
import { arrangeGame } from '../../src/games/start.js';
import { isChannelRoute } from '../fake-discord/api.js';
import { controlsOf, pingedBy } from '../fake-discord/view.js';
import { pressAll, start, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const UNAVAILABLE = { status: 503, body: { code: 0, message: 'Unavailable' } };

/** Arranges a blitz game between Ann and Bob. `endings` collects what its feature hears. */
async function arrange({ world, discord, channel, ann, bob }) {
  const { app } = world;
  const endings = [];
  app.scheduler.register({ kind: 'over', run: async ({ payload }) => void endings.push(payload.ending) });
  const id = discord.snowflake();
  const where = { channelId: channel.id, guildId: channel.guild_id, channelLocale: 'en-US' };
  const match = { players: { X: ann.id, O: bob.id }, variant: 'classic', pace: 'blitz', endJob: 'over', tag: 1 };
  const sender = { id, ...where, messageId: null, access: channelAccess(true), ping: [ann.id, bob.id] };
  const game = await arrangeGame(app, sender, match);
  await transact(app, (tx) => tx.save(undefined, game, sender));

  await world.idle();
  return { id, endings };
}

test('an arranged game pings both players, takes no seat, speeds up after the first moves and has no rematch', async () => {
  const table = await startWorld();
  const { world, discord, channel, ann, bob } = table;
  const { id, endings } = await arrange(table);
  const [board] = discord.messages.in(channel);
  expect(pingedBy(board)).toEqual([ann.id, bob.id]);
  await start(ann);

  const turnTimes = [];
  for (const [ply, cell] of X_WINS.slice(0, 4).entries()) {
    turnTimes.push((await world.store.games.get(id)).deadline - world.time);
    await [ann, bob][ply % 2].press(board, cell);
  }
  expect(turnTimes).toEqual([300_000, 300_000, 15_000, 15_000]);
  expect(controlsOf(await pressAll([ann], board, X_WINS.slice(4)))).toEqual(['Review']);
  expect(endings).toMatchObject([{ winner: 'X' }]);
});

test('a board whose response was lost is posted once, and its clock starts only then', async () => {
  const table = await startWorld({ defaults: { turnSeconds: 10 } });
  const { world, discord, channel } = table;
  const mend = discord.api.fail(isChannelRoute, UNAVAILABLE, { times: Infinity, isApplied: true });
  const { id } = await arrange(table);
  for (let seconds = 0; seconds < 30; seconds += 5) await world.pass(5);
  mend();
  await world.pass(40);

  const game = await world.store.games.get(id);
  expect(discord.messages.in(channel).map((message) => message.id)).toEqual([game.message.id]);
  expect([game.state, game.deadline - world.time]).toEqual(['playing', 15_000]);
});

test("a board that can never be posted is aborted, and is nobody's forfeit", async () => {
  const table = await startWorld();
  table.channel.isDeleted = true;
  const { endings } = await arrange(table);
  expect(endings).toEqual([{ reason: 'aborted', winner: null, at: table.world.time }]);
});
