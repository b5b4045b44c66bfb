import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commandsFor, createTicTacToe } from '../../src/index.js';
import { cellsOf, controlsOf, gridOf, textOf } from '../fake-discord/view.js';
import { startDiscord } from '../support/program.js';
import { scratchFolder } from '../support/scratch.js';
import { boardSays, DRAW, newClient, newGame, playOut, preregister, seat, startHost, X_WINS } from './host.js';

test('a renamed command is renamed in the texts too, and frees the old name', async () => {
  const { discord, ann, mia, receive, ticTacToe } = await startHost({ command: 'morpion' });
  const help = textOf(await ann.press(await ann.type('morpion help'), 'Ways to play'));
  expect(help).toContain('/morpion start');
  expect(help).not.toContain('/tictactoe');
  expect(textOf(await mia.type('morpion-admin settings'))).not.toContain('/tictactoe');

  preregister(discord, { name: 'tictactoe' });
  const { interaction } = await receive(() => ann.command('tictactoe'));
  expect(await ticTacToe.handleInteraction(interaction)).toBe(false);
});

const texts = {
  invitation: '{challenger} dares {opponent}',
  turn: 'Go, {player}, with {mark}',
  win: '{winner} beat {loser}',
  draw: 'Stalemate',
  timeout: '{loser} dozed off against {winner}',
};

test.each(['en-US', 'ja'])('texts are reworded in %s', async (locale) => {
  const { channel, ann, bob } = await startHost({ texts });
  channel.locale = locale;
  const invitation = await ann.type('tictactoe start', { opponent: bob, first: 'me' });
  expect(textOf(invitation)).toContain(`${ann.mention} dares ${bob.mention}`);
  const accept = (message) => bob.press(message, JSON.stringify(message).match(/"label":"(.*?)"/)[1]);
  const board = await accept(invitation);
  expect(textOf(board)).toMatch(new RegExp(`Go, ${ann.mention}, with \\W*X`));
  expect(textOf(await playOut(board, [ann, bob], X_WINS))).toContain(`${ann.mention} beat ${bob.mention}`);

  const open = await ann.type('tictactoe start', { open: true, first: 'me' });
  expect(textOf(open)).toContain(`${ann.mention} dares`);
  expect(textOf(await playOut(await accept(open), [ann, bob], DRAW))).toContain('Stalemate');
});

test('the text for a timeout is reworded', async () => {
  const { discord, ann, bob } = await startHost({ texts, turnSeconds: 2 });
  const board = await playOut(await seat(ann, bob), [ann, bob], [0, 1]);
  expect(textOf(await boardSays(discord, board, /dozed/))).toContain(`${ann.mention} dozed off against ${bob.mention}`);
});

test('the emoji of the host are the default, and a server may choose its own', async () => {
  const { ann, bob, mia } = await startHost({ emoji: { X: '🐱', O: '<:dog:123456789012345678>' } });
  const board = await playOut(await seat(ann, bob), [ann, bob], [0, 1]);
  expect(gridOf(board).slice(0, 2)).toMatchObject([{ emoji: { name: '🐱' } }, { emoji: { name: 'dog' } }]);
  await mia.type('tictactoe-admin settings', { 'x-emoji': '🦊' });
  expect(gridOf(await ann.press(board, 2)).slice(0, 2)).toMatchObject([
    { emoji: { name: '🦊' } },
    { emoji: { name: 'dog' } },
  ]);
});

test("the host's defaults hold until a server chooses its own", async () => {
  const defaults = { color: '#F80', difficulty: 'easy', variant: '4x4', style: 'emoji', gamesPerChannel: 2 };
  const { ann, bob, eve, mia, duel } = await startHost({ ...defaults, language: 'de-AT' });
  const { info, board } = await duel(ann);
  expect(info).toMatchObject({ variant: '4x4', difficulty: 'easy' });
  expect([board.components[0].accent_color, cellsOf(board)]).toEqual([0xff8800, undefined]);
  expect(controlsOf(board)).toContain('Aufgeben');

  await mia.type('tictactoe-admin settings', { language: 'en', variant: 'misere', color: '#000000' });
  const second = await duel(bob);
  expect(second.info).toMatchObject({ variant: 'misere', difficulty: 'easy' });
  expect([second.board.components[0].accent_color, controlsOf(second.board).at(-1)]).toEqual([0, 'Resign']);
  expect((await duel(eve)).info).toBeNull();
});

test("a slow game has the host's time", async () => {
  const { ann, bob, duel, ticTacToe } = await startHost({ slowTurnSeconds: 7200 });
  const { info } = await duel(ann, { opponent: bob.user, pace: 'slow' });
  expect(Math.round(((await ticTacToe.game(info.id)).deadline - Date.now()) / 3_600_000)).toBe(2);
});

test('commandsFor gives what an instance with the same options would', async () => {
  const options = { command: 'luffarschack', locales: { 'sv-SE': { 'command.main': 'Spela' } } };
  const { ticTacToe } = await newGame(await startDiscord(), options);
  expect(commandsFor(options)).toEqual(ticTacToe.commands);
  expect(commandsFor(options)[0]).toMatchObject({
    name: 'luffarschack',
    description_localizations: { 'sv-SE': 'Spela' },
  });
  expect(commandsFor()[0].name).toBe('tictactoe');
  expect(() => commandsFor({ command: 'Tic Tac' })).toThrow(/commandsFor.*lower-case/s);
});

