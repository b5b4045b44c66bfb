// A database of format 1, with work left undone in it, is handed to today's bot.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { UNRATED } from '../../src/records/records.js';
import { placeholders } from '../../src/store/database.js';
import { openPostgres } from '../../src/store/drivers/postgres.js';
import { openSqlite } from '../../src/store/drivers/sqlite-file.js';
import { MIGRATIONS } from '../../src/store/migrations/migrations.js';
import { cellsOf, isClosed, textOf } from '../fake-discord/view.js';
import { duel, privately, start } from '../support/gestures.js';
import { ROOT } from '../support/process.js';
import { startWorld } from '../support/world.js';
import { ANN, BOB, CAT, GUILD, liveGame, NOON, put, times, won } from './games.js';
import { newFile, onPostgres, open, storeOver } from './support.js';

const FORMAT_1 = MIGRATIONS.slice(0, 1);

const openFormat1 = async (url) =>
  storeOver(
    await (url.startsWith('postgres') ? openPostgres(url, FORMAT_1) : openSqlite(url, { migrations: FORMAT_1 })),
  ).database;

const oldToken = ({ value, expiresAt }) => ({ value, issuedAt: expiresAt - 890_000 });

/** A game as format 1 stored it. */
function oldGame(game, changes = {}) {
  const { id, state, channelId, guildId, locale, variant, players, challenger, level, rated, hinted } = game;
  const { moves, rematchOf, series, data, turnMs, deadline, ending, message } = game;
  const address = { messageId: message.id, tokens: message.access?.tokens.map(oldToken) ?? [] };
  return {
    ...{ id, state, channelId, guildId, locale, variant, players, challenger, level, rated, hinted },
    ...{ moves, rematchOf, series, data, turnMs, deadline, ending, address },
    ...{ watched: false, posting: null, unshown: false, ...changes },
  };
}

const insertChannel = (sql, games) =>
  sql.run("INSERT INTO channels VALUES ($1, 1, $2, '[]', 1, 0, 0, 0, '')", [games[0].channelId, JSON.stringify(games)]);

function insertFinished(sql, { players, data, address, posting, ...rest }) {
  const values = [rest.id, players.X, players.O, address.messageId, JSON.stringify(rest)];
  return sql.run('INSERT INTO finished_games VALUES ($1, $2, $3, NULL, $4, NULL, $5)', values);
}

