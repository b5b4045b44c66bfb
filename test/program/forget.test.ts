import { existsSync, readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { registry } from '../../commands/index.js';
import { forgetCommand } from '../../src/program/maintenance.js';
import { textOf } from '../fake-discord/view.js';
import { connectTo, newFile, newFolder, setupError } from '../store/support.js';
import { duel, start, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

async function forget(databaseUrl, userId) {
  vi.stubEnv('DATABASE_URL', databaseUrl);
  // Away from any .env in the checkout.
  vi.spyOn(process, 'cwd').mockReturnValue(newFolder());
  const lines = [];
  for (const method of ['log', 'error']) vi.spyOn(console, method).mockImplementation((line) => lines.push(line));
  return { code: await forgetCommand(registry, userId), output: lines.join('\n') };
}

test('forget USER_ID works beside a running bot, and names the live games that are in the way', async () => {
  const database = newFile();
  const { ann, bob, channel } = await startWorld({ database });
  await duel(ann, bob, X_WINS);
  const board = await start(ann);
  const refused = await forget(database, ann.id);
  expect(refused).toEqual({ code: 1, output: expect.stringContaining(`${channel.id}/${board.id}`) });
  expect(refused.output).toContain('/tictactoe-admin end');
  expect(textOf(await bob.type('tictactoe stats', { user: ann }))).not.toContain('No finished games');

  await ann.press(board, 'Resign');
  expect(await forget(database, ann.id)).toEqual({ code: 0, output: expect.stringContaining('Erased') });
  expect(textOf(await bob.type('tictactoe stats', { user: ann }))).toContain('No finished games');
});

test('forget USER_ID neither creates a database nor converts one', async () => {
  const file = newFile();
  await expect(forget(file, '101')).rejects.toMatchObject(setupError(/There is no database/));
  expect(existsSync(file)).toBe(false);
  await expect(forget(':memory:', '101')).rejects.toMatchObject(setupError(/stopping the bot/));
  connectTo(file).exec(readFileSync(new URL('../store/formats/1.sql', import.meta.url), 'utf8'));
  await expect(forget(file, '101')).rejects.toMatchObject(setupError(/Start the bot on it once/));
});
