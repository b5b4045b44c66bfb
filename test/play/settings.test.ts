// A settings command changes all that it names or nothing, and never undoes what another manager has done.
import { expect, test, vi } from 'vitest';
import { puzzleFeature } from '../../src/puzzles/feature.js';
import { TryLater } from '../../src/support/errors.js';
import { isCallback, isChannelRoute } from '../fake-discord/api.js';
import { isPrivate, textOf } from '../fake-discord/view.js';
import { startPuzzleWorld } from '../puzzles/gestures.js';
import { configure } from '../support/gestures.js';

const VANISHED = '123456789012345678';
const UNUSABLE = `<:gone:${VANISHED}>`;

async function startServer(options) {
  const table = await startPuzzleWorld(options);
  const { world, discord, guild, channel } = table;
  discord.messages.vanishedEmoji.add(VANISHED);
  const max = discord.person('max', channel, { isManager: true });
  const posts = () => discord.messages.in(channel).filter((message) => !isPrivate(message));
  return { ...table, max, posts, chosen: () => world.store.settings.read(guild.id) };
}

test.each([
  ['emoji', isCallback, () => ({ 'x-emoji': UNUSABLE })],
  [
    'puzzle channel',
    isChannelRoute,
    ({ discord, guild }) => ({ 'puzzle-channel': discord.channel(guild, { isDeleted: true }) }),
  ],
])("undoing a refused %s leaves another manager's changes alone", async (_, isRefusedRequest, refused) => {
  const server = await startServer();
  const { world, discord, mia, max, chosen } = server;
  world.waitsForTasks = false;
  const held = discord.api.hold(isRefusedRequest);
  const first = configure(mia, { ...refused(server), ratings: false, variant: '4x4' });
  const release = await held;
  await configure(max, { pings: false, variant: '5x5' });
  release();
  expect(await first).toContain('Nothing was changed');
  expect(await chosen()).toEqual({ pings: false, variant: '5x5' });
});

test("a fault while a feature stores its setting undoes the command's other changes", async () => {
  const { mia, channel, chosen } = await startServer();
  const setting = puzzleFeature.settings.find(({ name }) => name === 'puzzle-channel');
  vi.spyOn(setting, 'change').mockRejectedValueOnce(new TryLater('busy'));
  await configure(mia, { 'puzzle-channel': channel, ratings: false });
  expect(await chosen()).toEqual({});
});

test('two managers at once cannot give X and O one emoji', async () => {
  const { mia, max, chosen } = await startServer();
  const answers = await Promise.all([configure(mia, { 'x-emoji': '🐶' }), configure(max, { 'o-emoji': '🐶' })]);
  expect(answers.filter((answer) => answer.includes('need different emoji'))).toHaveLength(1);
  expect(Object.values(await chosen())).toEqual(['🐶']);
});

test('a puzzle channel is set, and posted to, only if Discord takes the emoji beside it', async () => {
  const { mia, channel, posts, chosen } = await startServer();
  expect(await configure(mia, { 'puzzle-channel': channel, 'x-emoji': UNUSABLE })).toContain('Nothing was changed');
  expect([posts(), await chosen()]).toEqual([[], {}]);
  expect(await configure(mia, { 'puzzle-channel': channel, 'x-emoji': '🐶' })).toContain(`<#${channel.id}>`);
  expect([posts().length, await chosen()]).toEqual([1, { xEmoji: '🐶' }]);
});

test("an old Allow button does not lower the host's default", async () => {
  const { mia, chosen } = await startServer({ defaults: { gamesPerChannel: 5 } });
  const answer = await mia.press(await mia.type('tictactoe help'), { custom_id: 'ttt1:0:2:raise' });
  expect([textOf(answer), await chosen()]).toEqual([expect.stringContaining('5'), {}]);
});
