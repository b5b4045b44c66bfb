import { REST } from '@discordjs/rest';
import { expect, onTestFinished, test } from 'vitest';
import { registry } from '../../commands/index.js';
import { definitionsOf, registerCommands } from '../../src/discord/registration.js';
import { DiscordApi } from '../../src/discord/rest/api.js';
import { fetchApplication } from '../../src/discord/rest/application.js';
import { Outage } from '../../src/support/errors.js';
import { BAD_GATEWAY, MISSING_ACCESS } from '../fake-discord/errors.js';
import { textOf } from '../fake-discord/view.js';
import { BIN } from '../support/process.js';
import { spawnProgram, startDiscord, startProgram } from '../support/program.js';
import { startBot } from './in-process.js';
import { refusalOf } from './support.js';

/** What each start does. Resolves to the names of the commands that it wrote. */
async function registerWith(discord, options) {
  const api = new DiscordApi(new REST({ api: discord.url, retries: 0 }).setToken(discord.token), {
    token: () => discord.token,
  });
  onTestFinished(() => api.close());
  const { id, installs } = await fetchApplication(api);
  return (await registerCommands({ api, applicationId: id }, definitionsOf(registry, {}, installs), options)).written;
}

test('commands are written once, and not again while they are unchanged', async () => {
  const discord = await startDiscord();
  expect(await registerWith(discord)).toEqual(['tictactoe', 'tictactoe-admin', 'Challenge to tic-tac-toe']);
  expect(await registerWith(discord)).toEqual([]);
  expect(discord.commands.writes).toBe(3);
});

test('a change in any field of a command has that command written again', async () => {
  const discord = await startDiscord();
  await registerWith(discord);
  const holders = new Map();
  const names = discord.commands.all.map(({ name }) => name);
  const walk = (name, visit) =>
    JSON.stringify(discord.commands.named(name), function (key, value) {
      visit(this, key, value);
      return key.endsWith('_localizations') ? undefined : value;
    });
  const isOurs = (key, value) => value && !/^(\d*|id|application_id|name)$/.test(key);
  for (const name of names) walk(name, (_, key, value) => isOurs(key, value) && holders.set(key, name));

  for (const [field, name] of holders) {
    walk(name, (holder, key) => key === field && delete holder[key]);
    expect(await registerWith(discord, { replacesOthers: true }), field).toEqual([name]);
  }
  expect([...holders.keys()]).toEqual(expect.arrayContaining(['description_localizations', 'choices', 'contexts']));
});

test("the application's other commands are left alone", async () => {
  const discord = await startDiscord();
  const others = [
    { id: '1', type: 1, name: 'ping', description: 'Pong' },
    { id: '2', type: 4, name: 'launch', description: 'An activity' },
  ];
  discord.commands.all = structuredClone(others);

  await registerWith(discord);

  expect(discord.commands.all).toHaveLength(5);
  expect(discord.commands.all).toEqual(expect.arrayContaining(others));
});

test('user install is offered only while the application has it enabled', async () => {
  const discord = await startDiscord();
  for (const installs of [[0], [0, 1], [0]]) {
    discord.installs = installs;
    await registerWith(discord);
    expect(discord.commands.named('tictactoe').integration_types).toEqual(installs);
    expect(discord.commands.named('tictactoe-admin').integration_types).toEqual([0]);
  }
});

test('an application that only users can install is registered too', async () => {
  const discord = await startDiscord();
  discord.installs = [1];
  await registerWith(discord);
  expect(discord.commands.named('tictactoe').integration_types).toEqual([1]);
});

test('a fault that may pass is told from one that the admin must mend', async () => {
  const discord = await startDiscord();
  const isWrite = ({ method }) => method === 'POST';

  discord.api.fail(isWrite, BAD_GATEWAY);
  await expect(registerWith(discord)).rejects.toBeInstanceOf(Outage);
  discord.api.fail(isWrite, MISSING_ACCESS);
  await expect(registerWith(discord)).rejects.toThrow(/Discord refused to register .*403\/50001/);
  discord.api.fail(() => true, { status: 200, body: { hello: 'from another service' } });
  await expect(registerWith(discord)).rejects.toThrow("DISCORD_API_URL does not lead to Discord's API");
});

const THEIRS = {
  id: '1',
  type: 1,
  name: 'tictactoe',
  description: 'Play',
  options: [{ type: 6, name: 'rival', description: 'Who' }],
};

test("another program's /tictactoe stops the start, unless the bot is told to replace it", async () => {
  const discord = await startDiscord();
  discord.commands.all = [structuredClone(THEIRS)];
  expect(await refusalOf(spawnProgram(discord))).toMatch(/COMMAND_NAME.*--replace-command/);
  expect(discord.commands.all).toEqual([THEIRS]);

  await startProgram(discord, { args: [BIN, 'start', '--replace-command'] });
  expect(discord.commands.named('tictactoe').options.map(({ name }) => name)).toContain('start');
});

test('under COMMAND_NAME the bot plays beside that command, and a later name replaces the earlier', async () => {
  const discord = await startDiscord();
  discord.commands.all = [structuredClone(THEIRS)];
  await (await startBot(discord, { env: { COMMAND_NAME: 'xo' } })).stop();
  await startBot(discord, { env: { COMMAND_NAME: '/TTT' } });
  const names = discord.commands.all.filter(({ type }) => type === 1).map(({ name }) => name);
  expect(names.sort()).toEqual(['tictactoe', 'ttt', 'ttt-admin']);
  const { ann } = discord.table();
  expect(textOf(await ann.press(await ann.type('ttt help'), 'Ways to play'))).toContain('</ttt start:');
});

test("the help links the application's privacy policy, if it has one", async () => {
  const discord = await startDiscord();
  const { ann } = discord.table();
  const first = await startBot(discord);
  expect(textOf(await ann.type('tictactoe help'))).not.toContain('Privacy');
  await first.stop();
  discord.privacyPolicyUrl = 'https://example.org/privacy';
  await startBot(discord);
  expect(textOf(await ann.type('tictactoe help'))).toContain('[Privacy policy](<https://example.org/privacy>)');
});
