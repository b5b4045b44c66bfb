import Module from 'node:module';
import { expect, onTestFinished, test, vi } from 'vitest';
import { channelAccess } from '../../src/discord/messages/access.js';
import { transact } from '../../src/games/save.js';
import { arrangeGame } from '../../src/games/start.js';
import { isUpload } from '../fake-discord/api.js';
import { UPLOADS_LIMITED } from '../fake-discord/errors.js';
import { cellsOf, gridOf, isClosed, pictureOf, pingedBy, textOf } from '../fake-discord/view.js';
import { configure, duel, firstFree, firstHint, O_WINS, solo, start } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const AS_PICTURE = { style: 'picture' };

test('each move is one request with one new picture, whose alt text tells the position', async () => {
  const { discord, ann } = await startWorld({ random: firstFree });
  const empty = await start(ann, AS_PICTURE);
  const requests = discord.api.requests;
  const board = await ann.press(empty, 4);
  expect([discord.api.requests - requests, board.attachments.length, cellsOf(board)]).toEqual([1, 1, undefined]);
  expect(pictureOf(board).data.toString('latin1', 1, 4)).toBe('PNG');
  expect(pictureOf(board).data).not.toEqual(pictureOf(empty).data);
  expect(pictureOf(board).description).toContain('Row 1: O (last move), empty, empty.\nRow 2: empty, X, empty.');
});

test('hints, reviews and practice are pictures too', async () => {
  const { ann } = await startWorld({ random: firstFree });
  const board = await solo(ann, [4, 2], AS_PICTURE);
  expect(pictureOf(await firstHint(ann, board)).description).toContain('Row 3: empty (suggested move)');
  const review = await ann.press(await ann.press(board, 6), 'Review');
  const practice = await ann.press(review, 'Try again from here');
  expect(review.attachments.map(({ filename }) => filename)).toEqual(['chart.png', 'board.png']);
  const next = await ann.press(review, 'Next');
  expect([next, practice].map((message) => pictureOf(message).description.slice(0, 5))).toEqual(['Row 1', 'Row 1']);
});

test("a review's chart is a picture with alt text, and a line of text where uploads are refused", async () => {
  const { discord, ann, bob, mia } = await startWorld();
  await configure(mia, AS_PICTURE);
  const finished = await duel(ann, bob, O_WINS);
  const { data, description } = pictureOf(await ann.press(finished, 'Review'));
  expect(data.toString('latin1', 1, 4)).toBe('PNG');
  expect(description).toContain('Moves 2 to 4: a win for X with best play.');

  discord.api.fail(isUpload, UPLOADS_LIMITED, { times: Infinity });
  const review = await ann.press(finished, 'Review');
  expect([cellsOf(review), review.attachments]).toEqual(['X..O.....', []]);
  expect(textOf(review)).toContain('`▄▇▇▇▁▁`');
});

test('a picture works in a DM, and where the bot is only a person’s own app', async () => {
  const { discord } = await startWorld();
  for (const traits of [{ guild: null }, { guild: discord.guild(), isVisited: true }]) {
    expect(pictureOf(await start(discord.table(traits).ann, AS_PICTURE))).toBeDefined();
  }
});

test('without Attach Files the board reads as one in text does, and the settings say so', async () => {
  const { discord } = await startWorld({ random: firstFree });
  const { ann, mia } = discord.table({ denied: ['attach'] });
  const board = await solo(ann, [4], AS_PICTURE);
  expect(textOf(board)).toBe(textOf(await solo(ann.in(discord.channel(null)), [4], { style: 'text' })));
  expect(await configure(mia, {})).toContain('- **Attach Files**: Boards in the picture style are shown as text');
});

