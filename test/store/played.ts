// Databases that have really been played on, and ways to compare them.
import { readFileSync } from 'node:fs';
import { gridOf, isClosed, textOf } from '../fake-discord/view.js';
import { solve, storePuzzles } from '../puzzles/gestures.js';
import { configure, duel, pressAll, privately, publicly, solo, start, X_WINS } from '../support/gestures.js';
import { connectTo, newFile } from './support.js';

/**
 * Does a little of all that people do with the bot, and leaves a game, a challenge and a tournament unfinished.
 * Resolves to Ann's table and the board of her game, in which it is her turn.
 */
export async function playEverything(world) {
  const { discord } = world;
  const table = discord.table();
  const { guild, ann, bob, eve, dan, mia } = table;
  await storePuzzles(world.database, world.time);

  await configure(mia, { 'puzzle-channel': discord.channel(guild), 'x-emoji': '🔥' });
  await privately(mia.type('tictactoe-admin ban', { user: discord.person('troll', table.channel) }));
  await solve(ann);
  for (const opponent of [bob, eve, dan, bob, eve]) await duel(ann, opponent, X_WINS);
  const inDm = bob.in(discord.channel(null));
  await solo(inDm, [4], { style: 'text' });
  await inDm.type('tictactoe resign');

  const hall = discord.channel(guild);
  const entrants = [ann, bob, eve, dan].map((person) => person.in(hall));
  const first = await startTournament(world, entrants);
  for (let board = openBoardOf(world, first); board; board = openBoardOf(world, first)) {
    const seated = [...textOf(board).matchAll(/<@(\d+)>/g)].slice(0, 2);
    const thread = discord.channels.get(board.channel_id);
    const players = seated.map(([, id]) => entrants.find((person) => person.id === id).in(thread));
    await pressAll(players, board, X_WINS);
    await world.pass(3);
  }
  const later = discord.table();
  await startTournament(world, [later.ann, later.bob, later.eve, later.dan]);

  // This week's is cancelled, so that the one above stays the only tournament in progress.
  const manager = mia.in(discord.channel(guild));
  await privately(manager.type('tictactoe-admin weekly', { day: 'tuesday', time: '23:00' }));
  await privately(manager.type('tictactoe-admin end'));

  const asked = discord.table();
  await start(asked.ann, { opponent: asked.bob });
  const board = await duel(ann, bob, [0, 3, 1, 4]);
  await world.pass(11);
  return { ...table, board };
}

async function startTournament(world, entrants) {
  const lobby = await publicly(entrants[0].type('tictactoe tournament', { variant: 'classic' }));
  for (const person of entrants) await privately(person.press(lobby, 'Join'));
  await privately(entrants[0].press(lobby, 'Start'));
  await world.pass(3);
  return lobby;
}

/** A tournament's boards are in the thread of its message, which has the same id. */
const openBoardOf = ({ discord }, lobby) =>
  discord.messages.in(lobby).find((message) => gridOf(message).length > 0 && !isClosed(message));

/** Every row of every table, in an order that is the same on both databases. `tables` maps names to their columns. */
export async function rowsOf(database, tables) {
  const contents = {};
  for (const [table, columns] of tables) {
    const rows = await database.all(`SELECT ${columns} FROM ${table}`);
    contents[table] = rows.map((row) => JSON.stringify(row)).sort();
  }
  return contents;
}

/** The columns of each table of a SQLite database. */
export async function tablesOf(database) {
  const rows = await database.all(
    `SELECT tables.name AS name, group_concat(columns.name) AS columns
     FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns WHERE tables.type = 'table' GROUP BY 1`,
  );
  return new Map(rows.map(({ name, columns }) => [name, columns]));
}

export const dumpOf = (name) => readFileSync(new URL(`formats/${name}.sql`, import.meta.url), 'utf8');

/** A SQLite file as a released version left it. */
export function fileFromDump(name) {
  const file = newFile();
  connectTo(file).exec(`BEGIN; ${dumpOf(name)} COMMIT`);
  return file;
}
