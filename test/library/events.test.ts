import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { commandsFor } from '../../src/index.js';
import { Connection } from '../../src/store/drivers/sqlite-connection.js';
import { isCallback } from '../fake-discord/api.js';
import { UNKNOWN_INTERACTION } from '../fake-discord/errors.js';
import { countMarks, textOf } from '../fake-discord/view.js';
import { firstHint } from '../support/gestures.js';
import { hasPostgres, startPostgres } from '../support/postgres.js';
import { startDiscord } from '../support/program.js';
import { scratchFolder } from '../support/scratch.js';
import { boardSays, DRAW, logIn, newClient, newGame, playOut, preregister, seat, startHost, X_WINS } from './host.js';

test('a game is told as start, each move, and end', async () => {
  const { guild, channel, ann, bob, ticTacToe } = await startHost();
  const told = [];
  for (const name of ['start', 'move', 'end']) ticTacToe.on(name, (game) => told.push([name, game]));
  await playOut(await seat(ann, bob), [ann, bob], X_WINS);
  await ticTacToe.close();

  const game = {
    id: told[0][1].id,
    guildId: guild.id,
    channelId: channel.id,
    variant: 'classic',
    pace: 'normal',
    difficulty: null,
    players: { X: ann.id, O: bob.id },
    rematchOf: null,
    data: null,
  };
  expect(told).toEqual([
    ['start', { ...game, moves: [] }],
    ...X_WINS.map((cell, ply) => ['move', { ...game, moves: X_WINS.slice(0, ply + 1), mark: 'XO'[ply % 2], cell }]),
    ['end', { ...game, moves: X_WINS, reason: 'line', winner: 'X', hinted: false }],
  ]);
});

test('the moves of the bot are told too, and so is a hint', async () => {
  const { discord, ann, duel, listen } = await startHost();
  const [moves, ends] = [listen('move'), listen('end')];
  const { board } = await duel(ann, { first: 'opponent' });
  const opening = await moves.until();
  await firstHint(ann, board);
  await ann.press(board, (opening.cell + 1) % 9);
  await ann.press(discord.messages.latest(board), 'Resign');
  const end = await ends.until();
  expect(moves.all.map(({ mark }) => mark)).toEqual(['X', 'O', 'X']);
  expect(end).toMatchObject({ players: { X: null, O: ann.id }, winner: 'X', hinted: true });
  expect(end.moves).toEqual(moves.all.map(({ cell }) => cell));
});

test.each([
  ['draw', null, DRAW, () => undefined],
  ['resignation', 'O', [0, 1], ({ ann }) => ann.type('tictactoe resign')],
  ['aborted', null, [0], ({ bob }) => bob.type('tictactoe resign')],
  ['stopped', null, [0, 1], ({ mia }) => mia.type('tictactoe-admin end')],
  ['timeout', 'O', [0, 1], () => undefined],
])('an ending by %s is told once', async (reason, winner, moves, finish) => {
  const host = await startHost({ turnSeconds: reason === 'timeout' ? 2 : 300 });
  const { ann, bob, listen, ticTacToe } = host;
  const ends = listen('end');
  await playOut(await seat(ann, bob), [ann, bob], moves);
  await finish(host);
  await ends.until();
  await ticTacToe.close();
  expect(ends.all).toMatchObject([{ reason, winner, moves }]);
});

test('a game whose board never reached the channel gets its end', async () => {
  const { discord, ann, listen, logged } = await startHost();
  const [starts, ends] = [listen('start'), listen('end')];
  discord.api.fail(isCallback, UNKNOWN_INTERACTION);
  ann.command('tictactoe start');
  await logged(/answer to interaction \d+ failed/);
  expect(await ends.until()).toMatchObject({ id: starts.all[0].id, reason: 'aborted' });
});

test('an invitation that comes to nothing is no game', async () => {
  const { discord, ann, bob, mia, listen, ticTacToe } = await startHost({ challengeSeconds: 2 });
  const [starts, ends] = [listen('start'), listen('end')];
  const invite = () => ann.type('tictactoe start', { opponent: bob });
  await bob.press(await invite(), 'Decline');
  await ann.press(await invite(), 'Cancel');
  await invite();
  await mia.type('tictactoe-admin end');
  await boardSays(discord, await invite(), /lapsed/);
  await ticTacToe.close();
  expect([...starts.all, ...ends.all]).toEqual([]);
});

