import { expect, onTestFinished, test, vi } from 'vitest';
import { puzzleOf } from '../../src/engine.js';
import { startHost } from '../library/host.js';
import { configure } from '../support/gestures.js';
import { open, solve, wrongCells } from './gestures.js';

test("a host hears of a solved puzzle, and its client tells a chosen channel's permissions", async () => {
  // The real clock could pass midnight during the test.
  vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2030, 0, 1, 12), shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const { discord, guild, channel, ann, mia, listen, ticTacToe } = await startHost();
  const events = listen('puzzleSolved');
  const first = await open(ann);
  await solve(ann, await ann.press(first, wrongCells(first)[0]));
  expect(await events.until()).toEqual({
    id: `${ann.id}:2030-01-01`,
    userId: ann.id,
    guildId: guild.id,
    channelId: channel.id,
    date: '2030-01-01',
    winIn: puzzleOf('2030-01-01').winIn,
    tries: 2,
    streak: 1,
  });
  expect((await ticTacToe.stats(guild.id, ann.id)).puzzle).toEqual({ streak: 1, best: 1, solved: 1 });
  const entry = { userId: ann.id, name: 'ann', rank: 1, streak: 1 };
  expect(await ticTacToe.leaderboard(guild.id, { kind: 'puzzle' })).toEqual([entry]);

  const [closed, allowed] = [discord.channel(guild, { denied: ['send'] }), discord.channel(guild)];
  expect(await configure(mia, { 'puzzle-channel': closed })).toContain('**Send Messages** there');
  expect(discord.api.invalidRequests).toEqual([]);
  await configure(mia, { 'puzzle-channel': allowed });
  expect(discord.messages.in(allowed)).toHaveLength(1);
});
