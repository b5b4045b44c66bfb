import { expect, test } from 'vitest';
import { pictureOf } from '../fake-discord/view.js';
import { startHost } from './host.js';

test("pictures work inside a host's bot, also after the host has deferred its command", async () => {
  const { ticTacToe, receive, ann } = await startHost({ style: 'picture' });
  const { sent, interaction } = await receive(() => ann.command('duel'));
  await interaction.deferReply();
  await ticTacToe.start(interaction);
  const board = await sent.reply();
  expect(pictureOf(board).description).toContain('Row 2: empty, empty, empty.');
  expect(pictureOf(await ann.press(board, 4)).description).toMatch(/Row 2: [^,]+, X, /);
});
