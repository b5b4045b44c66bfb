// Hosts that were written against the first release, or that have an old discord.js.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { countMarks, textOf } from '../fake-discord/view.js';
import { answerTo, playOut, registered, X_WINS } from '../library/host.js';
import { ROOT } from '../support/process.js';
import { startDiscord, startProgram } from '../support/program.js';
import { scratchFolder } from '../support/scratch.js';
import { examplesIn, startExample, writeExample } from './docs.js';
import { loseToPerfect } from './game.js';
import { installInto, npmInstall, run } from './run.js';

/** `released/` holds the examples of release 1.0.0, and must never be changed. */
function copyExamples(from, project) {
  const folder = writeExample(project, {});
  cpSync(join(ROOT, from), folder, { recursive: true });
  return folder;
}

async function expectCoinsPaid(folder) {
  const discord = await startDiscord();
  const host = await startProgram(discord, { args: [join(folder, 'coins/bot.mjs')] });
  const { ann, bob } = discord.table();
  const board = await bob.press(await ann.type('duel', { opponent: bob, bet: 60 }), 'Accept');
  const players = textOf(board).includes(`${ann.mention} to move`) ? [ann, bob] : [bob, ann];
  expect(textOf(await playOut(board, players, X_WINS))).toContain(`${players[0].mention} takes 60 coins.`);
  await host.prints(/Settled/);
  expect(textOf(await players[0].type('coins'))).toBe('You have 160 coins.');
  await loseToPerfect(discord);
  expect(await host.stop('SIGTERM')).toBe(0);
}

test("the first release's minimal example runs unchanged", async () => {
  const discord = await startDiscord();
  const folder = copyExamples('test/package/released', inject('consumer'));
  const host = await startProgram(discord, { args: [join(folder, 'minimal.mjs')] });
  await registered(discord);
  await loseToPerfect(discord);
  await host.prints(/ended: line, won by O/);
  expect(await host.stop('SIGTERM')).toBe(0);
});

test("the first release's coins example runs unchanged", () =>
  expectCoinsPaid(copyExamples('test/package/released', inject('consumer'))));

test('the oldest discord.js of the peer range plays, by a router and by a prefix command', async () => {
  const { peerDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const project = scratchFolder();
  await installInto(project, [
    '--ignore-scripts',
    inject('tarball'),
    `discord.js@${peerDependencies['discord.js'].slice(1)}`,
  ]);
  await expectCoinsPaid(copyExamples('examples', project));

  const discord = await startDiscord();
  const { ann } = discord.table();
  await startExample(discord, writeExample(project, examplesIn('embedding.md')['A prefix command']), ['tictactoe']);
  expect(countMarks(await ann.press(await answerTo(discord, ann, '!ttt'), 4))).toBe(2);
});

test.each(['13.17.1', '14.11.0'])('discord.js %s is refused by npm, and else by the library', async (version) => {
  const project = scratchFolder();
  await installInto(project, ['--ignore-scripts', '--save-exact', `discord.js@${version}`]);
  const install = (...flags) => npmInstall(project, ['--ignore-scripts', ...flags, inject('tarball')]);
  await expect(install()).rejects.toThrow(/peer discord\.js@"\^14\.12/);

  await install('--legacy-peer-deps');
  const script = `
    const client = new (require('discord.js').Client)({ intents: [] });
    const { createTicTacToe } = require('tictactoe-bot');
    const attempts = [createTicTacToe({ client }), createTicTacToe().then((ticTacToe) => ticTacToe.attach(client))];
    Promise.allSettled(attempts).then((all) => console.log(all.map(({ reason }) => reason.message).join('\\n')));`;
  const output = await run(project, [process.execPath, '--eval', script]);
  expect(output.match(/needs discord\.js 14\.12 or later/g)).toHaveLength(2);
});