test('the library is loaded on first use, and where it cannot be, pictures are text and the settings say why', async () => {
  const load = Module._load;
  const refuse = vi.fn().mockImplementation(() => {
    throw new Error('There is no build for this system.');
  });
  const spy = vi
    .spyOn(Module, '_load')
    .mockImplementation((name, ...rest) => (name.includes('resvg') ? refuse() : load(name, ...rest)));
  onTestFinished(() => spy.mockRestore());
  const { ann, mia } = await startWorld();
  await ann.press(await start(ann), 'Resign');
  expect(await configure(mia, {})).not.toContain('Pictures');
  expect(refuse).not.toHaveBeenCalled();

  expect(await configure(mia, AS_PICTURE)).toContain('Pictures cannot be made');
  const board = await start(ann);
  expect([cellsOf(board), board.attachments]).toEqual(['.........', []]);
});

test('a refused upload costs one more request once, and loses no move', async () => {
  const { discord, ann } = await startWorld({ random: firstFree });
  const board = await start(ann, AS_PICTURE);
  discord.api.fail(isUpload, UPLOADS_LIMITED, { times: Infinity });
  const requests = discord.api.requests;
  await ann.press(board, 4);
  const latest = await ann.press(board, 2);
  expect([cellsOf(latest), latest.attachments, discord.api.requests - requests]).toEqual(['OOX.X....', [], 3]);
});

test('an emoji that Discord refuses does not cost the picture', async () => {
  const { discord, ann, mia } = await startWorld({ random: firstFree });
  await configure(mia, { 'x-emoji': '<:cat:12345678901234567890>' });
  discord.messages.vanishedEmoji.add('12345678901234567890');
  const board = await solo(ann, [4, 2], AS_PICTURE);
  expect([gridOf(board)[4].label, board.attachments.length]).toEqual(['X', 1]);
});

test.each([
  ['with Attach Files', [], true, []],
  ['without it', ['attach'], false, []],
  ['with it, for a game that did not store that', [], undefined, []],
  ['without it, for a game that did not store that', ['attach'], undefined, [403]],
])('a late edit closes the board %s', async (_, denied, canAttach, invalidRequests) => {
  const { world, discord, latest } = await startWorld({ defaults: { turnSeconds: 1000, pings: false } });
  const { ann, bob } = discord.table({ denied });
  const board = await duel(ann, bob, [0, 4], AS_PICTURE);
  const game = await world.gameOn(board);
  if (canAttach === undefined) {
    const message = { ...game.message, access: { ...game.message.access, canAttach } };
    await world.store.games.save({ game: { ...game, message, version: game.version + 1 } });
  }
  await world.pass(1010);
  const closed = latest(board);
  expect([isClosed(closed), closed.attachments.length]).toEqual([true, 1 - denied.length]);
  expect(cellsOf(closed)).toBe(denied.length > 0 ? 'X...O....' : undefined);
  expect(discord.api.invalidRequests).toEqual(invalidRequests);
});

test.each([
  ['text', /5 {5}\|/],
  ['picture', /Row 5: empty/],
  ['emoji', /5️⃣\u2002◽/],
  ['spoken', /Row 5: empty/],
])('a board that pings shows its position in the %s style', async (style, lastRow) => {
  const { world, discord, channel, ann, bob } = await startWorld({ defaults: { style } });
  const where = { channelId: channel.id, guildId: channel.guild_id, channelLocale: 'en-US', messageId: null };
  const sender = { id: discord.snowflake(), ...where, access: channelAccess(true), ping: [ann.id, bob.id] };
  const match = { players: { X: ann.id, O: bob.id }, variant: '5x5', pace: 'normal', endJob: 'over', tag: 1 };
  const game = await arrangeGame(world.app, sender, match);
  await transact(world.app, (tx) => tx.save(undefined, game, sender));
  await world.idle();

  const [board] = discord.messages.in(channel);
  expect([pingedBy(board), gridOf(board).length]).toEqual([[ann.id, bob.id], 25]);
  expect(pictureOf(board)?.description ?? board.content).toMatch(lastRow);
  expect((await ann.press(board, 0)).attachments).toHaveLength(style === 'picture' ? 1 : 0);
});
