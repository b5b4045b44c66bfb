import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isCallback } from '../fake-discord/api.js';
import { DROPPED } from '../fake-discord/errors.js';
import { ROOT } from '../support/process.js';
import { putClockForward, startDiscord, startProgram } from '../support/program.js';
import { DRAW, PAST_THE_LEASE_MS, playOut, registered, seat, X_WINS } from './host.js';

async function startPrinter(discord, options) {
  const host = await startProgram(discord, { args: [join(ROOT, 'test/library/printing-host.mjs')], ...options });
  await registered(discord);
  return host;
}

function restartPrinter(discord, { cwd }) {
  putClockForward(discord, PAST_THE_LEASE_MS);
  return startPrinter(discord, { cwd });
}

async function endingsOf(host, count) {
  await host.prints(new RegExp(`(^\\{.*\\n[^{]*){${count}}`, 'm'));
  const endings = host.output.match(/^\{.*/gm).map((line) => JSON.parse(line));
  return endings.sort((a, b) => a.reason.localeCompare(b.reason));
}

const ENDINGS = {
  aborted: [[], ({ ann }) => ann.type('tictactoe resign')],
  draw: [DRAW],
  line: [X_WINS],
  resignation: [[0, 1], ({ bob }) => bob.type('tictactoe resign')],
  stopped: [[0], ({ mia }) => mia.type('tictactoe-admin end')],
  timeout: [[0, 1]],
};

test('every kind of ending that a kill interrupts is told again, the same, and then no more', async () => {
  const discord = await startDiscord();
  const first = await startPrinter(discord, { env: { HANG: '1' } });
  for (const [moves, finish] of Object.values(ENDINGS)) {
    const table = discord.table();
    await playOut(await seat(table.ann, table.bob), [table.ann, table.bob], moves);
    await finish?.(table);
    // Being forgotten does not get a loser out of a bet.
    if (moves === X_WINS) await table.bob.press(await table.bob.type('tictactoe forget'), 'Yes, erase my records');
  }
  const told = await endingsOf(first, 6);
  expect(told.map(({ reason }) => reason)).toEqual(Object.keys(ENDINGS));
  await first.stop('SIGKILL');

  const second = await restartPrinter(discord, first);
  expect(await endingsOf(second, 6)).toEqual(told);
  expect(await second.stop('SIGTERM')).toBe(0);

  // A lapsed clock takes many looks at the stored endings, so any left would come before this one.
  const third = await restartPrinter(discord, first);
  const { ann } = discord.table();
  await ann.type('tictactoe start');
  expect(await endingsOf(third, 1)).toMatchObject([{ players: { X: ann.id } }]);
});

test('a game that is killed before its first board is out gets its end after the restart', async () => {
  const discord = await startDiscord();
  const first = await startPrinter(discord);
  const held = discord.api.hold(isCallback);
  const { payload } = discord.table().ann.command('tictactoe start');
  const release = await held;
  await first.stop('SIGKILL');
  release(DROPPED);

  const second = await restartPrinter(discord, first);
  expect(await endingsOf(second, 1)).toMatchObject([{ id: payload.id, reason: 'aborted' }]);
});

test('a listener that never finishes does not keep the host from stopping, and hears its ending again', async () => {
  const discord = await startDiscord();
  const first = await startPrinter(discord, { env: { HANG: '1' } });
  const { ann } = discord.table();
  await ann.press(await ann.type('tictactoe start'), 'Resign');
  const told = await endingsOf(first, 1);
  expect(await first.stop('SIGTERM')).toBe(0);
  expect(await endingsOf(await restartPrinter(discord, first), 1)).toEqual(told);
});