test('a double click, a new board and a click on a finished one tell nothing twice', async () => {
  const { ann, bob, listen, ticTacToe } = await startHost();
  const events = ['start', 'move', 'end'].map(listen);
  const first = await seat(ann, bob);
  await Promise.all([ann.click(first, 0).reply(), ann.click(first, 0).reply()]);
  await playOut(await bob.type('tictactoe board'), [bob, ann], X_WINS.slice(1));
  await ann.click(first, 8).reply();
  await ticTacToe.close();
  expect(events.map(({ all }) => all.length)).toEqual([1, 5, 1]);
});

test('a listener that throws, or spoils what it is given, is logged, not retried, and harms nothing', async () => {
  const database = join(scratchFolder(), 'games.db');
  const { discord, client, ann, bob, listen, logged, ticTacToe } = await startHost({ database });
  const spoil = (game) => {
    game.moves.length = 0;
    game.players.X = null;
    throw new Error('Out of coins');
  };
  ticTacToe.on('start', spoil).on('move', spoil);
  ticTacToe.on('end', async (game) => spoil(game));
  const ends = listen('end');
  expect(textOf(await playOut(await seat(ann, bob), [ann, bob], X_WINS))).toContain(`${ann.mention} wins`);
  for (const name of ['start', 'move', 'end']) await logged(new RegExp(`"${name}" threw.*Out of coins`));
  expect(await ends.until()).toMatchObject({ moves: X_WINS, players: { X: ann.id } });
  await ticTacToe.close();
  await client.destroy();

  const next = await startHost({ discord, database, isAttached: false });
  const again = next.listen('end');
  next.ticTacToe.attach(next.client, { register: false });
  await ann.press(await ann.type('tictactoe start'), 'Resign');
  await next.ticTacToe.close();
  expect(again.all.map(({ reason }) => reason)).toEqual(['aborted']);
});

test('a listener with `retry` is called until it succeeds, and the others only once', async () => {
  const { ann, listen, logged, ticTacToe } = await startHost();
  const [ends, paid] = [listen('end'), new EventEmitter()];
  const calls = { payout: 0, other: 0 };
  const payout = ({ id }) => {
    if (++calls.payout === 1) throw new Error('The bank is closed');
    paid.emit('paid', id);
  };
  const other = () => Promise.reject(new Error(`Fault ${++calls.other}`));
  ticTacToe.on('end', payout, { retry: true }).on('end', other);
  const payment = once(paid, 'paid');
  await ann.press(await ann.type('tictactoe start'), 'Resign');
  await Promise.all([logged(/will be retried.*bank is closed/), logged(/threw: .*Fault 1/)]);
  expect(await payment).toEqual([ends.all[0].id]);
  await ticTacToe.close();
  expect([ends.all.length, calls]).toEqual([1, { payout: 2, other: 1 }]);
});

test('an event that is still to be retried outlives a restart, however often it has failed', async () => {
  const database = join(scratchFolder(), 'games.db');
  const first = await startHost({ database });
  const { discord, ann } = first;
  const fail = () => Promise.reject(new Error('The bank is closed'));
  first.ticTacToe.on('end', fail, { retry: true });
  await ann.press(await ann.type('tictactoe start'), 'Resign');
  await first.logged(/bank is closed/);
  await first.ticTacToe.close();
  await first.client.destroy();

  const other = new Connection(database);
  onTestFinished(() => other.close());
  other.exec("UPDATE jobs SET attempts = 500, due_at = 0 WHERE kind = 'event:end'");
  const second = await startHost({ discord, database });
  second.ticTacToe.on('end', fail, { retry: true });
  await second.logged(/bank is closed/);
  await second.ticTacToe.close();
  expect(await other.all("SELECT attempts FROM jobs WHERE kind = 'event:end'")).toEqual([{ attempts: 501 }]);
});

