import { expect, test, vi } from 'vitest';
import { Outage } from '../../src/support/errors.js';
import { isChannelRoute, isWebhook } from '../fake-discord/api.js';
import { DROPPED, RATE_LIMITED } from '../fake-discord/errors.js';
import { countMarks, isClosed, mentionsKeptBy, pingedBy, textOf } from '../fake-discord/view.js';
import { configure, duel, pressAll, resignRated, solo, start, X_WINS } from '../support/gestures.js';
import { scratchFolder } from '../support/scratch.js';
import { startWorld } from '../support/world.js';

const SLOW = { pace: 'slow' };
const HOUR = 3600;
const UNAVAILABLE = { status: 503, body: { code: 0, message: 'Unavailable' } };

const isPost = ({ method }) => method === 'POST';

/** The pings that stand in the channel, oldest first, as the names of the people whom each pinged. */
const pingsIn = (discord, { channel, ann, bob }) =>
  discord.messages
    .in(channel)
    .filter((message) => /it is your move|is over/.test(textOf(message)))
    .map((message) =>
      [ann, bob]
        .filter(({ id }) => pingedBy(message).includes(id))
        .map(({ user }) => user.username)
        .join('+'),
    );

async function startTable(options, traits) {
  const { world, discord, latest } = await startWorld(options);
  const table = discord.table(traits);
  return { world, discord, latest, ...table, pings: () => pingsIn(discord, table) };
}

test.each([
  [300, 60],
  [30, 15],
])(
  'in a turn of %i seconds the player is pinged once after %i, with no permission, and the move deletes it',
  async (turnSeconds, after) => {
    const { world, discord, channel, pings, ann, bob } = await startTable(
      { defaults: { turnSeconds } },
      { isHidden: true },
    );
    const board = await duel(ann, bob, [0]);
    await world.pass(after - 1);
    expect(pings()).toEqual([]);
    await world.pass(1);
    expect(textOf(discord.messages.in(channel).at(-1))).toContain(`/${board.id}`);
    await world.pass(after - 5);
    expect(pings()).toEqual(['bob']);

    await bob.press(board, 4);
    await world.pass(2);
    expect(pings()).toEqual([]);
    await world.pass(after);
    expect([pings(), discord.api.invalidRequests]).toEqual([['ann'], []]);
  },
);

test('nobody is reminded of a challenge, in blitz, against the bot, or where pings are off', async () => {
  const { world, discord } = await startWorld();
  const tables = [0, 1, 2, 3].map(() => discord.table({ guild_id: discord.guild().id }));
  await start(tables[0].ann, { opponent: tables[0].bob, ...SLOW });
  await duel(tables[1].ann, tables[1].bob, [0], { pace: 'blitz' });
  await solo(tables[2].ann, [4]);
  await configure(tables[3].mia, { pings: false });
  const quiet = await duel(tables[3].ann, tables[3].bob, [0, 4], SLOW);
  for (const seconds of [10, 60, 200]) await world.pass(seconds);
  await resignRated(tables[3].ann, quiet);
  await tables[0].bob.press(discord.messages.in(tables[0].channel)[0], 'Decline');
  await world.pass(5);
  expect(tables.flatMap((table) => pingsIn(discord, table))).toEqual([]);
});

test('a slow game pings again when a sixth is left, and its timeout pings both and closes the board in an archived thread', async () => {
  const { world, latest, channel, pings, ann, bob } = await startTable(
    { defaults: { slowTurnSeconds: 3 * HOUR } },
    { type: 11 },
  );
  const board = await duel(ann, bob, [0, 4], SLOW);
  await world.pass(60);
  await world.pass(2.5 * HOUR - 61);
  expect(pings()).toEqual(['ann']);
  await world.pass(1);
  expect(pings()).toEqual(['ann', 'ann']);
  channel.isArchived = true;
  await world.pass(0.5 * HOUR);
  expect([pings(), isClosed(latest(board))]).toEqual([['ann', 'ann', 'ann+bob'], true]);
});

test.each([
  ['a win', ({ ann, bob }, board) => pressAll([ann, bob], board, X_WINS.slice(2)), 'bob'],
  ['a resignation', ({ bob }, board) => resignRated(bob, board), 'ann'],
  ['a typed resignation', ({ ann }) => ann.type('tictactoe resign'), 'bob'],
  ["a manager's end", ({ mia }) => mia.type('tictactoe-admin end'), 'ann+bob'],
])('after %s, whoever did not end the slow game is told', async (_, end, told) => {
  const table = await startTable();
  await end(table, await duel(table.ann, table.bob, X_WINS.slice(0, 2), SLOW));
  await table.world.pass(2);
  expect(table.pings()).toEqual([told]);
});

test('pings follow the wall clock over downtime, and only the latest one is sent', async () => {
  const { world, pings, ann, bob } = await startTable({ database: `${scratchFolder()}/games.db` });
  await duel(ann, bob, [0], SLOW);
  await world.restart({ downSeconds: 21 * HOUR });
  await world.tick();
  await world.restart();
  await world.pass(600);
  expect(pings()).toEqual(['bob']);
});

