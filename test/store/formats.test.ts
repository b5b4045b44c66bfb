import { describe, expect, test } from 'vitest';
import { inSetupTransaction, openPostgres } from '../../src/store/drivers/postgres.js';
import { openSqlite } from '../../src/store/drivers/sqlite-file.js';
import { MIGRATIONS } from '../../src/store/migrations/migrations.js';
import { DAY, HOUR } from '../../src/support/time.js';
import { textOf } from '../fake-discord/view.js';
import { startWorld } from '../support/world.js';
import { ANN, BOB, contentsOf, furnish, put, times, won } from './games.js';
import { dumpOf, fileFromDump, rowsOf, tablesOf } from './played.js';
import { connectTo, newFile, onPostgres, open, storeOver } from './support.js';

const schemaOf = ({ database }) => database.all('SELECT name, sql FROM sqlite_schema ORDER BY name');

/** A version is only a count of saves. The others differ because format 1 knew no variants in totals, no points and no sides. */
const LEFT_OUT = ['version', 'variants', 'earlier', 'streak', 'bestStreak', 'points', 'xSurplus'];

/** The last digits of a rating depend on the machine that worked it out. */
const rounded = (contents) =>
  JSON.parse(JSON.stringify(contents), (key, value) =>
    LEFT_OUT.includes(key) ? undefined : typeof value === 'number' ? Number(value.toFixed(6)) : value,
  );

// Each format but the current one needs a dump of a furnished store in formats/.
describe.each(times(MIGRATIONS.length - 1, (index) => index + 1))('a database in format %i', (format) => {
  async function oldAndNew() {
    const file = fileFromDump(format);
    const fresh = await open(':memory:');
    await furnish(fresh);
    return [await open(file), fresh];
  }

  test('reads like a new one, and its game plays on', async () => {
    const [old, fresh] = await oldAndNew();
    expect(rounded(await contentsOf(old))).toEqual(rounded(await contentsOf(fresh)));
    expect(await put(old, won('live', BOB, ANN))).toEqual(await put(fresh, won('live', BOB, ANN)));
  });

  test('ends up with the tables of a new one, so no released migration has changed', async () => {
    const [old, fresh] = await oldAndNew();
    expect(await schemaOf(old)).toEqual(await schemaOf(fresh));
  });
});

/** The server, Ann and the time of the dump `2-played`. */
const PLAYED = { guildId: '419430400000000000', ann: '1985523115622400005', time: Date.UTC(2030, 0, 1, 0, 0, 41) };

/** `urlOf` resolves to a database of format 2 on which a script has been run. */
function format2Tests(urlOf) {
  const PLAYED_ROWS = dumpOf('2-played')
    .match(/^INSERT .*/gm)
    .join('\n');

  test('every row of every table stays, each game learns its server, and the last day of service is noted', async () => {
    const released = connectTo(fileFromDump('2-played'));
    const tables = await tablesOf(released);
    const { database } = await open(await urlOf(`${PLAYED_ROWS} INSERT INTO shard_uptime VALUES (1, 5, 0)`));
    await database.run('DELETE FROM shard_uptime WHERE id = 1');
    expect(await rowsOf(database, tables)).toEqual(await rowsOf(released, tables));
    expect(await database.all('SELECT guild_id, count(*) AS games FROM finished_games GROUP BY 1 ORDER BY 1')).toEqual([
      { guild_id: '', games: 1 },
      { guild_id: PLAYED.guildId, games: 13 },
    ]);
    expect(await database.all('SELECT day FROM puzzle_days')).toEqual([{ day: Date.UTC(2030, 0, 1) / DAY }]);
  });

  test('the bot shows the records, and finishes the games, the tournament and the erasure', async () => {
    const { world, discord, guild, ann } = await startWorld();
    expect(guild.id).toBe(PLAYED.guildId);
    // This fake Discord does not know the dump's interaction tokens, so the bot returns once they have expired.
    world.time = PLAYED.time + HOUR;
    await world.restart({ database: await urlOf(PLAYED_ROWS) });
    const stats = await discord.person('ann', ann.channel, { id: PLAYED.ann }).type('tictactoe stats');
    expect(textOf(stats)).toMatch(/Tournaments won: 1/);
    for (let minute = 0; minute < 30; minute++) await world.pass(60);
    for (const unfinished of ['live_games', 'erasures', 'tournaments WHERE channel_id IS NOT NULL']) {
      expect(await world.database.all(`SELECT * FROM ${unfinished}`), unfinished).toEqual([]);
    }
  });

  test('games on every page learn their server, and a bot that was never up has no day of service', async () => {
    const games = times(1201, (n) => `('${n}', '{"guildId":"${n}"}')`);
    const { database } = await open(await urlOf(`INSERT INTO finished_games (id, json) VALUES ${games}`));
    expect(await database.all('SELECT id FROM finished_games WHERE guild_id = id')).toHaveLength(1201);
    expect(await database.all('SELECT day FROM puzzle_days')).toEqual([]);
  });
}

const FORMAT_2 = MIGRATIONS.slice(0, 2);

describe('an upgrade from format 2 on SQLite', () =>
  format2Tests(async (script) => {
    const file = newFile();
    await storeOver(await openSqlite(file, { migrations: FORMAT_2 })).close();
    connectTo(file).exec(script);
    return file;
  }));

onPostgres('an upgrade from format 2 on PostgreSQL', (server) =>
  format2Tests(async (script) => {
    const url = await server().createDatabase();
    await (await openPostgres(url, FORMAT_2)).close();
    await inSetupTransaction(url, (sql) => sql.run(script));
    return url;
  }),
);
