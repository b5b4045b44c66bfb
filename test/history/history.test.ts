import fc from 'fast-check';
import { expect, test } from 'vitest';
import { peopleIn } from '../../src/games/game.js';
import { ended } from '../../src/games/lifecycle.js';
import { readHistory } from '../../src/history/history.js';
import { FOR_HISTORY } from '../../src/store/migrations/format-3.js';
import { buttonsOf, countMarks, partsOf, textOf } from '../fake-discord/view.js';
import { ANN, againstBot, BOB, GUILD, idsOf, liveGame, NOON, OTHER_GUILD, putAll, times, won } from '../store/games.js';
import { fileFromDump } from '../store/played.js';
import { onBothDatabases, open } from '../store/support.js';
import { configure, DRAW, duel, O_WINS, privately, solo, start, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const sectionsOf = (message) => partsOf(message).filter(({ accessory }) => accessory);
const rowsOf = (message) => sectionsOf(message).map((section) => textOf(section));
const labelsOf = (message) => buttonsOf(message).flatMap(({ label }) => (label === 'Review' ? [] : [label]));
const gamesOn = (message) => sectionsOf(message).map(({ accessory }) => accessory.custom_id.split(':')[1]);

const history = (person, user) => person.type('tictactoe history', user && { user });

/** Ann starts a game against the bot that only she can see, moves once and resigns. */
async function playPrivately({ ann, eve }) {
  await start(eve);
  const board = await ann.press(await ann.type('tictactoe start'), 'Play privately');
  await ann.press(await ann.press(board, 4), 'Resign');
}

test('a row has the opponent, variant, result, change of rating and date, newest first', async () => {
  const { world, ann, bob, eve, mia } = await startWorld();
  await duel(ann, bob, X_WINS);
  await duel(ann, eve, DRAW, { rated: false });
  await world.pass(1);
  await duel(bob, ann, X_WINS, { variant: 'misere', rated: false });
  await solo(ann, [0], { variant: '4x4' });
  await mia.type('tictactoe-admin end');

  const date = (seconds) => `<t:${Date.UTC(2030, 0, 1) / 1000 + seconds}:d>`;
  expect(rowsOf(await history(ann))).toEqual([
    `⏹️ **No result** · Bot (random)\n-# 4x4 · ${date(1)}`,
    `✅ **Win** · bob\n-# Misère · ${date(1)}`,
    `➖ **Draw** · eve\n-# Classic · ${date(0)}`,
    `✅ **Win** · bob\n-# Classic · 1662? (+162) · ${date(0)}`,
  ]);
  expect(rowsOf(await history(eve, bob)).at(-1)).toContain('❌ **Loss** · ann\n-# Classic · 1338? (−162)');
  await configure(mia, { ratings: false });
  expect(await privately(history(ann))).not.toContain('1662');
});

test('challenges and games that came to nothing are left out', async () => {
  const { ann, bob } = await startWorld();
  await bob.press(await start(ann, { opponent: bob }), 'Decline');
  await ann.press(await duel(ann, bob, [4], { rated: false }), 'Resign');
  const page = await history(ann);
  expect([textOf(page), labelsOf(page)]).toEqual([expect.stringContaining('No finished games yet.'), ['Export']]);
});

test('the pages lead through every game and back, and a new game does not shift them', async () => {
  const { world, guild, ann, bob } = await startWorld();
  const ids = times(12, (index) => String(100 + index));
  const played = (id) => won(id, ann.id, bob.id, { guildId: guild.id });
  await putAll(world.store, ids.map(played));
  ids.reverse();

  const first = await history(ann);
  expect([gamesOn(first), labelsOf(first)]).toEqual([ids.slice(0, 5), ['Next', 'Export']]);
  await putAll(world.store, [played('200')]);
  const turn = async (label) => ann.press(first, label).then((page) => [gamesOn(page), labelsOf(page)]);
  expect(await turn('Next')).toEqual([ids.slice(5, 10), ['Previous', 'Next', 'Export']]);
  expect(await turn('Next')).toEqual([ids.slice(10), ['Previous', 'Export']]);
  expect(await turn('Previous')).toEqual([ids.slice(5, 10), ['Previous', 'Next', 'Export']]);
  expect(await turn('Previous')).toEqual([ids.slice(0, 5), ['Previous', 'Next', 'Export']]);
  expect(await turn('Previous')).toEqual([
    ['200', ...ids.slice(0, 4)],
    ['Next', 'Export'],
  ]);

  await world.store.eraser.erasePerson(ann.id);
  expect(await turn('Next')).toEqual([[], ['Export']]);
  expect(rowsOf(await history(bob))[0]).toContain('A former player');
});

test('a review opens from any channel of the server, and all its buttons work there', async () => {
  const { discord, guild, ann, bob, eve } = await startWorld();
  await duel(ann, bob, O_WINS);
  const nextDoor = eve.in(discord.channel(guild));
  const page = await history(nextDoor, ann);
  expect(labelsOf(page)).toEqual([]);
  const review = await nextDoor.press(page, 'Review');
  expect(countMarks(await nextDoor.press(review, 'Next'))).toBe(countMarks(review) + 1);
  expect(countMarks(await nextDoor.press(await nextDoor.press(review, 'Go to move'), '6'))).toBe(6);

  const abroad = eve.in(discord.channel(discord.guild()));
  const empty = await history(abroad, ann);
  expect(rowsOf(empty)).toEqual([]);
  expect(await privately(abroad.press(empty, sectionsOf(page)[0].accessory))).toContain('not known here');
});

test('a private game is listed and opened only for its player', async () => {
  const table = await startWorld();
  const { discord, guild, ann, bob } = table;
  await playPrivately(table);
  const elsewhere = ann.in(discord.channel(guild));
  const own = await history(elsewhere);
  expect(rowsOf(own)).toEqual([expect.stringContaining('Played privately')]);
  expect(await privately(elsewhere.press(own, 'Review'))).toMatch(/Move \d of 2/);

  const theirs = await history(bob, ann);
  expect(rowsOf(theirs)).toEqual([]);
  expect(await privately(bob.press(theirs, sectionsOf(own)[0].accessory))).toContain('not known here');
});

test('a game that Discord made private is not listed for others', async () => {
  const { discord, guild, ann, bob } = await startWorld();
  const visitor = ann.in(discord.channel(guild, { isVisited: true, forcesPrivate: true }));
  const board = await visitor.type('tictactoe start');
  await visitor.press(await visitor.press(board, 4), 'Resign');
  expect(rowsOf(await history(ann))).toEqual([expect.stringContaining('Played privately')]);
  expect(rowsOf(await history(bob, ann))).toEqual([]);
});

test('games in DMs are listed and opened only for their players, in any DM', async () => {
  const { discord, ann, bob } = await startWorld();
  const inDm = (person) => person.in(discord.channel(null));
  const [first, second, stranger] = [inDm(ann), inDm(ann), inDm(bob)];
  await first.press(await solo(first, [4]), 'Resign');
  const own = await history(second);
  expect(await privately(second.press(own, 'Review'))).toMatch(/Move \d of 2/);

  expect(rowsOf(await history(ann))).toEqual([]);
  expect(await privately(history(stranger, ann))).toContain('Only they can see');
  const review = sectionsOf(own)[0].accessory;
  expect(await privately(stranger.press(await history(stranger), review))).toContain('not known here');
});

test.each(['1', '2', '2-played'])('every game that format %s stored is in its players’ histories', async (name) => {
  const { database, games } = await open(fileFromDump(name));
  const stored = await database.all('SELECT id FROM finished_games');
  expect(stored.length).toBeGreaterThan(0);
  for (const { id } of stored) {
    const game = await games.get(id);
    for (const userId of peopleIn(game)) {
      const query = { guildId: game.guildId, userId, publicOnly: true, limit: 100 };
      expect(idsOf(await readHistory(database, query))).toContain(id);
    }
  }
});

onBothDatabases((newStores) => {
  test('the upgrade lists and hides the same games as play does', async () => {
    const [store] = await newStores();
    const endings = [
      ['resignation', 'X'],
      ['draw', null],
      ['stopped', null],
      ['declined', null],
    ];
    const games = endings.flatMap(([reason, winner]) =>
      [[], [4], [40], [4, 0]].flatMap((moves) =>
        [undefined, true].map((isPrivate) => {
          const changes = { ...againstBot, players: { X: ANN, O: null }, moves, isPrivate };
          return ended(liveGame(`${reason} ${moves} ${isPrivate}`, changes), reason, winner, NOON);
        }),
      ),
    );
    await putAll(store, games);
    const { database } = store;
    const read = () => database.all('SELECT id, visibility FROM finished_games ORDER BY id');
    const played = await read();
    expect(new Set(played.map(({ visibility }) => visibility)).size).toBe(3);

    for (const index of ['games_as_x', 'games_as_o']) await database.run(`DROP INDEX ${index}`);
    await database.run('ALTER TABLE finished_games DROP COLUMN visibility');
    for (const statement of FOR_HISTORY) await database.run(statement);
    expect(await read()).toEqual(played);
  });

  test('offsets and cursors give the same games as a plain sort, also of games that ended together', async () => {
    const [store] = await newStores();
    const sides = [
      [ANN, BOB],
      [BOB, ANN],
      [ANN, null, { ...againstBot, isPrivate: true }],
      [BOB, null, againstBot],
      [ANN, BOB, { guildId: OTHER_GUILD }],
    ];
    const games = times(40, (index) => {
      const [winner, loser, changes] = sides[index % sides.length];
      return won(String(100 + index), winner, loser, changes, NOON + ((index * 7) % 6));
    });
    await putAll(store, games);
    const sorted = games.toSorted((a, b) => b.ending.at - a.ending.at || b.id - a.id);

    const agrees = async (publicOnly, offset, limit) => {
      const isListed = ({ guildId, players, isPrivate }) =>
        guildId === GUILD && Object.values(players).includes(ANN) && !(publicOnly && isPrivate);
      const listed = sorted.filter(isListed);
      const read = async (more) =>
        idsOf(await readHistory(store.database, { guildId: GUILD, userId: ANN, publicOnly, limit, ...more }));
      const beside = (side) => read({ from: { side, id: listed[offset].id, endedAt: listed[offset].ending.at } });
      expect(await read({ offset })).toEqual(idsOf(listed.slice(offset, offset + limit)));
      expect(await beside('older')).toEqual(idsOf(listed.slice(offset + 1, offset + 1 + limit)));
      expect(await beside('newer')).toEqual(idsOf(listed.slice(0, offset).slice(-limit)));
    };
    const property = fc.asyncProperty(fc.boolean(), fc.nat(15), fc.integer({ min: 1, max: 30 }), agrees);
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });
});
