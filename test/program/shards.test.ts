import { expect, test } from 'vitest';
import { countMarks, isClosed, textOf } from '../fake-discord/view.js';
import { startDiscord, startProgram } from '../support/program.js';
import { startBot } from './in-process.js';
import { startDuel } from './support.js';

const shardsOf = (discord) => discord.gateway.identifies.map(({ shard }) => shard.join('/')).sort();

test('one process runs as many shards as Discord advises', async () => {
  const discord = await startDiscord();
  discord.gateway.advisedShards = 3;
  const bot = await startBot(discord);
  await bot.prints(/(of 3 is connected.*){3}/s);

  expect(shardsOf(discord)).toEqual(['0/3', '1/3', '2/3']);
  for (const guild of [discord.guild(), discord.guild(), discord.guild(), null]) {
    const { ann } = discord.table({ guild });
    expect(countMarks(await ann.press(await ann.type('tictactoe start'), 4))).toBe(2);
  }
});

test('two processes share the shards, and neither times out the games of the one that is down', async () => {
  const discord = await startDiscord();
  const settings = (id) => ({ SHARD_COUNT: 2, SHARD_IDS: id, TURN_SECONDS: 3 });
  const { cwd } = await startBot(discord, { env: settings(0) });
  const second = await startProgram(discord, { cwd, env: settings(1) });
  const [served, cutOff] = [discord.guild(), discord.guild()].map((guild) => discord.table({ guild }));
  expect(shardsOf(discord)).toEqual(['0/2', '1/2']);

  const waiting = await startDuel(cutOff);
  await second.stop();
  // This game falls due later, so once it has ended, the sweep has passed the other by.
  const ended = await discord.messages.until(await startDuel(served), isClosed);
  expect(textOf(ended)).toContain('ran out of time');
  expect(isClosed(discord.messages.latest(waiting))).toBe(false);

  await startBot(discord, { cwd, env: settings(1) });
  expect(countMarks(await cutOff.ann.press(waiting, 1))).toBe(3);
});
