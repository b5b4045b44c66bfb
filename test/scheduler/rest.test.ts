import Libsql from 'libsql';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startWorld } from '../support/world.js';

const Statement = Object.getPrototypeOf(new Libsql(':memory:').prepare('SELECT 1'));

test('a bot at rest sends its database one statement in five seconds at most, housekeeping included', async () => {
  const { world } = await startWorld();
  await world.tick();
  const spies = [vi.spyOn(Libsql.prototype, 'exec'), ...['get', 'all', 'run'].map((name) => vi.spyOn(Statement, name))];
  onTestFinished(() => {
    for (const spy of spies) spy.mockRestore();
  });

  const seconds = 3600;
  for (let second = 0; second < seconds; second++) await world.pass(1);

  const statements = spies.reduce((sum, spy) => sum + spy.mock.calls.length, 0);
  expect(statements).toBeGreaterThan(0);
  expect(statements).toBeLessThanOrEqual(seconds / 5);
});
