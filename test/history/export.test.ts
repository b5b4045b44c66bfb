import { EventEmitter, once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { registry } from '../../commands/index.js';
import { forgetPerson } from '../../src/discord/forget.js';
import { exportOf } from '../../src/history/export.js';
import { tuples } from '../../src/store/database.js';
import { Connection } from '../../src/store/drivers/sqlite-connection.js';
import { Outage } from '../../src/support/errors.js';
import { isPrivate, textOf } from '../fake-discord/view.js';
import { idsOf, times } from '../store/games.js';
import { playEverything, rowsOf, tablesOf } from '../store/played.js';
import { newFile, onPostgres } from '../store/support.js';
import { duel, privately, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const pressExport = async (person) => person.press(await person.type('tictactoe history'), 'Export');

const fileOf = (message) => JSON.parse(message.attachments[0].data);

/** Stores more games like the person's first. They all ended at the same moment. */
async function copyGame({ database }, person, count, padding = '') {
  const [sample] = await database.all('SELECT * FROM finished_games WHERE x_id = $1', [person.id]);
  for (const batch of times(count / 50, (index) => index)) {
    const rows = times(50, (index) => {
      const id = String(1e6 + batch * 50 + index);
      const json = JSON.stringify({ ...JSON.parse(sample.json), id, locale: padding });
      return Object.values({ ...sample, id, json });
    });
    await database.run(`INSERT INTO finished_games (${Object.keys(sample)}) VALUES ${tuples(rows)}`, rows.flat());
  }
}

test('every table that holds a person, or that forget erases from, is in their export', async () => {
  const { world } = await startWorld();
  const { ann, bob, eve } = await playEverything(world);
  const contents = Object.entries(await rowsOf(world.database, await tablesOf(world.database)));
  for (const { id } of [ann, bob, eve]) {
    const { tables } = await exportOf(world.app, id);
    const naming = contents.filter(([, rows]) => rows.some((row) => row.includes(id))).map(([name]) => name);
    expect(naming.length).toBeGreaterThan(5);
    // Others' lists of opponents name Ann, but she has a rank, and so no list of her own.
    const missing = naming.filter((name) => !tables[name]?.length);
    expect(missing).toEqual(id === ann.id ? ['rated_opponents'] : []);
  }

  const exported = Object.keys((await exportOf(world.app, ann.id)).tables);
  const spies = ['all', 'run'].map((method) => vi.spyOn(Connection.prototype, method));
  await forgetPerson(world.app, ann.id, { resigns: true });
  const queries = spies.flatMap(({ mock }) => mock.calls.map(([query]) => query));
  vi.restoreAllMocks();
  const erased = new Set(queries.flatMap((query) => /^\s*(?:DELETE FROM|UPDATE) (\w+)/.exec(query)?.[1] ?? []));
  // These two only count the people on a leaderboard, and note that an erasure is under way.
  expect([...erased].filter((name) => !exported.includes(name) && name !== 'buckets')).toEqual(['erasures']);
});

test('it holds no token, and nothing of other people but their ids', async () => {
  const { world } = await startWorld();
  const { ann, bob, board } = await playEverything(world);
  const exported = await exportOf(world.app, ann.id);
  const json = JSON.stringify(exported);
  const { tokens } = (await world.gameOn(board)).message.access;
  const { rating } = (await world.store.records.ratings(ann.channel.guild_id, bob.id)).classic;
  expect(tokens.length).toBeGreaterThan(0);
  for (const secret of [...tokens.map(({ value }) => value), 'token', '"bob"', '"eve"', String(rating)]) {
    expect(json).not.toContain(secret);
  }
  expect(exported.tables.display_names).toMatchObject([{ name: 'ann' }]);
  expect(exported.tables.puzzle_attempts).toMatchObject([{ date: '2030-01-01', wrongMoves: [] }]);
  expect(exported.tables.live_games).toMatchObject([{ players: { X: ann.id, O: bob.id }, moves: [0, 3, 1, 4] }]);
});

test("it gives the person's own side of ratings and scores, and keeps a ban after forget", async () => {
  const { world, guild, ann, bob, mia } = await startWorld();
  await duel(ann, bob, X_WINS);
  await mia.type('tictactoe-admin ban', { user: ann });
  const { tables } = fileOf(await pressExport(ann));
  expect(tables.finished_games).toMatchObject([{ result: 'win', rating: { before: 1500, after: 1662 } }]);
  expect(JSON.stringify(tables)).not.toMatch(/[:.]133[78]\b/);
  expect(tables.standings).toMatchObject([
    { board: '2030-01', points: 2 },
    { board: 'classic', games: 1 },
  ]);
  expect(tables.pair_records).toMatchObject([{ opponentId: bob.id, wins: 1, losses: 0, points: 2 }]);
  const theirs = (await exportOf(world.app, bob.id)).tables;
  expect(theirs.pair_records).toMatchObject([{ opponentId: ann.id, wins: 0, losses: 1, points: 0 }]);

  await forgetPerson(world.app, ann.id);
  const left = (await exportOf(world.app, ann.id)).tables;
  expect(Object.keys(left).filter((name) => left[name].length > 0)).toEqual(['bans', 'quota_claims']);
  expect(left.bans).toEqual([{ guild_id: guild.id, user_id: ann.id }]);
});

test("a new feature's table is exported as soon as it is declared", async () => {
  const notes = { tables: [{ name: 'notes', key: 'user_id', person: 'user_id' }] };
  const { world, ann, bob } = await startWorld({ registry: { ...registry, features: [...registry.features, notes] } });
  await world.database.run('CREATE TABLE notes (user_id TEXT PRIMARY KEY, json TEXT)');
  await world.database.run('INSERT INTO notes VALUES ($1, $3), ($2, $3)', [ann.id, bob.id, '{"likes":"corners"}']);
  expect(fileOf(await pressExport(ann)).tables.notes).toEqual([{ user_id: ann.id, likes: 'corners' }]);
});

async function expectWholeFile(database) {
  const { world, ann, bob } = await startWorld({ database });
  await duel(ann, bob, X_WINS);
  await copyGame(world, ann, 250);
  const answer = await pressExport(ann);
  expect(isPrivate(answer)).toBe(true);
  expect(new Set(idsOf(fileOf(answer).tables.finished_games)).size).toBe(251);
  expect(fileOf(answer)).toEqual(await exportOf(world.app, ann.id));
}

test('the file is private, has every game, and says what the library does', () => expectWholeFile(newFile()));

onPostgres('on PostgreSQL', (server) => {
  test('it does too', async () => expectWholeFile(await server().createDatabase()));
});

test('a file that would be too large is refused, with what to do instead', async () => {
  const { world, ann, bob } = await startWorld();
  await duel(ann, bob, X_WINS);
  await copyGame(world, ann, 100, 'x'.repeat(110_000));
  expect(await privately(pressExport(ann))).toMatch(new RegExp(`10 MB.*host.*${ann.id}`));
});

test('a person waits for one file at a time, and a failure does not use that up', async () => {
  const { world, ann, bob } = await startWorld();
  const page = await ann.type('tictactoe history');
  const gate = new EventEmitter();
  vi.spyOn(world.store.games, 'ofPlayer').mockImplementationOnce(async () => {
    gate.emit('reached');
    await once(gate, 'open');
    throw new Outage('The database is gone.');
  });
  world.waitsForTasks = false;
  const first = ann.press(page, 'Export');
  await once(gate, 'reached');
  expect(await privately(ann.press(page, 'Export'))).toContain('is being made');
  expect(fileOf(await pressExport(bob)).userId).toBe(bob.id);

  gate.emit('open');
  expect(textOf(await first)).toBe(world.app.languages.translator('en')('error.outage'));
  expect(fileOf(await ann.press(page, 'Export')).userId).toBe(ann.id);
});

test('where the bot may not attach files, it points to its DM', async () => {
  const { discord } = await startWorld();
  const { ann } = discord.table({ denied: ['attach'] });
  expect(await privately(pressExport(ann))).toMatch(/^The bot cannot send a file here.*in a DM/);
  expect(fileOf(await pressExport(ann.in(discord.channel(null)))).userId).toBe(ann.id);
});
