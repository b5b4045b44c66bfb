// Every block of code in the library's docs, run against the installed tarball.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { MISSING_PERMISSIONS } from '../fake-discord/errors.js';
import { controlsOf, countMarks, isPrivate, pingedBy, textOf } from '../fake-discord/view.js';
import { answerTo, DRAW, playOut, seat, X_WINS } from '../library/host.js';
import { playTournament } from '../library/tournament.js';
import { solve } from '../puzzles/gestures.js';
import { playOut as playFirstCells } from '../support/gestures.js';
import { ROOT } from '../support/process.js';
import { spawnProgram, startDiscord } from '../support/program.js';
import { scratchFolder } from '../support/scratch.js';
import { blocksIn, compile, examplesIn, ON_LOOPBACK, startExample, writeExample } from './docs.js';
import { loseToPerfect } from './game.js';
import { installInto, run } from './run.js';

const consumer = inject('consumer');
const EXAMPLES = { ...examplesIn('embedding.md'), ...examplesIn('library.md') };
const AN_ERROR = /tictactoe-bot:|Error/;
const tested = [];

const read = (file) => readFileSync(join(ROOT, file), 'utf8');

/** A test of the code under one heading. It fails if a bot that was begun with `start` reports an error. */
function testExample(heading, check) {
  tested.push(heading);
  test(heading, async () => {
    const discord = await startDiscord();
    const start = async (folder, commands, main) => {
      const bot = await startExample(discord, folder, commands, main);
      onTestFinished(() => expect(bot.output).not.toMatch(AN_ERROR));
      return bot;
    };
    await check({ discord, start, files: EXAMPLES[heading], ...discord.table() });
  });
}

testExample('Add the game', async ({ discord, start, files }) => {
  const code = `${files['index.js']}\nsetInterval(() => undefined, 1000);`;
  const bot = await start(writeExample(consumer, { 'index.js': code }), ['tictactoe']);
  await loseToPerfect(discord);
  expect(await bot.stop('SIGTERM')).toBe('SIGTERM');
});

testExample('A bot from the discord.js guide', async ({ discord, start, files, guild, ann, bob }) => {
  const config = JSON.stringify({ token: discord.token, clientId: discord.bot.id, guildId: guild.id });
  const cwd = writeExample(consumer, { ...files, 'config.json': config });
  const deploy = spawnProgram(discord, { cwd, args: [...ON_LOOPBACK, 'deploy-commands.js'] });
  expect([await deploy.exited, deploy.output]).toEqual([0, 'Deployed 4 commands.\n']);
  await start(cwd, []);
  expect(pingedBy(await ann.type('duel', { opponent: bob }))).toEqual([bob.id]);
  await loseToPerfect(discord);
  expect(discord.commands.all).toEqual([]);
});

testExample('A prefix command', async ({ discord, start, files, ann, bob, eve }) => {
  await start(writeExample(consumer, files), ['tictactoe']);
  const invitation = await answerTo(discord, ann, '!ttt', bob);
  expect(countMarks(await bob.press(invitation, 'Accept'))).toBe(0);
  const refusal = await answerTo(discord, eve, '!ttt');
  expect([textOf(refusal), pingedBy(refusal)]).toEqual([expect.stringContaining('busy'), []]);
  expect(isPrivate(await eve.press(refusal, 'Play privately'))).toBe(true);
});

testExample('Sapphire', async ({ discord, start, files, ann }) => {
  const project = scratchFolder();
  await installInto(project, ['--ignore-scripts', inject('tarball'), '@sapphire/framework@5.5.1']);
  await start(writeExample(project, files), ['tictactoe', 'duel'], 'index.mjs');
  expect(countMarks(await ann.press(await ann.type('duel'), 4))).toBe(2);
  await loseToPerfect(discord);
});

test('the bot that plays for coins', async () => {
  const discord = await startDiscord();
  const { ann, bob } = discord.table();
  const files = { 'bot.mjs': read('examples/coins/bot.mjs'), 'ledger.mjs': read('examples/coins/ledger.mjs') };
  const bot = await startExample(discord, writeExample(consumer, files), ['duel'], 'bot.mjs');
  await solve(ann);
  const board = await bob.press(await ann.type('duel', { opponent: bob, bet: 30 }), 'Accept');
  await playOut(board, textOf(board).includes(`${ann.mention} to move`) ? [ann, bob] : [bob, ann], [0, 1]);
  await bob.type('tictactoe resign');
  await bot.prints(/Settled/);
  expect(textOf(await ann.type('coins'))).toBe('You have 140 coins.');
  expect(bot.output).not.toMatch(AN_ERROR);
});

