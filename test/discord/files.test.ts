import { expect, test } from 'vitest';
import { registry } from '../../commands/index.js';
import { onClick, subcommand } from '../../src/discord/feature.js';
import { ephemeral, update } from '../../src/discord/reply.js';
import { defineButton, NUMBER } from '../../src/discord/screens/button.js';
import { attachedFile } from '../../src/discord/screens/content.js';
import { button, card, row, text } from '../../src/discord/screens/parts.js';
import { isUpload } from '../fake-discord/api.js';
import { UPLOADS_LIMITED } from '../fake-discord/errors.js';
import { textOf } from '../fake-discord/view.js';
import { startWorld } from '../support/world.js';

const PAGE = defineButton('filepage', { page: NUMBER });

/** Pages 1 and 2 have a file, and page 3 has none. */
const pageScreen = (page) => [
  card(0, page < 3 ? attachedFile('page.txt', Buffer.from(`page ${page}`), 'No file here.') : text('The end.')),
  row(button('Next', PAGE.id({ page: page + 1 }))),
];

const pages = {
  commands: [subcommand({ name: 'pages', description: 'command.help', run: () => ephemeral(pageScreen(1)) })],
  buttons: [onClick(PAGE, (_, { page }) => update(pageScreen(page)))],
};

const startWithPages = () => startWorld({ registry: { ...registry, features: [...registry.features, pages] } });

const filesOf = ({ attachments }) => attachments.map(({ data }) => String(data));

test('a file goes up in the one request that answers, and an edit replaces it', async () => {
  const { discord, ann } = await startWithPages();
  const requests = discord.api.requests;
  const first = await ann.type('tictactoe pages');
  expect(filesOf(first)).toEqual(['page 1']);
  expect(filesOf(await ann.press(first, 'Next'))).toEqual(['page 2']);
  expect(filesOf(await ann.press(first, 'Next'))).toEqual([]);
  expect(discord.api.requests - requests).toBe(3);
});

test('channel posts, late edits and follow-ups carry files too', async () => {
  const { world, channel, ann, latest } = await startWithPages();
  const { messages } = world.app;
  const { body: posted } = await messages.post({ channelId: channel.id, key: 'a', screen: pageScreen(1) });
  expect(filesOf(latest(posted))).toEqual(['page 1']);
  await messages.edit(channel.id, posted, { screen: pageScreen(2) });
  expect(filesOf(latest(posted))).toEqual(['page 2']);

  const command = ann.command('tictactoe pages');
  await command.reply();
  const tokens = [{ value: command.payload.token, expiresAt: Infinity }];
  await messages.post({ channelId: channel.id, key: 'b', screen: pageScreen(2) }, { tokens });
  expect(command.followUps.map(filesOf)).toEqual([['page 2']]);
});

test('without Attach Files, the text stands in and no upload is tried', async () => {
  const { discord } = await startWithPages();
  const { ann } = discord.table({ denied: ['attach'] });
  const requests = discord.api.requests;
  const answer = await ann.type('tictactoe pages');
  expect([textOf(answer), filesOf(answer), discord.api.requests - requests]).toEqual(['No file here.', [], 1]);
});

test('a refused upload is answered in text, and is tried again in that channel only after a while', async () => {
  const { world, discord, ann } = await startWithPages();
  const mend = discord.api.fail(isUpload, UPLOADS_LIMITED, { times: Infinity });
  const requests = discord.api.requests;
  const answer = await ann.type('tictactoe pages');
  expect(textOf(answer)).toBe('No file here.');
  expect(textOf(await ann.press(answer, 'Next'))).toBe('No file here.');
  expect(discord.api.requests - requests).toBe(3);

  mend();
  expect(filesOf(await discord.table().ann.type('tictactoe pages'))).toEqual(['page 1']);
  await world.pass(601);
  expect(filesOf(await ann.type('tictactoe pages'))).toEqual(['page 1']);
});