test('the logger is called as a method, and never sees a token', async () => {
  const logger = { lines: [], debug() {}, info() {}, warn() {} };
  logger.error = function (line) {
    this.lines.push(line);
  };
  const discord = await startDiscord();
  const { ann } = await startHost({ discord, logger, beforeSeat: () => Promise.reject(`Bad ${discord.token}`) });
  await ann.type('tictactoe start');
  expect(logger.lines).toEqual(['beforeSeat threw: Bad [hidden]']);
});

test.each([
  ['throws', () => JSON.parse('{')],
  ['rejects', () => Promise.reject(new Error('Disk full'))],
])('a logger that %s costs no answer', async (_how, log) => {
  const logger = { debug: log, info: log, warn: log, error: log };
  const { ann } = await startHost({ logger, beforeSeat: () => false });
  expect(textOf(await ann.type('tictactoe start'))).toContain('could not be confirmed');
});

test('with no logger, errors go to the console', async () => {
  const printed = vi.spyOn(console, 'error').mockReturnValue();
  onTestFinished(() => printed.mockRestore());
  const { ann } = await startHost({ logger: undefined, beforeSeat: () => false });
  await ann.type('tictactoe start');
  expect(printed.mock.calls).toEqual([[expect.stringMatching(/^tictactoe-bot: beforeSeat/)]]);
});

test.each([
  [{ token: 'abc' }, /token/],
  [{ client: {} }, /discord.js Client/],
  [{ command: 'Tic Tac' }, /lower-case/],
  [{ command: 'x'.repeat(27) }, /1 to 26/],
  [{ turnSeconds: 0 }, /turnSeconds/],
  [{ challengeSeconds: '60' }, /challengeSeconds/],
  [{ emoji: { X: 'cross' } }, /one emoji/],
  [{ emoji: { X: '❌', O: '❌' } }, /must differ/],
  [{ texts: { lose: 'Oh' } }, /lose/],
  [{ texts: { win: '{player} wins' } }, /takes \{winner\} and \{loser\}/],
  [{ texts: { draw: ' ' } }, /texts.draw/],
  [{ logger: console.log }, /debug, info, warn and error/],
  [{ language: 'klingon' }, /Expected one of de, en.*`locales`/],
  [{ color: 'red' }, /colour/],
  [{ color: 0x1000000 }, /colour/],
  [{ difficulty: 'Unbeatable' }, /difficulty/],
  [{ gamesPerChannel: 26 }, /gamesPerChannel/],
  [{ slowTurnSeconds: 15 * 86_400 }, /slowTurnSeconds/],
  [{ pings: 'no' }, /pings/],
  [{ beforeSeat: true }, /function/],
])('the options %o are refused before anything is opened', async (options, message) => {
  const database = join(scratchFolder(), 'games.db');
  const error = await createTicTacToe({ database, ...options }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(TypeError);
  expect(error.message).toMatch(message);
  expect(existsSync(database)).toBe(false);
});

test('a database that cannot be used is blamed on the option, not on a setting that a host does not have', async () => {
  const damaged = join(scratchFolder(), 'games.db');
  writeFileSync(damaged, 'not a database'.repeat(100));
  for (const database of ['mysql://127.0.0.1:9/games', damaged, scratchFolder()]) {
    const { message } = await createTicTacToe({ database }).catch((thrown) => thrown);
    expect(message).toContain('`database`');
    expect(message).not.toContain('DATABASE_URL');
  }
});

test('a wrong argument is named at once', async () => {
  const discord = await startDiscord();
  const { ticTacToe } = await newGame(discord);
  expect(() => ticTacToe.attach('token')).toThrow(/discord.js Client/);
  expect(() => ticTacToe.attach(newClient(discord), { registr: false })).toThrow(/registr/);
  expect(() => ticTacToe.on('win', () => undefined)).toThrow(/no event "win": only start, move, end/);
  expect(() => ticTacToe.on('end')).toThrow(/function/);
  expect(() => ticTacToe.on('move', () => undefined, { retry: true })).toThrow(/not stored/);
  expect(() => ticTacToe.owns({})).toThrow(/owns takes a discord.js interaction/);
  for (const notOne of [undefined, { type: 2, data: {} }]) {
    await expect(ticTacToe.handleInteraction(notOne)).rejects.toThrow(/takes a discord.js interaction/);
    await expect(ticTacToe.start(notOne)).rejects.toThrow(/takes a discord.js command/);
  }
});

test('two instances in one process share nothing', async () => {
  const one = await startHost({ texts, emoji: { X: '🐱' } });
  const two = await startHost();
  const [endsOfOne, endsOfTwo] = [one.listen('end'), two.listen('end')];
  // The same people in the same channel, as when two bots are in one server.
  two.discord.channels.set(one.channel.id, one.channel);
  const ann = Object.assign(two.ann.in(one.channel), { user: one.ann.user });

  const boardOfOne = await one.ann.type('tictactoe start');
  const boardOfTwo = await ann.type('tictactoe start');
  await one.ann.press(boardOfOne, 'Resign');
  await one.ticTacToe.close();
  const moved = await ann.press(boardOfTwo, 4);
  expect(textOf(moved)).toContain(`${one.ann.mention} to move`);
  expect(gridOf(moved)[4].emoji).toBeUndefined();
  expect([endsOfOne.all.length, endsOfTwo.all.length]).toEqual([1, 0]);
});
