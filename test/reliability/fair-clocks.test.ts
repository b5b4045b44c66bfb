// Nobody loses on time who could not have moved, whatever becomes of the channel, the bot or its computer's clock.
import { expect, test, vi } from 'vitest';
import { registry } from '../../commands/index.js';
import { createApp } from '../../src/discord/app.js';
import { openDatabase } from '../../src/store/open.js';
import { isCallback } from '../fake-discord/api.js';
import { controlsOf, countMarks, isClosed, openCellsOf, pingedBy, textOf } from '../fake-discord/view.js';
import { newFile, onPostgres } from '../store/support.js';
import { configure, duel, start, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const [HOUR, DAY] = [3600, 86_400];
const SLOW = { pace: 'slow' };
const [VOICE, PUBLIC_THREAD, PRIVATE_THREAD] = [2, 11, 12];

const pingsOf = (discord, { channel, id }) =>
  discord.messages.in(channel).filter((message) => pingedBy(message).includes(id) && /your move/.test(textOf(message)));

test.each([
  ['the thread is locked', { type: PUBLIC_THREAD }, { isLocked: true }, 'aborted'],
  [
    'a thread that the bot cannot see is locked',
    { type: PUBLIC_THREAD, isHidden: true },
    { isLocked: true },
    'aborted',
  ],
  ['the channel is deleted', {}, { isDeleted: true }, 'aborted'],
  ['a channel that the bot cannot see is deleted', { isHidden: true }, { isDeleted: true }, 'aborted'],
  ['the bot is shut out', {}, { isHidden: true }, 'aborted'],
  ['the bot is not in the private thread', { type: PRIVATE_THREAD }, { isHidden: true }, 'aborted'],
  ['the bot may not connect to the voice channel', { type: VOICE }, { isChatClosed: true }, 'aborted'],
  ['a voice channel stays open', { type: VOICE }, {}, 'timeout'],
  ['a thread is only archived', { type: PUBLIC_THREAD }, { isArchived: true }, 'timeout'],
  ['a thread that the bot cannot see stays open', { type: PUBLIC_THREAD, isHidden: true }, {}, 'timeout'],
  ['the bot never had access', { isHidden: true }, {}, 'timeout'],
])('if %s, a rated game is lost on time only if its player could have moved', async (_, traits, change, reason) => {
  const { world, discord } = await startWorld();
  const { channel, guild, ann, bob } = discord.table(traits);
  const board = await duel(ann, bob, [0, 4]);
  Object.assign(channel, change);
  await world.pass(300);
  expect((await world.gameOn(board)).ending.reason).toBe(reason);
  expect((await world.store.records.player(guild.id, ann.id)).lastResults).toEqual(
    reason === 'timeout' ? ['loss'] : [],
  );
});

test.each([
  ['a winning move', [0, 3, 1, 4], 2],
  ['an ordinary move', [0, 3], 1],
])('%s that a crash kept off the board gets there after the restart', async (_, before, cell) => {
  const { world, discord, latest, ann, bob } = await startWorld({ database: newFile() });
  const board = await duel(ann, bob, before, SLOW);
  // The process dies with the click stored, and so never learns how its answer fared.
  const arrived = discord.api.hold(isCallback);
  world.waitsForTasks = false;
  ann.click(board, cell);
  await arrived;
  await world.crash();
  await world.pass(60);
  expect([countMarks(latest(board)), isClosed(latest(board))]).toEqual([before.length + 1, cell === 2]);
});

test('a move against the bot that a crash hid is drawn within a minute', async () => {
  const { world, latest, ann } = await startWorld();
  const board = await start(ann, { first: 'opponent' });
  await world.storeUnshownMove(board, openCellsOf(board)[0]);
  await world.pass(60);
  expect(countMarks(latest(board))).toBe(2);
});

test('a game whose last answer arrived leaves no job, and is not edited again', async () => {
  const { world, latest, ann, bob } = await startWorld();
  const board = await duel(ann, bob, X_WINS);
  expect(await world.database.all('SELECT * FROM jobs')).toEqual([]);
  await world.pass(60);
  expect(latest(board)).toBe(board);
});

test.each([2, 30])(
  'after %i hours of downtime a slow game has a whole turn, and its player is pinged at once',
  async (hours) => {
    const { world, discord, latest, ann, bob } = await startWorld({ database: newFile() });
    const board = await duel(ann, bob, [0, 4], SLOW);
    await world.pass(60);
    await world.restart({ downSeconds: hours * HOUR });
    await world.tick();
    await world.pass(1);

    const deadline = `<t:${(world.time - 1000) / 1000 + DAY}:R>`;
    expect(pingsOf(discord, ann).map(textOf)).toEqual([expect.any(String), expect.stringContaining(deadline)]);
    expect(textOf(latest(board))).toContain(deadline);
    await world.pass(DAY - 2);
    expect(isClosed(latest(board))).toBe(false);
    await world.pass(1);
    expect(textOf(latest(board))).toContain('ran out of time');
  },
);

test.each([
  ['while the bot runs', async (world) => world.tick()],
  ['across a restart', (world) => world.restart().then(() => world.tick())],
])('a clock that was a year ahead and is corrected %s leaves nothing due in the far future', async (_, correct) => {
  const { world, discord, latest, ann, bob, eve, mia } = await startWorld({ database: newFile() });
  await configure(mia, { 'cooldown-seconds': 60 });
  await world.tick();
  const trueTime = world.time;
  world.time += 365 * DAY * 1000;
  await world.tick();
  const board = await duel(ann, bob, [0, 4]);
  const lobby = await eve.type('tictactoe tournament');
  await eve.press(lobby, 'Join');

  world.time = trueTime + 1000;
  await correct(world);
  for (const seconds of [1, 1, 10, 310]) await world.pass(seconds);
  expect(textOf(latest(board))).toContain('ran out of time');
  await start(ann.in(discord.channel(discord.guilds[0])));
  await world.pass(HOUR);
  await world.pass(5);
  expect(controlsOf(latest(lobby))).toEqual([]);
});

onPostgres('replicas on one PostgreSQL', (server) => {
  test("take the database's time, however wrong their own is", async () => {
    const database = await openDatabase(await server().createDatabase());
    const app = createApp({ database, registry, log: console, connection: () => undefined });
    const trueTime = Date.now();
    const ahead = vi.spyOn(Date, 'now').mockReturnValue(trueTime + HOUR * 1000);
    const time = app.clock.now();
    ahead.mockRestore();
    await app.close();
    expect(Math.abs(time - trueTime)).toBeLessThan((HOUR * 1000) / 2);
  });
});

test('while the token is rejected, no clock ends a game, and play goes on', async () => {
  const { world, discord, latest, ann, bob } = await startWorld();
  const board = await duel(ann, bob, [0, 4]);
  discord.token = 'a new one';
  for (const seconds of [300, 600, HOUR]) await world.pass(seconds);
  expect([isClosed(latest(board)), world.warnings]).toEqual([false, [expect.stringContaining('reset')]]);
  expect(countMarks(await ann.press(board, 8))).toBe(3);
});
