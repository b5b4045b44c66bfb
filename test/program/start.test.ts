import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { countMarks } from '../fake-discord/view.js';
import { BIN, freePort } from '../support/process.js';
import { spawnProgram, startDiscord, startProgram } from '../support/program.js';
import { launchBot, startBot } from './in-process.js';
import { folderWith, refusalOf, TOKEN } from './support.js';

test('from a token in .env the bot registers, connects with no intents and prints its invite links', async () => {
  const discord = await startDiscord();
  const cwd = folderWith({ '.env': `DISCORD_TOKEN=${discord.token}` });

  const { output } = await startProgram(discord, { cwd, env: { DISCORD_TOKEN: undefined } });

  const link = `https://discord.com/oauth2/authorize?client_id=${discord.bot.id}`;
  expect(output).toContain(`${link}&scope=bot%20applications.commands&permissions=309237746688&integration_type=0`);
  expect(output).toContain(`${link}&scope=applications.commands&integration_type=1`);
  const file = join(realpathSync(cwd), 'data', 'tictactoe.db');
  expect(JSON.parse(output.split('\n')[0]).msg).toBe(`Database ${file} holds 0 live and 0 finished games.`);
  expect(discord.commands.all).toHaveLength(3);
  expect(discord.gateway.identifies).toMatchObject([{ intents: 0, shard: [0, 1] }]);
});

test('a later start names the database and its games, and registers nothing', async () => {
  const discord = await startDiscord();
  discord.installs = [0];
  const first = await startBot(discord);
  const [{ ann }, { bob }, { eve }] = [discord.table(), discord.table(), discord.table()];
  for (const person of [ann, bob, eve]) await person.press(await person.type('tictactoe start'), 4);
  await eve.type('tictactoe resign');
  await first.stop();
  const { writes } = discord.commands;

  const { output } = await startBot(discord, { cwd: first.cwd });

  const file = join(first.cwd, 'data', 'tictactoe.db');
  expect(output.split('\n')[0]).toContain(`Database ${file} holds 2 live and 1 finished games.`);
  expect(discord.commands.writes).toBe(writes);
  expect(output).not.toContain('integration_type=1');
});

test.each([
  ['a placeholder', { DISCORD_TOKEN: 'your-token-here' }, /^DISCORD_TOKEN is still a placeholder/],
  ['a rejected token', { DISCORD_TOKEN: TOKEN }, /^Discord rejected DISCORD_TOKEN.*Reset Token/],
])('%s stops the start with one line', async (_, env, expected) => {
  const program = spawnProgram(await startDiscord(), { env });
  const message = await refusalOf(program);
  expect(message.split('\n')).toEqual([expect.stringMatching(expected)]);
  expect(program.output).not.toContain('G00000');
});

test.each([
  ['a bad value', { TURN_SECONDS: 'five' }, /^TURN_SECONDS is "five", but must be.*$/],
  ['another kind of database', { DATABASE_URL: 'mysql://bot:sesame@127.0.0.1/games' }, /^DATABASE_URL must be.*$/],
])('%s is refused in one line', async (_, env, expected) => {
  const bot = launchBot(await startDiscord(), { env });
  expect(await bot.refusal()).toMatch(expected);
  expect(bot.output).not.toContain('sesame');
});

test('an application whose interactions go to an HTTP endpoint is not connected to the gateway', async () => {
  const discord = await startDiscord();
  discord.endpoints.urls = ['http://127.0.0.1:9/interactions'];

  const message = await launchBot(discord).refusal();

  expect(message).toMatch(/^Discord sends .* Clear "Interactions Endpoint URL" at .*, or set TRANSPORT=http\.$/);
  expect(discord.gateway.knocks).toEqual([]);
});

test('a damaged database stops the start, and is left as it was', async () => {
  const discord = await startDiscord();
  const rubbish = 'This was a database once. '.repeat(200);
  const cwd = folderWith({ 'games.db': rubbish });

  const message = await launchBot(discord, { cwd, env: { DATABASE_URL: join(cwd, 'games.db') } }).refusal();

  expect(message).toMatch(/games\.db is damaged.*Restore a backup/);
  expect(readFileSync(join(cwd, 'games.db'), 'utf8')).toBe(rubbish);
  expect(discord.api.requests).toBe(0);
});

test('while Discord cannot be reached the bot says so and backs off, and then it starts', async () => {
  const discord = await startDiscord({ port: await freePort() });
  discord.stop();
  const bot = launchBot(discord);

  await bot.prints(/Discord cannot be reached.*again in 1 s.*again in 2 s/s);
  await discord.api.listen(discord.api.port);
  await bot.prints(/Connected to Discord/);

  const { ann } = discord.table();
  expect(countMarks(await ann.press(await ann.type('tictactoe start'), 4))).toBe(2);
});

test.each([
  ['--help', 0, /^Usage:/],
  ['--version', 0, /\d+\.\d+\.\d+/],
  ['strat', 2, /^Usage:.*There is no command "strat"/s],
  ['postgres://bot:hunter2@127.0.0.1/games', 2, /^(?!.*hunter2)Usage:.*There is no command/s],
  ['start now', 2, /^Usage:.*start takes no arguments/s],
  ['backup', 2, /^Usage:.*backup takes one FILE/s],
  ['backup --force', 2, /^Usage:.*backup takes one FILE/s],
  ['forget ann', 2, /^Usage:.*USER_ID has 17 to 20 digits/s],
  ['copy-database games.db', 2, /^Usage:.*copy-database takes FROM and TO/s],
])('tictactoe-bot %s exits with %i and starts no bot', async (words, code, expected) => {
  const discord = await startDiscord();
  const program = spawnProgram(discord, { args: [BIN, ...words.split(' ')] });
  expect(await program.exited).toBe(code);
  expect(program.output).toMatch(expected);
  expect(discord.api.requests).toBe(0);
});

test('a stale token in the environment is named as the cause, and --wait-on-fault then waits', async () => {
  const discord = await startDiscord();
  const cwd = folderWith({ '.env': `DISCORD_TOKEN=${discord.token}\nTURN_SECOND=9` });
  const env = { DISCORD_TOKEN: TOKEN };
  const program = spawnProgram(discord, { args: [BIN, 'start', '--wait-on-fault'], cwd, env });
  await program.prints(/Discord rejected DISCORD_TOKEN.*\n.*wins over the different token in .env.*\n.*not running/);
  await program.prints(/Did you mean TURN_SECONDS/);
  expect(await program.stop('SIGTERM')).toBe(78);
  expect(program.child.killed).toBe(true);
});
