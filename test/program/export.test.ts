import { expect, onTestFinished, test, vi } from 'vitest';
import { registry } from '../../commands/index.js';
import { exportOf } from '../../src/history/export.js';
import { exportCommand } from '../../src/program/maintenance.js';
import { newFile, newFolder } from '../store/support.js';
import { duel, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

test('export USER_ID prints JSON and nothing else, beside a running bot', async () => {
  const database = newFile();
  const { world, ann, bob } = await startWorld({ database });
  await duel(ann, bob, X_WINS);

  onTestFinished(() => void vi.unstubAllEnvs().restoreAllMocks());
  vi.stubEnv('DATABASE_URL', database);
  // Away from any .env in the checkout.
  vi.spyOn(process, 'cwd').mockReturnValue(newFolder());
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  expect(await exportCommand(registry, ann.id)).toBe(0);

  const printed = JSON.parse(write.mock.calls.map(([piece]) => piece).join(''));
  expect(printed.tables.finished_games).toHaveLength(1);
  expect(printed).toEqual({ ...(await exportOf(world.app, ann.id)), exportedAt: expect.any(Number) });
});
