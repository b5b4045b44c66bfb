import { expect, onTestFinished, test, vi } from 'vitest';
import { configure, playOut, start } from '../support/gestures.js';
import { hasPostgres, startPostgres } from '../support/postgres.js';
import { startWorld } from '../support/world.js';

test.runIf(hasPostgres)('on PostgreSQL, 25 fast games in one channel never conflict or stop the clocks', async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.remove);
  const { world, discord, channel, mia } = await startWorld({ database: await postgres.createDatabase() });
  await configure(mia, { 'games-per-channel': 25 });
  world.waitsForTasks = false;
  const saves = vi.spyOn(world.store.games, 'save');

  const playTwice = async (person) => {
    for (let game = 0; game < 2; game++) await playOut(person, await start(person));
  };
  await Promise.all(Array.from({ length: 25 }, () => playTwice(discord.person('player', channel))));

  expect(world.warnings).toEqual([]);
  // A game's first click can overtake the note of where its board is. No other write may lose a race.
  expect(saves.mock.settledResults.filter(({ value }) => !value).length).toBeLessThanOrEqual(50);
});
