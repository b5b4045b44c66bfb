import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isClosed, isPrivate, openCellsOf, textOf } from '../fake-discord/view.js';
import { ROOT } from '../support/process.js';
import { putClockForward, startDiscord, startProgram } from '../support/program.js';
import { scratchFolder } from '../support/scratch.js';
import { DRAW, PAST_THE_LEASE_MS, playOut, registered, X_WINS } from './host.js';

const COINS = join(ROOT, 'examples/coins/bot.mjs');

const coinsOf = (...people) =>
  Promise.all(people.map(async (person) => Number(textOf(await person.type('coins')).match(/-?\d+/))));

/** Resolves to the board, and to the players in the order in which they move. */
async function duel({ ann, bob }, bet) {
  const invitation = await ann.type('duel', { opponent: bob, bet });
  expect(textOf(invitation)).toContain(`The stake is ${bet} coins.`);
  const board = await bob.press(invitation, 'Accept');
  return { board, players: textOf(board).includes(`${ann.mention} to move`) ? [ann, bob] : [bob, ann] };
}

test('the minimal host plays a game, prints its end, and stops on a signal', async () => {
  const discord = await startDiscord();
  const host = await startProgram(discord, { args: [join(ROOT, 'examples/minimal.mjs')] });
  await registered(discord);
  const { ann } = discord.table();
  // This level thinks in a worker, which must not outlive `close`.
  let board = await ann.type('tictactoe start', { variant: '4x4', difficulty: 'perfect' });
  while (!isClosed(board)) board = await ann.press(board, openCellsOf(board)[0]);
  await host.prints(/Game \d+ ended: (line|draw)/);
  expect(await host.stop('SIGINT')).toBe(0);
});

test('the coin host pays the winner, nobody on a draw, and seats nobody who cannot pay', async () => {
  const discord = await startDiscord();
  const host = await startProgram(discord, { args: [COINS] });
  const table = discord.table();
  const { ann, bob } = table;
  expect(textOf(await ann.type('duel', { opponent: bob, bet: 101 }))).toContain('have only 100 coins');
  expect(textOf(await ann.type('duel', { opponent: discord.bot, bet: 1 }))).toContain('does not play for coins');
  await ann.press(await ann.type('tictactoe start'), 'Resign');
  const drawn = await duel(table, 100);
  await playOut(drawn.board, drawn.players, DRAW);
  await host.prints(/Settled/);

  const { board, players } = await duel(table, 60);
  expect(textOf(await playOut(board, players, X_WINS))).toContain(`${players[0].mention} takes 60 coins.`);
  await host.prints(/Settled.*\n.*Settled/);
  expect(await coinsOf(...players)).toEqual([160, 40]);
  const rematch = await players[1].press(board, 'Rematch');
  expect([isPrivate(rematch), textOf(rematch)]).toEqual([true, 'You have only 40 coins to stake.']);

  // Eve's coins cover one of three games at once, and an invitation that comes to nothing gives them back.
  const { eve, dan } = table;
  const channels = [1, 2, 3].map(() => discord.channel(table.guild));
  const answers = await Promise.all(
    channels.map((channel) => eve.in(channel).type('duel', { opponent: dan, bet: 90 })),
  );
  const invitations = answers.filter((answer) => !isPrivate(answer));
  expect([invitations.length, await coinsOf(eve)]).toEqual([1, [10]]);
  await dan.in(discord.channels.get(invitations[0].channel_id)).press(invitations[0], 'Decline');
  expect(await coinsOf(eve, dan)).toEqual([100, 100]);
  expect(await host.stop('SIGTERM')).toBe(0);
});

/** Starts the coin host with a fault in its third write, which is the payment after two stakes, and ends a game. */
async function endGameWith(fault) {
  const discord = await startDiscord();
  const cwd = scratchFolder();
  writeFileSync(
    join(cwd, 'fault.cjs'),
    `const fs = require('node:fs');
    const { renameSync } = fs;
    let writes = 0;
    fs.renameSync = (...paths) => {
      if (paths[1].endsWith('coins.json') && ++writes === 3) { ${fault} }
      renameSync(...paths);
    };`,
  );
  const host = await startProgram(discord, { cwd, args: ['--require', './fault.cjs', COINS] });
  const { board, players } = await duel(discord.table(), 30);
  await playOut(board, players, [0, 1]);
  players[1].command('tictactoe resign');
  return { discord, host, players };
}

test.each([
  ['before', ''],
  ['after', 'renameSync(...paths);'],
])('the coin host pays once when it is killed just %s a payment', async (_when, write) => {
  const { discord, host, players } = await endGameWith(`${write} process.kill(process.pid, 'SIGKILL');`);
  expect(await host.exited).toBe('SIGKILL');

  putClockForward(discord, PAST_THE_LEASE_MS);
  const second = await startProgram(discord, { cwd: host.cwd, args: [COINS] });
  await second.prints(/Settled/);
  expect(await coinsOf(...players)).toEqual([130, 70]);
});

test('the coin host pays later when a payment throws', async () => {
  const { host, players } = await endGameWith("throw new Error('The disk is full');");
  await host.prints(/The disk is full.*Settled/s);
  expect(await coinsOf(...players)).toEqual([130, 70]);
});
