import { expect, test } from 'vitest';
import { pictureOf } from '../fake-discord/view.js';
import { startDiscord } from '../support/program.js';
import { startBot } from './in-process.js';
import { startReplica } from './support.js';

test('over HTTP, a picture goes up in the one callback that answers the click', async () => {
  const discord = await startDiscord();
  const { ann } = discord.table();
  discord.endpoints.urls = [(await startReplica(discord, { start: startBot })).url];
  const click = ann.click(await ann.type('tictactoe start', { style: 'picture' }), 4);
  expect(pictureOf(await click.reply()).description).toMatch(/Row 2: [^,]+, X, /);
  expect(click.callbacks).toEqual([7]);
});
