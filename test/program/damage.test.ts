import { closeSync, openSync, truncateSync, writeSync } from 'node:fs';
import { expect, test } from 'vitest';
import { countMarks } from '../fake-discord/view.js';
import { connectTo, furnishedFile } from '../store/support.js';
import { privately } from '../support/gestures.js';
import { startDiscord, startProgram } from '../support/program.js';
import { monitor } from './support.js';

const PAGE = 4096;

/** A file that is too large to be checked at the start, with the first page of one table overwritten. */
async function largeFileWithDamaged(table) {
  const file = await furnishedFile();
  const { rootpage } = await connectTo(file).one('SELECT rootpage FROM sqlite_schema WHERE name = $1', [table]);
  const handle = openSync(file, 'r+');
  writeSync(handle, Buffer.alloc(PAGE, 0xab), 0, PAGE, (rootpage - 1) * PAGE);
  closeSync(handle);
  truncateSync(file, 65 * 2 ** 20);
  return file;
}

test('a damaged page in a large file fails /healthz with one line in the log, and what does not need it plays on', async () => {
  const discord = await startDiscord();
  const { env, untilHealth } = await monitor();
  const program = await startProgram(discord, {
    env: { ...env, DATABASE_URL: await largeFileWithDamaged('standings') },
  });

  // No query has met the damage yet, so this is the finding of the check in the background.
  await untilHealth({ status: 503, discord: true, database: false });
  const { ann } = discord.table();
  expect(countMarks(await ann.press(await ann.type('tictactoe start'), 4))).toBe(2);
  const guild = Object.assign(discord.guild(), { id: '900000000000000001' });
  const reader = discord.person('reader', discord.channel(guild));
  for (let tries = 0; tries < 2; tries++) {
    expect(await privately(reader.type('tictactoe leaderboard'))).toContain('Something went wrong');
  }

  await program.stop('SIGTERM');
  expect(program.output.match(/"level":"(error|warn)".*/g)).toEqual([
    expect.stringMatching(/is damaged.*restore a backup/),
  ]);
});