function upgradeTests(newUrl) {
  test('games, challenges, pending posts, unshown moves, endings, records and settings all carry on', async () => {
    const { world, discord, guild, latest } = await startWorld();
    const [running, asked, hidden, posted, lost, over] = times(6, () => discord.table());
    const board = await duel(running.ann, running.bob, [0, 1]);
    const beside = await start(running.eve.in(discord.table().channel));
    const invitation = await start(asked.ann, { opponent: asked.bob });
    const behind = await duel(hidden.ann, hidden.bob, [0, 1]);
    const arrived = await start(posted.ann);
    const finished = await duel(over.ann, over.bob, [0, 3, 1, 4, 2]);
    const [postedGame, endedGame] = [await world.gameOn(arrived), await world.gameOn(finished)];
    const pending = (token) => ({ address: { messageId: null, tokens: [] }, posting: { token, checkAt: world.time } });
    discord.api.fail(() => true, { status: 400 });
    const unanswered = lost.ann.command('tictactoe help');
    await unanswered.reply();

    const url = await newUrl();
    const old = await openFormat1(url);
    const secondInChannel = { ...(await world.gameOn(beside)), channelId: running.channel.id };
    await insertChannel(old, [oldGame(await world.gameOn(board)), oldGame(secondInChannel)]);
    await insertChannel(old, [oldGame(await world.gameOn(invitation))]);
    await insertChannel(old, [oldGame(await world.gameOn(behind), { moves: [0, 1, 2], unshown: true })]);
    await insertChannel(old, [oldGame(postedGame, pending(oldToken(postedGame.message.access.tokens[0])))]);
    const lostGame = { ...postedGame, id: unanswered.payload.id, channelId: lost.channel.id };
    await insertChannel(old, [oldGame(lostGame, pending({ value: unanswered.payload.token, issuedAt: world.time }))]);
    await insertFinished(old, oldGame(endedGame));
    await old.run('INSERT INTO unannounced VALUES ($1, 0, $2)', [endedGame.id, JSON.stringify(oldGame(endedGame))]);
    const record = { against: { people: { win: 7 } }, streak: 7, bestStreak: 7, lastResults: ['win'] };
    await old.run('INSERT INTO players VALUES ($1, $2, $3)', [over.ann.id, guild.id, JSON.stringify(record)]);
    await old.run('INSERT INTO settings VALUES ($1, $2)', [guild.id, '{"color":255,"cooldownSeconds":60}']);
    const cooldown = [over.eve.id, `start in ${guild.id} every 60`, `{"5":${world.time + 60_000}}`];
    await old.run('INSERT INTO quotas VALUES ($1, $2, $3, 0)', cooldown);
    await old.close();

    await world.restart({ database: url });
    const endings = [];
    world.app.scheduler.register({
      kind: 'event:end',
      run: async ({ payload }) => endings.push(payload) && 'done',
    });
    await world.tick();

    expect(cellsOf(latest(behind))).toBe('XOX......');
    expect((await world.gameOn(arrived)).message.id).toBe(arrived.id);
    expect(await world.liveGames(lost.channel)).toEqual([]);
    expect(endings).toMatchObject([{ id: endedGame.id, players: endedGame.players, ending: { winner: 'X' } }]);
    expect(await world.liveGames(running.channel)).toHaveLength(2);
    const moved = await running.ann.press(board, 2);
    expect([cellsOf(moved), moved.components[0].accent_color]).toEqual(['XOX......', 255]);
    expect(cellsOf(await asked.bob.press(invitation, 'Accept'))).toBe('.........');
    expect(await privately(over.eve.type('tictactoe start'))).toContain('pause between games');
    expect(await privately(over.ann.press(finished, 'Review'))).toContain('Move 2 of 5');
    expect(textOf(await over.ann.type('tictactoe stats'))).toMatch(
      /\*\*Earlier games\*\* · 7 wins, 0 draws.*people: 7 /s,
    );
    await world.pass(300);
    expect([board, behind, arrived].map(latest).map(isClosed)).toEqual([true, true, true]);
  });

  test("totals stay as earlier games, ranks follow from the pairs, and a pair's daily limit holds", async () => {
    const url = await newUrl();
    const old = await openFormat1(url);
    const insert = (table, ...values) =>
      old.run(`INSERT INTO ${table} VALUES (${placeholders(values.length)})`, values);
    // Ann has met three people, Bob too but in fewer games, and Cat only two.
    const ratings = [
      [ANN, 1407.9, 12],
      [BOB, 1600, 4],
      [CAT, 1911, 30],
      ['104', -3.5, 2],
    ];
    for (const [userId, rating, games] of ratings) {
      const record = {
        against: { people: { win: games }, hard: { win: 1 } },
        streak: 2,
        bestStreak: 3,
        lastResults: [],
      };
      await insert('players', userId, GUILD, JSON.stringify(record));
      await insert('ratings', userId, GUILD, 'classic', rating, JSON.stringify({ ...UNRATED, rating, games }));
    }
    for (const pair of [
      [ANN, BOB],
      [ANN, CAT],
      [ANN, '104'],
      [BOB, CAT],
      [BOB, '104'],
    ]) {
      const ratedAt = pair[0] === ANN ? times(10, () => NOON) : [];
      await insert('pairs', GUILD, ...pair, JSON.stringify({ score: { X: 2, O: 1, draws: 0 }, ratedAt }));
    }
    await old.close();

    const store = await open(url);
    const leaderboard = store.records.ratingLeaderboard(GUILD, 'classic');
    const ranks = async () => {
      const pages = await Promise.all(times(5, (offset) => leaderboard.page(offset, 1)));
      return pages.flat().map(({ userId, rank }) => `${userId}: ${rank}`);
    };
    expect(await ranks()).toEqual([`${ANN}: 1`, `${CAT}: null`, `${BOB}: null`, '104: null']);
    const { ending } = await put(store, won('limited', CAT, ANN));
    expect(ending).toMatchObject({ ratings: 'dailyLimit', lifetime: { X: 2, O: 2 } });
    await put(store, won('fifth', BOB, CAT));
    expect(await ranks()).toEqual([`${BOB}: 1`, `${ANN}: 2`, `${CAT}: null`, '104: null']);
    expect(await store.records.player(GUILD, BOB)).toMatchObject({
      variants: { classic: { people: { win: 1 } } },
      earlier: { against: { people: { win: 4 }, hard: { win: 1 } }, bestStreak: 3 },
      streak: 1,
    });
    await store.eraser.clearRecords(GUILD);
    expect(await store.database.all('SELECT * FROM buckets')).toEqual([]);
  });

  test('a kill during the migration loses nothing, and the next start migrates every page', async () => {
    const url = await newUrl();
    const old = await openFormat1(url);
    const ending = { reason: 'draw', winner: null, at: NOON };
    await old.transaction(async (sql) => {
      for (let n = 0; n < 501; n++) {
        await insertChannel(sql, [oldGame(liveGame(`live ${n}`))]);
        await sql.run(`INSERT INTO players VALUES ('101', $1, '{"against":{}}')`, [`${n}`]);
        await insertFinished(sql, oldGame(liveGame(`over ${n}`, { state: 'ended', ending })));
      }
    });
    await old.close();

    const script = `
      import { MIGRATIONS } from './dist/src/store/migrations/migrations.js';
      import { openPostgres } from './dist/src/store/drivers/postgres.js';
      import { openSqlite } from './dist/src/store/drivers/sqlite-file.js';
      const [url] = process.argv.slice(1);
      const dying = (sql) => ({
        all: (...query) => sql.all(...query),
        run: (query, values) => (query === 'DROP TABLE quotas' ? process.kill(process.pid, 'SIGKILL') : sql.run(query, values)),
      });
      const migrations = [MIGRATIONS[0], (sql) => MIGRATIONS[1](dying(sql))];
      await (url.startsWith('postgres') ? openPostgres(url, migrations) : openSqlite(url, { migrations }));`;
    const child = spawn(process.execPath, ['--input-type=module', '--eval', script, url], { cwd: ROOT });
    expect((await once(child, 'exit'))[1]).toBe('SIGKILL');

    const stillOld = await openFormat1(url);
    expect(await stillOld.all('SELECT id FROM channels')).toHaveLength(501);
    const { games, database } = await open(url);
    expect(await games.countLive()).toBe(501);
    expect(await database.all("SELECT scope FROM player_records WHERE json LIKE '%earlier%'")).toHaveLength(501);
    expect(await database.all('SELECT id FROM finished_games WHERE ended_at = $1', [NOON])).toHaveLength(501);

    // A replica of the old version that is still running finds none of the tables that its writes begin with.
    for (const table of ['channels', 'players', 'settings', 'quotas', 'unannounced', 'pings']) {
      await expect(stillOld.run(`DELETE FROM ${table}`)).rejects.toThrow(table);
    }
  });
}

describe('an upgrade from format 1 on SQLite', () => upgradeTests(async () => newFile()));
onPostgres('an upgrade from format 1 on PostgreSQL', (server) => upgradeTests(() => server().createDatabase()));