test('a late ping whose response was lost is not repeated, even across a restart', async () => {
  const { world, discord, pings, ann, bob } = await startTable({ database: `${scratchFolder()}/games.db` });
  await duel(ann, bob, [0], SLOW);
  await world.restart({ downSeconds: HOUR / 2 });
  const mend = discord.api.fail(isChannelRoute, UNAVAILABLE, { times: Infinity, isApplied: true });
  await world.tick();
  mend();
  await world.restart({ downSeconds: 20 });
  await world.tick();
  expect([pings(), await world.database.all('SELECT * FROM jobs')]).toEqual([['bob'], []]);
});

test('a ping that failed is sent later, unless the move has come by then', async () => {
  const { world, discord, pings, ann, bob } = await startTable();
  const board = await duel(ann, bob, [0]);
  const failing = () => discord.api.fail((call) => isWebhook(call) && isPost(call), UNAVAILABLE, { times: Infinity });
  let mend = failing();
  await world.pass(60);
  mend();
  await bob.press(board, 4);
  await world.pass(10);
  expect(pings()).toEqual([]);

  mend = failing();
  await world.pass(50);
  mend();
  await world.pass(10);
  expect(pings()).toEqual(['ann']);
});

test('a ping that crosses the move is deleted', async () => {
  const { world, discord, pings, ann, bob } = await startTable();
  const board = await duel(ann, bob, [0]);
  world.waitsForTasks = false;
  const held = discord.api.hold((call) => isWebhook(call) && isPost(call));
  const passing = world.pass(60);
  const release = await held;
  await bob.press(board, 4);
  release();
  await passing;
  expect(pings()).toEqual([]);
});

test('a late ping is not tried where the bot may not post, and a finished game keeps no token of a ping', async () => {
  const { world, discord, pings, ann, bob } = await startTable(
    { defaults: { slowTurnSeconds: HOUR } },
    { denied: ['send'] },
  );
  const board = await duel(ann, bob, [0, 4], SLOW);
  for (const seconds of [60, HOUR - 600, 600]) await world.pass(seconds);
  expect([pings(), discord.api.invalidRequests]).toEqual([['ann'], []]);
  expect(JSON.stringify(await world.gameOn(board))).not.toContain('token');
});

test('a move that a crash hid is drawn before its ping, which comes once the new turn is a minute old', async () => {
  const { world, latest, pings, ann, bob } = await startTable();
  const board = await duel(ann, bob, [0, 4]);
  await world.storeUnshownMove(board, 8);
  await world.pass(60);
  expect([countMarks(latest(board)), pings()]).toEqual([3, []]);
  await world.pass(60);
  expect(pings()).toEqual(['bob']);
});

test('a follow-up that may have arrived is not sent again where the bot may not post', async () => {
  const { world, discord, pings, ann, bob } = await startTable({}, { denied: ['send'] });
  await duel(ann, bob, [0, 4]);
  discord.api.fail((call) => isPost(call) && isWebhook(call), DROPPED, { times: Infinity, isApplied: true });
  for (let seconds = 0; seconds < 200; seconds += 10) await world.pass(10);
  expect(pings()).toEqual(['ann']);
});

test('a follow-up that was rate limited has not arrived, and is sent again', async () => {
  const { world, discord, pings, ann, bob } = await startTable({}, { denied: ['send'] });
  await duel(ann, bob, [0, 4]);
  discord.api.fail((call) => isPost(call) && isWebhook(call), RATE_LIMITED, { times: 2 });
  for (let seconds = 0; seconds < 100; seconds += 10) await world.pass(10);
  expect(pings()).toEqual(['ann']);
});

test('an invitation pings in words, and its edits keep the mentions of both players', async () => {
  const { world, latest, ann, bob } = await startTable();
  const invitation = await start(ann, { opponent: bob, first: 'me' });
  expect([invitation.content, pingedBy(invitation)]).toEqual([expect.stringContaining('challenges'), [bob.id]]);
  const board = await bob.press(invitation, 'Accept');
  expect([board.content, mentionsKeptBy(board)]).toEqual(['', [ann.id, bob.id]]);
  await world.pass(300);
  expect([isClosed(latest(board)), mentionsKeptBy(latest(board))]).toEqual([true, [ann.id, bob.id]]);
});

test('a follow-up is not repeated because noting it failed, and one that may have arrived is retried with a nonce', async () => {
  const { world, discord, pings, ann, bob } = await startTable();
  const board = await duel(ann, bob, [0]);
  const stopFailing = discord.api.intercept((call) => {
    if (isWebhook(call) && isPost(call)) vi.spyOn(world.store.games, 'save').mockRejectedValueOnce(new Outage('Down.'));
  });
  for (const seconds of [60, 10]) await world.pass(seconds);
  expect(pings()).toEqual(['bob']);

  stopFailing();
  await bob.press(board, 4);
  discord.api.fail(isPost, UNAVAILABLE, { times: 5, isApplied: true });
  for (const seconds of [60, 10, 10, 10, 20]) await world.pass(seconds);
  expect(pings()).toEqual(['bob', 'ann', 'ann']);
});
