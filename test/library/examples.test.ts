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
  expect(textOf(await ann.type('duel', { opponent: bob, bet: 101 }))).toContain('has only 100 coins');
  expect(textOf(await ann.type('duel', { opponent: discord.bot, bet: 1 }))).toContain('does not play for coins');
  await ann.press(await ann.type('tictactoe start'), 'Resign');
  const drawn = await duel(table, 100);
  await playOut(drawn.board, drawn.players, DRAW);

  const { board, players } = await duel(table, 60);
  expect(textOf(await playOut(board, players, X_WINS))).toContain(`${players[0].mention} takes 60 coins.`);
  await host.prints(/Settled/);
  expect(await coinsOf(...players)).toEqual([160, 40]);
  const rematch = await players[0].press(board, 'Rematch');
  expect([isPrivate(rematch), textOf(rematch)]).toEqual([true, `${players[1].mention} has only 40 coins.`]);
  expect(await host.stop('SIGTERM')).toBe(0);
});

test.each(['before', 'after'])('the coin host pays once when it is killed just %s a payment', async (when) => {
  const discord = await startDiscord();
  const cwd = scratchFolder();
  writeFileSync(
    join(cwd, 'crash.cjs'),
    `const fs = require('node:fs');
    const { renameSync } = fs;
    fs.renameSync = (...paths) => {
      if (${when === 'after'}) renameSync(...paths);
      process.kill(process.pid, 'SIGKILL');
    };`,
  );
  const first = await startProgram(discord, { cwd, args: ['--require', './crash.cjs', COINS] });
  const { board, players } = await duel(discord.table(), 30);
  await playOut(board, players, [0, 1]);
  players[1].command('tictactoe resign');
  expect(await first.exited).toBe('SIGKILL');

  putClockForward(discord, PAST_THE_LEASE_MS);
  const second = await startProgram(discord, { cwd, args: [COINS] });
  await second.prints(/Settled/);
  expect(await coinsOf(...players)).toEqual([130, 70]);
});