testExample('A profile card', async ({ discord, start, files, ann, bob }) => {
  await start(writeExample(consumer, files), ['tictactoe', 'profile'], 'index.mjs');
  const valuesOf = async (person) => (await person.type('profile')).embeds[0].fields.map(({ value }) => value);
  expect(await valuesOf(ann.in(discord.channel(null)))).toEqual([
    '0 won, 0 drawn, 0 lost',
    'None yet',
    '0',
    '0',
    'Nobody yet',
  ]);
  await playOut(await seat(ann, bob), [ann, bob], X_WINS);
  await solve(ann);
  expect(await valuesOf(ann)).toEqual([
    '1 won, 0 drawn, 0 lost',
    '1662',
    '1',
    '0',
    expect.stringContaining(`1. ${ann.mention}: 2`),
  ]);
});

testExample("A champion's role", async ({ discord, files, ...table }) => {
  const role = { id: discord.snowflake(), name: 'Champion', permissions: '0', colors: {} };
  table.guild.roles.push(role);
  // The first request fails, as it does until the bot may give the role.
  const requests = [];
  discord.api.intercept(({ method, path }) => {
    if (!path.startsWith('/guilds/')) return undefined;
    requests.push(`${method} ${path}`);
    discord.emit('role');
    return requests.length === 1 ? MISSING_PERMISSIONS : { status: 204 };
  });
  const bot = await startExample(discord, writeExample(consumer, files), ['tictactoe'], 'index.mjs');
  const { winner } = await playTournament(discord, table);
  await bot.prints(/will be retried.*Missing Permissions/);
  await discord.until('role', () => requests.length === 2);
  expect(new Set(requests)).toEqual(new Set([`PUT /guilds/${table.guild.id}/members/${winner.id}/roles/${role.id}`]));
});

testExample('Your own language', async ({ start, files, ann, bob, mia }) => {
  await start(writeExample(consumer, files), ['tictactoe'], 'index.mjs');
  const board = await seat(ann, bob);
  expect(textOf(board)).toContain(`${ann.mention} spelar`);
  expect(controlsOf(board)).toEqual(['Style', 'Ge upp']);
  await mia.type('tictactoe-admin settings', { language: 'en' });
  expect(textOf(await playOut(board, [ann, bob], DRAW))).toContain('Nobody wins this one.');
});

testExample('TypeScript', async ({ start, files, ann }) => {
  const cwd = writeExample(consumer, files);
  await compile(cwd, 'index.mts');
  await start(cwd, ['tictactoe', 'quest'], 'index.mjs');
  const board = await playFirstCells(ann, await ann.type('quest'));
  expect(textOf(board)).toContain('won the golden pencil');
  expect(textOf(await ann.press(board, 'Rematch'))).toBe('A quest has no rematch.');
});

testExample('Coming from `discord-tictactoe`', async ({ start, files, ann, bob }) => {
  const bot = await start(writeExample(consumer, files), ['tictactoe', 'ttt'], 'index.mjs');
  const board = await bob.press(await ann.type('tictactoe', { opponent: bob }), 'Accept');
  const players = textOf(board).includes(`${ann.mention} to move`) ? [ann, bob] : [bob, ann];
  await playOut(board, players, X_WINS);
  await bot.prints(`${players[0].id} has won.`);
  expect(textOf(await ann.type('ttt stats'))).toContain(ann.mention);
});

testExample('The engine', async ({ files }) => {
  const cwd = writeExample(consumer, files);
  await compile(cwd, 'engine.mts');
  expect(await run(cwd, [process.execPath, 'engine.mjs'])).toMatch(/^draw\n.*\nX\n.*\nWin in \d\.\n$/s);
});

test('no example in the docs goes untested', () => {
  expect(Object.keys(EXAMPLES).sort()).toEqual(tested.toSorted());
});

test("the README's lines work in a bot that has a client", async () => {
  const [lines] = blocksIn(read('README.md'));
  const code = `const client = new (await import('discord.js')).Client({ intents: [] });\n${lines}await client.login();`;
  const discord = await startDiscord();
  const bot = await startExample(discord, writeExample(consumer, { 'index.mjs': code }), ['tictactoe'], 'index.mjs');
  await loseToPerfect(discord);
  await bot.prints(/^O$/m);
});