test("of two shards, only the one with the game's server hears its end", async () => {
  const discord = await startDiscord();
  const database = join(scratchFolder(), 'games.db');
  const tables = [0, 1].map(() => discord.table({ guild: discord.guild() }));
  preregister(discord, commandsFor()[0]);
  const shards = [];
  for (const id of [0, 1]) {
    const shard = await newGame(discord, { database });
    const client = await logIn(discord, newClient(discord, { shards: [id], shardCount: 2 }));
    shard.ticTacToe.attach(client, { register: false });
    shards.push({ ...shard, ends: shard.listen('end') });
  }
  for (const { ann } of tables) await ann.type('tictactoe start');
  // Each shard ends the other's game. A new listener makes a shard look for jobs at once, as it does every few seconds.
  const games = await shards[0].ticTacToe.games();
  for (const [id, { ticTacToe }] of shards.entries()) await ticTacToe.end(games[1 - id].id);
  for (const { ticTacToe } of shards) ticTacToe.on('end', () => undefined);
  await Promise.all(shards.map(({ ends }) => ends.until()));
  await Promise.all(shards.map(({ ticTacToe }) => ticTacToe.close()));
  expect(shards.map(({ ends }) => ends.all.map(({ guildId }) => guildId))).toEqual(
    tables.map(({ guild }) => [guild.id]),
  );
});

test('a slow listener holds up no move, and close waits for it', async () => {
  const { ann, ticTacToe } = await startHost();
  const order = [];
  const gate = new EventEmitter();
  ticTacToe.on('start', () => once(gate, 'open').then(() => order.push('listener')));
  expect(countMarks(await ann.press(await ann.type('tictactoe start'), 4))).toBe(2);
  const closing = ticTacToe.close().then(() => order.push('close'));
  setImmediate(() => gate.emit('open'));
  await closing;
  expect(order).toEqual(['listener', 'close']);
});

test('off removes a listener', async () => {
  const { ann, listen, ticTacToe } = await startHost();
  const [kept, removed] = [listen('start'), listen('start')];
  ticTacToe.off('start', removed.add);
  await ann.type('tictactoe start');
  await ticTacToe.close();
  expect([kept.all.length, removed.all.length]).toEqual([1, 0]);
});

/** Resolves to a restarted host. Before it stopped, two games ended unheard: only the 5x5 began with a listener. */
async function restartAfterUnheardEndings(database) {
  const { discord, client, ann, listen, ticTacToe } = await startHost({ database });
  await ann.press(await ann.type('tictactoe start', { variant: '4x4' }), 'Resign');
  const early = listen('end');
  const board = await ann.type('tictactoe start', { variant: '5x5' });
  ticTacToe.off('end', early.add);
  await ann.press(board, 'Resign');
  await ticTacToe.close();
  await client.destroy();
  return startHost({ discord, database });
}

async function expectOnlyTheWatchedEnding(database) {
  const { listen, ticTacToe } = await restartAfterUnheardEndings(database);
  const ends = listen('end');
  await ends.until();
  await ticTacToe.close();
  expect(ends.all.map(({ variant }) => variant)).toEqual(['5x5']);
}

test('an ending that comes while nobody listens is kept, if somebody did when the game began', () =>
  expectOnlyTheWatchedEnding(join(scratchFolder(), 'games.db')));

test.runIf(hasPostgres)('PostgreSQL keeps such an ending too', async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.remove);
  await expectOnlyTheWatchedEnding(await postgres.createDatabase());
});

test('while the database cannot record that an ending was heard, it is not told again', async () => {
  const database = join(scratchFolder(), 'games.db');
  const { ticTacToe, listen, logged } = await restartAfterUnheardEndings(database);
  const other = new Connection(database);
  onTestFinished(() => other.close());
  const ends = listen('end');
  for (const fault of ['first fault', 'second fault']) {
    other.exec(`DROP TRIGGER IF EXISTS stuck;
      CREATE TRIGGER stuck BEFORE DELETE ON jobs WHEN old.kind = 'event:end' BEGIN SELECT raise(FAIL, '${fault}'); END`);
    await logged(new RegExp(fault));
    // This ends the job's lease, which would take ten seconds to run out.
    other.exec("UPDATE jobs SET due_at = 0 WHERE kind = 'event:end'");
  }
  await ticTacToe.close();
  expect(ends.all).toHaveLength(1);
});
