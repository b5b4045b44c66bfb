// The command, the command line and the library erase in one way.
import { existsSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { registry } from '../../commands/index.js';
import { forgetPerson, forgetServer } from '../../src/discord/forget.js';
import { forgetCommand, forgetServerCommand } from '../../src/program/maintenance.js';
import { controlsOf, isClosed, textOf } from '../fake-discord/view.js';
import { solve, startPuzzleWorld } from '../puzzles/gestures.js';
import { newFile, newFolder } from '../store/support.js';
import { configure, duel, playOut, privately, start, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const NAME = 'Zebulon';

/** Zebulon has done all that leaves a trace, and has a challenge waiting, but no seat. */
async function startServer() {
  const database = newFile();
  const table = await startPuzzleWorld({ database });
  const { world, discord, guild, channel, ann, bob, mia } = table;
  const zebulon = discord.person(NAME, channel);
  await configure(mia, { 'cooldown-seconds': 1, 'puzzle-channel': channel });
  await zebulon.press(await solve(zebulon), 'Share');
  await duel(zebulon, ann, X_WINS, { style: 'emoji' });
  await world.pass(5);
  await playOut(zebulon, await start(zebulon));
  await world.pass(5);
  const lobby = await zebulon.type('tictactoe tournament');
  await zebulon.press(lobby, 'Join');
  const invitation = await start(bob, { opponent: zebulon, pace: 'slow' });
  const elsewhere = discord.channel(discord.guild());
  await duel(ann.in(elsewhere), bob.in(elsewhere), X_WINS);
  await world.pass(5);
  // This name has been seen, and not yet saved.
  await zebulon.type('tictactoe help');
  return { ...table, file: database, guild, zebulon, lobby, invitation, elsewhere };
}

/** The tables and the files in which any of the texts can still be found. */
async function tracesOf({ world, file }, ...texts) {
  const has = (content) => texts.some((text) => content.includes(text));
  const traces = [file, `${file}-wal`].filter((path) => existsSync(path) && has(readFileSync(path)));
  for (const { name } of await world.database.all("SELECT name FROM sqlite_schema WHERE type = 'table'")) {
    if (has(JSON.stringify(await world.database.all(`SELECT * FROM ${name}`)))) traces.push(name);
  }
  return traces;
}

/** Runs a command of the command line beside the running bot. */
async function onCommandLine(file, command, id) {
  vi.stubEnv('DATABASE_URL', file);
  vi.spyOn(process, 'cwd').mockReturnValue(newFolder());
  vi.spyOn(console, 'log').mockReturnValue(undefined);
  onTestFinished(() => void vi.unstubAllEnvs().restoreAllMocks());
  expect(await command(registry, id)).toBe(0);
}

test.each([
  ['in Discord', async ({ zebulon }) => zebulon.press(await zebulon.type('tictactoe forget'), 'Yes, erase my records')],
  ['on the command line', ({ file, zebulon }) => onCommandLine(file, forgetCommand, zebulon.id)],
  ['by a host', ({ world, zebulon }) => forgetPerson(world.app, zebulon.id)],
])('someone who is forgotten %s is in no table, file or live message', async (_, forget) => {
  const server = await startServer();
  const { world, latest, zebulon, lobby, invitation } = server;
  expect(await tracesOf(server, NAME)).toEqual(expect.arrayContaining(['display_names', 'tournament_people']));
  expect(textOf(latest(lobby))).toContain(NAME);

  await forget(server);
  for (const seconds of [10, 10]) await world.pass(seconds);
  expect(await tracesOf(server, zebulon.id, NAME)).toEqual([]);
  expect(textOf(latest(lobby))).not.toMatch(new RegExp(`${NAME}|${zebulon.id}`));
  expect(controlsOf(latest(invitation))).toEqual([]);
});

test('nobody is forgotten while seated, and being forgotten lifts no cooldown', async () => {
  const { world, guild, ann, bob, mia } = await startWorld();
  await configure(mia, { 'cooldown-seconds': 600 });
  await duel(bob, ann, X_WINS);
  const invitation = await start(ann, { opponent: bob });
  expect(await forgetPerson(world.app, ann.id)).toBe(false);
  expect((await world.store.records.player(guild.id, ann.id)).lastResults).toEqual(['loss']);

  await ann.press(invitation, 'Cancel');
  for (const _ of [1, 2]) expect(await forgetPerson(world.app, ann.id)).toBe(true);
  expect(await privately(ann.type('tictactoe start'))).toContain('<t:');
});

test.each([
  [
    'on the command line',
    async ({ world, file, guild, channel }) => {
      const erasing = onCommandLine(file, forgetServerCommand, guild.id);
      // The running bot finds the jobs that close the boards when it next polls.
      await vi.waitUntil(async () => (await world.liveGames(channel)).length === 0, { timeout: 30_000 });
      await world.pass(10);
      await erasing;
    },
  ],
  ['by a host', ({ world, guild }) => forgetServer(world.app, guild.id)],
])("a server that is forgotten %s is in no table or file, and its members' data elsewhere stays", async (_, forget) => {
  const server = await startServer();
  const { world, guild, channel, ann, bob, zebulon, elsewhere } = server;
  const board = await duel(ann, zebulon, [0, 4]);
  await forget(server);
  expect(isClosed(server.latest(board))).toBe(true);
  for (const seconds of [10, 10]) await world.pass(seconds);

  expect(await tracesOf(server, guild.id, channel.id, NAME)).toEqual([]);
  expect(textOf(await bob.in(elsewhere).type('tictactoe stats'))).toContain('1 loss');
  expect(textOf(await zebulon.in(elsewhere).type('tictactoe stats'))).toContain('Daily puzzles solved: 1');
});
